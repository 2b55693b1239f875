// The documents that tell what the gate makes of a skill.
#include "compat/skillporter/documents.h"

static const char *const CATEGORY_NAMES[] = {
    [CATEGORY_ESCAPE] = "filesystem_escape",       [CATEGORY_SECRETS] = "secrets",
    [CATEGORY_INJECTION] = "prompt_injection",     [CATEGORY_EXECUTION] = "code_execution",
    [CATEGORY_EXFILTRATION] = "data_exfiltration", [CATEGORY_SUPPLY_CHAIN] = "supply_chain"};

Object skillporter_add_risk(Arena *arena, Value *list, const RiskFinding *finding)
{
    Object o = add_object(arena, list);
    put_text(o, "severity", str(risk_name(finding->risk)));
    put_text(o, "code", str(finding->check->id));
    put_text(o, "category", str(CATEGORY_NAMES[finding->category]));
    put_text(o, "file", finding->file);
    put_count(o, "line", finding->line);
    put_text(o, "message", finding->message);
    put_text(o, "remediation", str(finding->check->cure));
    return o;
}

static void put_scores(Object o, const Assessment *found)
{
    put_count(o, "risk_score", found->score);
    put_text(o, "risk_level", str(assessment_level(found)));
    put_text(o, "posture", str(assessment_posture(found)));
    put_text(o, "recommendation", str(recommendation_name(assessment_recommendation(found))));
    put_flag(o, "passed", assessment_passed(found));
    put_flag(o, "has_structural_escape", found->has_escape);
    put_flag(o, "scan_complete", assessment_is_complete(found));
    Object breakdown = put_object(o, "category_breakdown");
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        put_count(breakdown, CATEGORY_NAMES[category], found->by_category[category]);
    size_t by_risk[RISK_CRITICAL + 1] = {0};
    FOR_EACH (finding, found->findings)
        by_risk[finding.risk]++;
    Object counts = put_object(o, "counts");
    put_count(counts, "critical", by_risk[RISK_CRITICAL]);
    put_count(counts, "high", by_risk[RISK_HIGH]);
    put_count(counts, "medium", by_risk[RISK_MEDIUM]);
    put_count(counts, "low_or_info", by_risk[RISK_LOW] + by_risk[RISK_INFO]);
}

static void put_capabilities(Object o, Capabilities c)
{
    put_flag(o, "has_declaration", c.has_declaration);
    put_texts(o, "declared", c.declared);
    put_texts(o, "explicitly_denied", c.denied);
    put_texts(o, "invalid_declared", c.invalid);
    put_texts(o, "inferred", c.inferred);
    put_texts(o, "undeclared", c.undeclared);
    Object evidence = put_object(o, "evidence");
    FOR_EACH (name, c.inferred)
        put_texts(evidence, str_c(o.arena, name), *(const Strs *)map_get(&c.evidence, name));
}

const Value *skillporter_assess(Arena *arena, const Result *result)
{
    const AssessResult *assessed = result->assess;
    const Assessment *found = assessed->assessment;
    const Tree *tree = &found->package->tree;
    Object o = skillporter_document(arena, "loadout_scan");
    put_text(o, "root", assessed->folder);
    put_text(o, "assessment_type", S("STATIC_SECURITY_ASSESSMENT"));
    put_text(o, "engine", S("loadout-static"));
    put_text(o, "engine_version", S(LOADOUT_VERSION));
    put_scores(o, found);
    Value *findings = put_list(o, "findings");
    FOR_EACH (finding, found->findings)
        skillporter_add_risk(arena, findings, &finding);
    put_texts(o, "spec_issues", found->other_issues);
    put_capabilities(put_object(o, "capabilities"), assessed->capabilities);
    Object completeness = put_object(o, "completeness");
    put_flag(completeness, "complete", assessment_is_complete(found));
    put_count(completeness, "files_scanned", found->files_scanned);
    put_texts(completeness, "files_truncated", found->truncated);
    put_texts(completeness, "files_unreadable", found->unreadable);
    put_texts(completeness, "files_binary_skipped", found->binary_scripts);
    put_texts(completeness, "files_excluded", tree->omitted);
    put_text(o, "tree_hash", tree->hash);
    put_value(o, "file_hashes", file_hashes_value(o.arena, tree));
    put_text(o, "disclaimer", S("A clean static scan does not prove that a skill is safe."));
    return o.map;
}

static Strs formats_in(Arena *arena, const Tree *tree)
{
    static const char *const formats[][2] = {{"agent-skills-v1", "SKILL.md"},
                                             {"agents-md", "AGENTS.md"},
                                             {"claude-md", "CLAUDE.md"},
                                             {"aider-conventions", "CONVENTIONS.md"}};
    Strs found = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (tree_file(tree, str(formats[i][1])))
            PUSH(arena, found, fmt(arena, "{} ({})", formats[i][0], formats[i][1]));
    return found;
}

static void put_skill(Object o, const Assessment *found, RiskLimit limit)
{
    const Package *package = found->package;
    put_text(o, "name", package->name);
    put_text(o, "description", package->description);
    put_texts(o, "formats", formats_in(o.arena, &package->tree));
    put_texts(o, "scripts", found->scripts);
    put_texts(o, "references", package_files_under(o.arena, package, "references/"));
    put_count(o, "risk_score", found->score);
    put_text(o, "posture", str(assessment_posture(found)));
    put_text(o, "recommendation", str(recommendation_name(assessment_recommendation(found))));
    put_text(o, "tree_hash", package->tree.hash);
    put_texts(o, "finding_codes", assessment_codes(o.arena, found, RISK_INFO));
    put_texts(o, "not_scanned", assessment_unscanned(o.arena, found));
    put_texts(o, "blocked_by", assessment_obstacles(o.arena, found, limit));
}

const Value *skillporter_inspect(Arena *arena, const Result *result)
{
    const InspectResult *source = result->inspect;
    Object o = skillporter_document(arena, "loadout_inspect");
    put_text(o, "source", source->origin.canonical);
    put_text(o, "kind", str(origin_kind_name(source->origin.kind)));
    put_optional(o, "resolved_commit", source->commit);
    Value *skills = put_list(o, "skills");
    FOR_EACH (found, source->skills)
        put_skill(add_object(arena, skills), found, source->limit);
    return o.map;
}
