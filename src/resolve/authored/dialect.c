// Tells whose MCP config a file is, from the same table rows by which `scan` finds it.
#include "model/rules/listing.h"
#include "model/rules/servers.h"
#include "resolve/agents/agents.h"
#include "resolve/authored/survey.h"

// Names that many programs use, which say nothing without their folder.
#define COMMON_NAMES "settings.json settings.local.json config.json config.toml mcp.json"

// How many trailing segments two paths share.
static size_t shared_segments(Str a, Str b)
{
    size_t count = 0;
    for (; a.len && b.len && str_eq(path_name(a), path_name(b)); count++) {
        a.len -= MIN(path_name(a).len + 1, a.len);
        b.len -= MIN(path_name(b).len + 1, b.len);
    }
    return count;
}

static void consider(Dialect candidate, Str path, Dialect *best, size_t *best_score)
{
    size_t needed = 1;
    if (candidate.is_mistaken || str_in(path_name(path), COMMON_NAMES))
        needed = 2;
    FOR_EACH_FIELD (listed, str(candidate.file->place.paths), ';') {
        size_t score = shared_segments(path, listed);

        if (score >= needed && score > *best_score) {
            *best = candidate;
            *best_score = score;
        }
    }
}

Dialect dialect_by_path(Str path)
{
    Dialect best = {0};
    size_t score = 0;
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        FOR_ROWS (file, harness->mcp->files, place.paths)
            consider((Dialect){.harness = harness, .file = file}, path, &best, &score);
        FOR_ROWS (file, harness->mcp->mistaken, place.paths)
            consider((Dialect){harness, file, .is_mistaken = true}, path, &best, &score);
    }
    // With no agent in view, the wrapper that plugins and Copilot do without cannot be demanded.
    if (best.harness && !best.is_mistaken && str_is(path_name(path), ".mcp.json"))
        best = (Dialect){
            .harness = best.harness, .file = &PLUGIN_SERVER_FILE, .strict_file = best.file};
    return best;
}

Dialect any_agents_dialect(bool is_plugins)
{
    static const McpRules rules = {.expands = EXPANDS_BRACES | EXPANDS_EDITOR};
    static const Harness any = {
        .id = "", .name = "an agent", .mcp = &rules, .listing = &PLAIN_LISTING};
    return (Dialect){.harness = &any, .file = &PLUGIN_SERVER_FILE, .is_plugins = is_plugins};
}

static const Value *read_leniently(Survey *survey, Str path)
{
    Syntax syntax = str_ends(path, ".toml") ? SYNTAX_TOML : SYNTAX_JSONC;
    return config_read(survey->arena, survey->overlay, path, syntax).meant;
}

Dialect dialect_by_content(Survey *survey, Str path)
{
    const Value *root = read_leniently(survey, path);
    bool is_toml = str_ends(path, ".toml");
    if (!is_toml && value_is(value_get(root, "mcpServers"), VALUE_MAP))
        return any_agents_dialect(false);
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++)
        FOR_ROWS (file, harness->mcp->files, place.paths)
            if ((file->syntax == SYNTAX_TOML) == is_toml &&
                value_is(value_get(root, file->key), VALUE_MAP))
                return (Dialect){.harness = harness, .file = file};
    // An mcp.json that is broken is still meant to be one.
    if (str_is(path_name(path), "mcp.json") && (!root || value_get(root, "mcpServers")))
        return any_agents_dialect(false);
    return (Dialect){0};
}

bool holds_servers(Survey *survey, Str path)
{
    return dialect_by_content(survey, path).harness;
}
