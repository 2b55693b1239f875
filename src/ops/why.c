#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "ops/pipeline.h"

typedef struct {
    Str name;
    Str path, real_path; // Empty unless the query is also a path that exists
} Query;

static bool path_matches_query(const Query *query, Str path)
{
    bool is_skill = str_eq_nocase(path_name(path), S("SKILL.md"));
    Str folder = is_skill ? path_parent(path) : path;
    return str_eq(path_name(folder), query->name) ||
           (query->path.len &&
            (str_eq(path, query->path) || str_eq(folder, query->path) ||
             str_eq(path, query->real_path) || str_eq(folder, query->real_path)));
}

static bool item_matches(const Query *query, const Item *item)
{
    Str short_name =
        item->plugin ? str_skip(item->name, str_find_last(item->name, ':') + 1) : item->name;
    if (str_eq(item->name, query->name) || str_eq(short_name, query->name) ||
        path_matches_query(query, item->path))
        return true;
    FOR_EACH (path, item->other_paths)
        if (path_matches_query(query, path))
            return true;
    const Asset *asset = item->kind == ITEM_INSTRUCTION ? NULL : item->asset;
    return asset && (str_eq(asset->name, query->name) ||
                     (query->path.len && path_matches_query(query, asset->path)));
}

// What was found elsewhere, to explain an agent that has none of it.
typedef struct {
    const Item *item;
    Str skill_folder;
    Level level;
} Elsewhere;

static Elsewhere find_elsewhere(const Result *result, const Query *query)
{
    FOR_EACH (shared, result->loadout->shared)
        if (str_eq(shared.skill->name, query->name) || path_matches_query(query, shared.folder) ||
            path_matches_query(query, shared.skill->path))
            return (Elsewhere){.skill_folder = shared.folder, .level = shared.level};
    Elsewhere found = {0};
    FOR_EACH (answer, result->answers)
        FOR_EACH (item, answer.copies)
            found.item =
                found.item && found.item->status.state <= item->status.state ? found.item : item;
    if (found.item && found.item->kind == ITEM_SKILL &&
        str_is(path_name(found.item->path), "SKILL.md"))
        found.skill_folder = path_parent(found.item->path);
    found.level = found.item ? found.item->level : LEVEL_PROJECT;
    if (!found.item && file_exists(ON_DISK, path_join(result->loadout->context->arena, query->path,
                                                      S("SKILL.md"))))
        found.skill_folder = query->path;
    else if (!found.item && str_is(path_name(query->path), "SKILL.md"))
        found.skill_folder = path_parent(query->path);
    return found;
}

static Status explain_absence(const Loadout *loadout, const Agent *agent, Elsewhere elsewhere,
                              const Query *query)
{
    Arena *arena = loadout->context->arena;
    const Harness *harness = agent->harness;
    const Item *item = elsewhere.item;
    Status status = {.state = STATE_IGNORED};
    if (elsewhere.skill_folder.len) {
        status.reason = fmt(arena, "{} does not look in {}", harness->name,
                            shown(loadout, path_parent(elsewhere.skill_folder)));
        // A link into a plugin's store would break at the next update.
        if (!item || !asset_plugin(item->asset))
            status.fix = agent_link_fix(loadout, agent, elsewhere.skill_folder, elsewhere.level);
        return status;
    }
    status.reason = fmt(arena, "{} does not read {}", harness->name,
                        shown(loadout, item ? item->path : query->path));
    if (!item && !str_eq(path_parent(query->path), loadout->root) &&
        path_within(query->path, loadout->root))
        status.reason = fmt(arena, "{} at start: it is below the starting folder", status.reason);
    if (item && item->kind == ITEM_SERVER && harness->mcp.advice)
        status.fix = prose(fmt(arena, "Add {Q} to {}", item->name, harness->mcp.advice));
    return status;
}

static Strs known_names(const Loadout *loadout)
{
    Arena *arena = loadout->context->arena;
    Strs names = {0};
    FOR_EACH (agent, loadout->agents) {
        Items items = agent_items(arena, agent);
        FOR_EACH (item, items)
            PUSH(arena, names, item->name);
    }
    FOR_EACH (shared, loadout->shared)
        PUSH(arena, names, shared.skill->name);
    return names;
}

static Query parse_query(const Context *context, const Loadout *loadout, Str text)
{
    Query query = {.name = text};
    Str bases[] = {context->cwd, loadout->root};
    for (size_t i = 0; i < COUNT_OF(bases) && text.len && !query.path.len; i++) {
        Str path = path_join(context->arena, bases[i], text);
        query.path = file_exists(ON_DISK, path) ? path : S("");
    }
    query.real_path = file_real_path(context->arena, ON_DISK, query.path);
    if (!query.path.len)
        str_eat(&query.name, "/");
    return query;
}

static Result why(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_WHY, .query = request->arguments.at[0]};
    if (!load_loadout(context, request, (ResolveOptions){.count_bodies_over = SIZE_MAX}, &result))
        return result;
    Query query = parse_query(context, result.loadout, result.query);
    FOR_EACH (agent, result.loadout->agents) {
        Answer answer = {.agent = agent};
        Items items = agent_items(arena, agent);
        FOR_EACH (item, items)
            if (item_matches(&query, item))
                PUSH(arena, answer.copies, item);
        PUSH(arena, result.answers, answer);
    }
    Elsewhere elsewhere = find_elsewhere(&result, &query);
    if (!elsewhere.item && !elsewhere.skill_folder.len &&
        file_kind(ON_DISK, query.path) != FILE_REGULAR)
        fail_with(&result, EXIT_FAILED,
                  fmt(arena, "no skill, command, server or instruction file is called '{}'{}{}",
                      result.query, request->harness.len ? " for that harness" : "",
                      did_you_mean(arena, query.name, known_names(result.loadout))));
    FOR_EACH (answer, result.answers)
        if (!answer.copies.len)
            result.answers.at[answer_index].absence =
                explain_absence(result.loadout, answer.agent, elsewhere, &query);
    return result;
}

const Operation WHY_OPERATION = {
    .name = "why",
    .purpose = TO_UNDERSTAND,
    .summary = "Explain why something loads, or does not",
    .description = "For a skill, command, subagent, server or instruction file: each agent's "
                   "copies of it, their states, "
                   "the rule and the file that decided, and what would make it load.",
    .arguments = "NAME|PATH",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(JSON_OPTION, SCOPE_OPTIONS),
    .examples = "loadout why pdf-tools  # a skill or a server\n"
                "loadout why AGENTS.md  # which agents read this file",
    .exit_codes = "0 explained, 1 nothing has that name",
    .run = why,
};
