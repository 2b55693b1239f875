// `why`: finds every item with a name or a path, and for an agent that has none, says why not.
#include "ops/views.h"

#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "model/rules/servers.h"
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
    FOR_EACH (path, item->skill.other_paths)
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

static const Item *best_copy(const WhyResult *why)
{
    const Item *best = NULL;
    FOR_EACH (answer, why->answers)
        FOR_EACH (item, answer.copies)
            if (!best || state_is_better(item->status.state, best->status.state))
                best = item;
    return best;
}

static Elsewhere find_elsewhere(const WhyResult *why, const Query *query)
{
    const Context *context = why->loadout->context;
    FOR_EACH (shared, why->loadout->shared)
        if (str_eq(shared.skill->name, query->name) || path_matches_query(query, shared.folder) ||
            path_matches_query(query, shared.skill->path))
            return (Elsewhere){.skill_folder = shared.folder, .level = shared.level};
    Elsewhere found = {.item = best_copy(why), .level = LEVEL_PROJECT};
    if (found.item) {
        found.level = found.item->level;
        if (found.item->kind == ITEM_SKILL && str_is(path_name(found.item->path), "SKILL.md"))
            found.skill_folder = path_parent(found.item->path);
    } else if (file_exists(context->overlay,
                           path_join(context->arena, query->path, S("SKILL.md")))) {
        found.skill_folder = query->path;
    } else if (str_is(path_name(query->path), "SKILL.md")) {
        found.skill_folder = path_parent(query->path);
    }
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
    if (item && item->kind == ITEM_SERVER && harness->mcp->advice)
        status.fix = fix_advice(fmt(arena, "Add {Q} to {}", item->name, harness->mcp->advice));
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

static WhyResult *find_copies(const Loadout *loadout, const Query *query)
{
    Arena *arena = loadout->context->arena;
    WhyResult *why = NEW(arena, WhyResult);
    why->loadout = loadout;
    FOR_EACH (agent, loadout->agents) {
        Answer answer = {.agent = agent};
        Items items = agent_items(arena, agent);
        FOR_EACH (item, items)
            if (item_matches(query, item))
                PUSH(arena, answer.copies, item);
        PUSH(arena, why->answers, answer);
    }
    return why;
}

static Result explain_item(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_WHY};
    const Loadout *loadout =
        load_loadout(context, request, (ResolveOptions){.count_bodies_over = SIZE_MAX}, &result);
    if (!loadout)
        return result;
    Query query = parse_query(context, loadout, request->arguments.at[0]);
    WhyResult *why = find_copies(loadout, &query);
    why->query = request->arguments.at[0];
    Elsewhere elsewhere = find_elsewhere(why, &query);
    if (!elsewhere.item && !elsewhere.skill_folder.len &&
        file_kind(context->overlay, query.path) != FILE_REGULAR) {
        fail_with(&result, EXIT_FAILED,
                  fmt(arena, "no skill, command, server or instruction file is called '{}'{}{}",
                      why->query, request->harness.len ? " for that harness" : "",
                      did_you_mean(arena, query.name, known_names(loadout))));
        return result;
    }
    FOR_EACH (answer, why->answers)
        if (!answer.copies.len)
            why->answers.at[answer_index].absence =
                explain_absence(loadout, answer.agent, elsewhere, &query);
    result.why = why;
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
    .run = explain_item,
};
