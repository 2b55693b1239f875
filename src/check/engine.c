#include "check/checker.h"
#include "check/similarity.h"

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"off", "note", "warning", "error"};
    return names[severity];
}

bool finding_is_system(const Finding *finding)
{
    FOR_EACH (skill, finding->skills)
        if (!asset_is_system(skill))
            return false;
    return finding->skills.len > 0;
}

Checks all_checks(Arena *arena)
{
    const Check *const families[] = {
        LOADING_CHECKS,       COPY_CHECKS,          SKILL_FILE_CHECKS,
        LOCKFILE_CHECKS,      CUT_CHECKS,           DESCRIPTION_CHECKS,
        OVERLAP_CHECKS,       REQUEST_CHECKS,       IMPERATIVE_CHECKS,
        INJECTION_CHECKS,     SHELL_CHECKS,         BUNDLE_CHECKS,
        MCP_CONFIG_CHECKS,    MCP_SECRET_CHECKS,    MCP_TOOL_CHECKS,
        PLUGIN_CHECKS,        PLUGIN_LAYOUT_CHECKS, MCP_SPEC_CHECKS,
        CLAUDE_PLUGIN_CHECKS, MARKETPLACE_CHECKS,   MARKETPLACE_SOURCE_CHECKS,
    };
    Checks checks = {0};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const Check *check = families[i]; check->id; check++)
            PUSH(arena, checks, check);
    return checks;
}

const Check *check_find(Arena *arena, Str id)
{
    Checks checks = all_checks(arena);
    FOR_EACH (check, checks)
        if (str_is(id, check->id))
            return check;
    return NULL;
}

Strs check_ids(Arena *arena)
{
    Strs ids = {0};
    Checks checks = all_checks(arena);
    FOR_EACH (check, checks)
        PUSH(arena, ids, str(check->id));
    return ids;
}

static bool is_active(const Asset *skill)
{
    FOR_EACH (item, skill->items)
        if (item_is_installed(item) && item->status.state != STATE_DISABLED)
            return true;
    return false;
}

static void run_check(Checker *c, const Check *check)
{
    c->check = check;
    if (check->run)
        check->run(c);
    FOR_EACH (skill, c->loadout->skills)
        if (check->each_skill)
            check->each_skill(c, skill);
    FOR_EACH (asset, c->loadout->assets)
        if (check->each_file && asset_is_installed(asset))
            check->each_file(c, asset);
    FOR_EACH (agent, c->loadout->agents)
        FOR_EACH (server, agent->servers)
            if (check->each_server)
                check->each_server(c, server);
    if (check->each_manifest && c->loadout->target)
        FOR_EACH (manifest, c->loadout->target->manifests)
            check->each_manifest(c, manifest);
}

static void unite(Arena *arena, Finding *kept, const Finding *twin)
{
    agent_set_unite(&kept->agents, twin->agents);
    kept->severity = MAX(kept->severity, twin->severity);
    FOR_EACH (name, twin->names)
        PUSH(arena, kept->names, name);
    FOR_EACH (contributor, twin->contributors)
        PUSH(arena, kept->contributors, contributor);
    FOR_EACH (skill, twin->skills)
        PUSH(arena, kept->skills, skill);
    FOR_EACH (fingerprint, twin->older_fingerprints)
        PUSH(arena, kept->older_fingerprints, fingerprint);
    // The same fault in another file is worth citing; the same file again is not.
    if (!twin->files.len || strs_have(kept->files, twin->files.at[0]))
        return;
    FOR_EACH (file, twin->files)
        PUSH(arena, kept->files, file);
    FOR_EACH (evidence, twin->evidence)
        PUSH(arena, kept->evidence, evidence);
}

static Strs without_repeats(Arena *arena, Strs list)
{
    Map seen = {0};
    Strs kept = {0};
    FOR_EACH (item, list)
        if (map_add(arena, &seen, item))
            PUSH(arena, kept, item);
    return kept;
}

Findings merge_by_fingerprint(Arena *arena, Findings findings)
{
    Map first = {0};
    Findings merged = {0};
    FOR_EACH (finding, findings) {
        void **slot = map_slot(arena, &first, finding->fingerprint);
        if (*slot)
            unite(arena, *slot, finding);
        else
            PUSH(arena, merged, *slot = finding);
    }
    FOR_EACH (finding, merged) {
        finding->names = strs_unique(arena, finding->names);
        finding->contributors = without_repeats(arena, finding->contributors);
    }
    return merged;
}

Findings run_checks(const Loadout *loadout, const CheckSettings *settings)
{
    Checker c = {.arena = loadout->context->arena, .loadout = loadout, .settings = settings};
    FOR_EACH (skill, loadout->skills) {
        if (is_active(skill)) {
            PUSH(c.arena, c.active, skill);
            GROUP(c.arena, &c.active_by_hash, skill->content_hash, Skills, skill);
        }
    }
    c.resemblances = find_resemblances(&c);
    Checks checks = all_checks(c.arena);
    FOR_EACH (check, checks)
        if (!check->scan_only || !loadout->is_authored)
            run_check(&c, check);
    return merge_by_fingerprint(c.arena, c.findings);
}
