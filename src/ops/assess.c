// The gate's assessment of one skill folder. It is an MCP tool only; people have `lint`.
#include "base/path.h"
#include "install/capabilities.h"
#include "ops/job.h"

static void put_scores(Object o, const Assessment *found)
{
    put_count(o, "risk_score", found->score);
    put_text(o, "risk_level", str(assessment_level(found)));
    put_text(o, "posture", str(assessment_posture(found)));
    put_text(o, "recommendation", str(assessment_recommendation(found)));
    put_flag(o, "passed", assessment_passed(found));
    put_flag(o, "has_structural_escape", found->has_escape);
    put_flag(o, "scan_complete", assessment_is_complete(found));
    Object breakdown = put_object(o, "category_breakdown");
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        put_count(breakdown, category_name(category), found->by_category[category]);
    size_t by_risk[RISK_CRITICAL + 1] = {0};
    FOR_EACH (hazard, found->hazards)
        by_risk[hazard.risk]++;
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

static void put_assessment(Object o, const Assessment *found)
{
    const Tree *tree = &found->package->tree;
    put_text(o, "assessment_type", S("STATIC_SECURITY_ASSESSMENT"));
    put_text(o, "engine", S("loadout-static"));
    put_text(o, "engine_version", S(LOADOUT_VERSION));
    put_scores(o, found);
    Value *findings = put_list(o, "findings");
    FOR_EACH (hazard, found->hazards)
        PUSH(o.arena, findings->items, hazard_value(o.arena, &hazard));
    put_texts(o, "spec_issues", found->other_issues);
    put_capabilities(put_object(o, "capabilities"), capabilities_of(o.arena, found));
    Object completeness = put_object(o, "completeness");
    put_flag(completeness, "complete", assessment_is_complete(found));
    put_count(completeness, "files_scanned", found->files_scanned);
    put_texts(completeness, "files_truncated", found->truncated);
    put_texts(completeness, "files_unreadable", found->unreadable);
    put_texts(completeness, "files_binary_skipped", found->binary_scripts);
    put_texts(completeness, "files_excluded", tree->omitted);
    put_text(o, "tree_hash", tree->hash);
    put(o, "file_hashes", file_hashes_value(o.arena, tree));
    put_text(o, "disclaimer", S("A clean static scan does not prove that a skill is safe."));
}

static Result assess_folder(const Context *context, const Request *request)
{
    Job job;
    Site *site = &job.site;
    if (!job_open(&job, context, request, "scan"))
        return job_end(&job);
    Str file = path_join(site->arena, site->project->start, S("SKILL.md"));
    if (site->project->start.len > 1 &&
        (file_exists(context->overlay, file) || file_is_link(site->disk, file))) {
        Package package = {path_name(site->project->start),
                           tree_read(site->arena, context->overlay, site->project->start,
                                     (TreeOptions){.keeps_bytes = true})};
        put_text(job.document, "root", site->project->start);
        put_assessment(job.document, assess(context, (Packages){&package, 1, 1}));
    } else {
        site_fail(site, "'{}' is not a skill: it has no SKILL.md", site->project->start);
    }
    return job_end(&job);
}

const Operation ASSESS_OPERATION = {.name = "assess", .run = assess_folder};
