// The check engine. It walks the tables of checks in order, calls each check for whatever it looks
// at, and merges the findings that share a fingerprint, as one fault that several agents meet does.
#include "check/checker.h"
#include "check/credentials.h"
#include "check/install.h"

typedef struct {
    const Check *checks;
    CheckFamily family;
} CheckTable;

static const CheckTable TABLES[] = {
    {.checks = LOADING_CHECKS, .family = FAMILY_LOADING},
    {.checks = SETTINGS_CHECKS, .family = FAMILY_LOADING},
    {.checks = HOOK_CHECKS, .family = FAMILY_LOADING},
    {.checks = SUBAGENT_CHECKS, .family = FAMILY_LOADING},
    {.checks = INSTRUCTION_CHECKS, .family = FAMILY_LOADING},
    {.checks = SERVER_ENTRY_CHECKS, .family = FAMILY_MCP},
    {.checks = WINDOWS_CHECKS, .family = FAMILY_LOADING},
    {.checks = REFERENCE_CHECKS, .family = FAMILY_CONFLICT},
    {.checks = COPY_CHECKS, .family = FAMILY_COPIES},
    {.checks = SKILL_FILE_CHECKS, .family = FAMILY_SPEC},
    {.checks = SKILL_SPEC_CHECKS, .family = FAMILY_KEYS},
    {.checks = SKILL_KEY_CHECKS, .family = FAMILY_KEYS},
    {.checks = UPLOAD_CHECKS, .family = FAMILY_UPLOAD},
    {.checks = BUDGET_CHECKS, .family = FAMILY_BUDGET},
    {.checks = LOCKFILE_CHECKS, .family = FAMILY_LOCKFILE},
    {.checks = CUT_CHECKS, .family = FAMILY_BUDGET},
    {.checks = DESCRIPTION_CHECKS, .family = FAMILY_WORDING},
    {.checks = OVERLAP_CHECKS, .family = FAMILY_WORDING},
    {.checks = PHRASE_CHECKS, .family = FAMILY_WORDING},
    {.checks = REQUEST_CHECKS, .family = FAMILY_WORDING},
    {.checks = IMPERATIVE_CHECKS, .family = FAMILY_WORDING},
    {.checks = INJECTION_CHECKS, .family = FAMILY_SECURITY},
    {.checks = SHELL_CHECKS, .family = FAMILY_SECURITY},
    {.checks = GRANT_CHECKS, .family = FAMILY_SECURITY},
    {.checks = APPROVAL_CHECKS, .family = FAMILY_SECURITY},
    {.checks = BUNDLE_CHECKS, .family = FAMILY_SECURITY},
    {.checks = CREDENTIAL_CHECKS, .family = FAMILY_SECURITY},
    {.checks = MCP_CONFIG_CHECKS, .family = FAMILY_MCP},
    {.checks = MCP_SECRET_CHECKS, .family = FAMILY_MCP},
    {.checks = MCP_TOOL_CHECKS, .family = FAMILY_MCP},
    {.checks = ADVICE_CHECKS, .family = FAMILY_ADVICE},
    {.checks = PORTABILITY_CHECKS, .family = FAMILY_PORTABILITY},
    {.checks = CONFLICT_CHECKS, .family = FAMILY_CONFLICT},
    {.checks = INSTALL_CHECKS, .family = FAMILY_INSTALL},
    {.checks = PLUGIN_CHECKS, .family = FAMILY_MANIFEST},
    {.checks = PLUGIN_LAYOUT_CHECKS, .family = FAMILY_MANIFEST},
    {.checks = MCP_SPEC_CHECKS, .family = FAMILY_MANIFEST},
    {.checks = CLAUDE_PLUGIN_CHECKS, .family = FAMILY_MANIFEST},
    {.checks = MARKETPLACE_CHECKS, .family = FAMILY_MANIFEST},
    {.checks = MARKETPLACE_SOURCE_CHECKS, .family = FAMILY_MANIFEST},
    {0},
};

bool finding_is_system(const Finding *finding)
{
    FOR_EACH (skill, finding->skills)
        if (!asset_is_system(skill))
            return false;
    return finding->skills.len > 0;
}

Checks all_checks(Arena *arena)
{
    Checks checks = {0};
    FOR_ROWS (table, TABLES, checks)
        FOR_ROWS (check, table->checks, id)
            PUSH(arena, checks, check);
    return checks;
}

const Check *check_for_harm(Arena *arena, Harm harm)
{
    Checks checks = all_checks(arena);
    FOR_EACH (check, checks)
        if (check->harm == harm)
            return check;
    return NULL;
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

// Findings about copies or namesakes may share a fingerprint, and so become one.
static Assets near_focus(const Loadout *loadout, Assets assets)
{
    if (!loadout->focus.len)
        return assets;
    Arena *arena = loadout->context->arena;
    Map keys = {0};
    FOR_EACH (asset, loadout->assets) {
        if (asset_is_in_focus(loadout, asset)) {
            map_add(arena, &keys, asset->name);
            map_add(arena, &keys, asset->content_hash);
        }
    }
    Assets near = {0};
    FOR_EACH (asset, assets)
        if (map_get(&keys, asset->name) || map_get(&keys, asset->content_hash))
            PUSH(arena, near, asset);
    return near;
}

static void run_check(Checker *c, const Check *check, Assets skills, Assets files)
{
    const Loadout *loadout = c->loadout;
    c->check = check;
    if (check->run)
        check->run(c);
    if (check->each_skill)
        FOR_EACH (skill, skills)
            check->each_skill(c, skill);
    if (check->each_file)
        FOR_EACH (asset, files)
            if (asset_is_installed(asset))
                check->each_file(c, asset);
    if (check->each_server)
        FOR_EACH (agent, loadout->agents)
            FOR_EACH (server, agent->servers)
                check->each_server(c, server);
    if (check->each_manifest && loadout->target)
        FOR_EACH (manifest, loadout->target->manifests)
            check->each_manifest(c, manifest);
}

// The first finding with a fingerprint, into which the later ones are merged.
typedef struct {
    Finding *finding;
    Map files; // The set of its files, made at the first merge
} Merged;

static void merge_into(Arena *arena, Merged *merged, const Finding *twin)
{
    Finding *kept = merged->finding;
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
    if (!merged->files.items.len)
        FOR_EACH (file, kept->files)
            map_add(arena, &merged->files, file);
    if (!twin->files.len || map_get(&merged->files, twin->files.at[0]))
        return;
    FOR_EACH (file, twin->files) {
        map_add(arena, &merged->files, file);
        PUSH(arena, kept->files, file);
    }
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
    Map by_fingerprint = {0};
    Findings merged = {0};
    FOR_EACH (finding, findings) {
        Merged *first = OBTAIN(arena, &by_fingerprint, finding->fingerprint, Merged);
        if (first->finding) {
            merge_into(arena, first, finding);
        } else {
            first->finding = finding;
            PUSH(arena, merged, finding);
        }
    }
    FOR_EACH (finding, merged) {
        finding->names = strs_unique(arena, finding->names);
        finding->contributors = without_repeats(arena, finding->contributors);
    }
    return merged;
}

static CheckFamily family_of(const Check *check)
{
    FOR_ROWS (table, TABLES, checks)
        FOR_ROWS (row, table->checks, id)
            if (row == check)
                return table->family;
    return 0;
}

static bool is_only_nested(const Asset *skill)
{
    FOR_EACH (item, skill->items)
        if (!item->nested_in.len)
            return false;
    return true;
}

bool check_applies(const Check *check, const Loadout *loadout)
{
    if (check->lint_only)
        return loadout->is_linted;
    return !check->scan_only || !loadout->is_authored;
}

Findings run_chosen_checks(const Loadout *loadout, const ProjectSettings *settings, Checks checks)
{
    Checker c = {.arena = loadout->context->arena, .loadout = loadout, .settings = settings};
    FOR_EACH (skill, loadout->skills) {
        if (is_active(skill))
            PUSH(c.arena, c.active_anywhere, skill);
        if (is_active(skill) && !is_only_nested(skill)) {
            PUSH(c.arena, c.active, skill);
            GROUP(c.arena, &c.active_by_hash, skill->content_hash, Skills, skill);
        }
    }
    Assets skills = near_focus(loadout, loadout->skills);
    Assets files = near_focus(loadout, loadout->assets);
    FOR_EACH (check, checks) {
        c.family = family_of(check);
        if (check_applies(check, loadout))
            run_check(&c, check, skills, files);
    }
    return merge_by_fingerprint(c.arena, c.findings);
}

Findings run_check_families(const Loadout *loadout, const ProjectSettings *settings,
                            CheckFamilies families)
{
    Checks checks = {0};
    FOR_ROWS (table, TABLES, checks)
        FOR_ROWS (check, table->checks, id)
            if (families & table->family)
                PUSH(loadout->context->arena, checks, check);
    return run_chosen_checks(loadout, settings, checks);
}

Findings run_checks(const Loadout *loadout, const ProjectSettings *settings)
{
    Checks checks = {0};
    FOR_ROWS (table, TABLES, checks)
        FOR_ROWS (check, table->checks, id)
            if (!check->view_only)
                PUSH(loadout->context->arena, checks, check);
    return run_chosen_checks(loadout, settings, checks);
}
