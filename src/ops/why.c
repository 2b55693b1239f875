// `why`: finds every item and plugin with a name or a path, and for an agent that has none, says
// why not. A file that is no item's own may still serve one: see Relation.
#include "ops/views.h"

#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "model/hook.h"
#include "model/rules/instructions.h"
#include "model/rules/servers.h"
#include "ops/pipeline.h"

typedef struct {
    Str name;
    Str path, real_path; // Empty unless the query is also a path that exists
    Str missing_path;    // Otherwise, where it would be
} Query;

// How what is found relates to the query. Each is tried only if those before it find nothing.
typedef enum { IS_ITSELF, RUNS_IT, BUNDLES_IT, PLUGIN_HOLDS_IT, UNRELATED } Relation;

static bool is_queried_path(const Query *query, Str path)
{
    return path.len && (str_eq(path, query->path) || str_eq(path, query->real_path) ||
                        str_eq(path, query->missing_path));
}

static bool holds_queried_path(const Query *query, Str folder)
{
    return folder.len && query->path.len &&
           (path_within(query->path, folder) || path_within(query->real_path, folder));
}

static bool path_matches_query(const Query *query, Str path)
{
    bool is_skill = str_eq_nocase(path_name(path), S("SKILL.md"));
    Str folder = is_skill ? path_parent(path) : path;
    return str_eq(path_name(folder), query->name) || is_queried_path(query, path) ||
           is_queried_path(query, folder);
}

static bool item_matches(const Query *query, const Item *item)
{
    // A monorepo may have hundreds of files called AGENTS.md.
    if (item->kind == ITEM_INSTRUCTION && item->nested_in.len && query->path.len)
        return is_queried_path(query, item->path);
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

static bool hook_runs(const Query *query, const Hook *hook)
{
    FOR_EACH (script, hook->scripts)
        if (is_queried_path(query, script.path) || str_eq(path_name(script.path), query->name))
            return true;
    return false;
}

static bool item_relates(const Query *query, const Item *item, Relation relation)
{
    switch (relation) {
    case IS_ITSELF:
        return item_matches(query, item);
    case RUNS_IT:
        return item->hook && hook_runs(query, item->hook);
    case BUNDLES_IT:
        return item->kind == ITEM_SKILL && str_is(path_name(item->path), "SKILL.md") &&
               holds_queried_path(query, path_parent(item->path));
    default:
        return false;
    }
}

static bool plugin_relates(const Query *query, const Plugin *plugin, Relation relation)
{
    if (relation == PLUGIN_HOLDS_IT)
        return holds_queried_path(query, plugin->folder);
    return relation == IS_ITSELF &&
           (str_eq(plugin->id, query->name) || str_eq(plugin->name, query->name) ||
            is_queried_path(query, plugin->folder));
}

// What was found elsewhere, to explain an agent that has none of it.
typedef struct {
    Relation relation;
    const Item *item;
    const Plugin *plugin;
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

static Elsewhere find_elsewhere(const WhyResult *why, const Query *query, Relation relation)
{
    const Context *context = why->loadout->context;
    FOR_EACH (shared, why->loadout->shared)
        if (str_eq(shared.skill->name, query->name) || path_matches_query(query, shared.folder) ||
            path_matches_query(query, shared.skill->path))
            return (Elsewhere){.skill_folder = shared.folder, .level = shared.level};
    Elsewhere found = {.relation = relation, .item = best_copy(why), .level = LEVEL_PROJECT};
    FOR_EACH (answer, why->answers)
        if (answer.plugins.len)
            found.plugin = answer.plugins.at[0].plugin;
    if (found.plugin)
        return found;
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

// Whether the agent would read a file of this name, were it in the starting folder.
static bool is_instruction_name(Arena *arena, const Harness *harness, Str path)
{
    FOR_ROWS (file, harness->instructions, place.paths)
        FOR_EACH_FIELD (pattern, str(file->place.paths), ';')
            if (place_path_is_relative(pattern) &&
                path_matches(fmt(arena, "/**/{}", pattern), path))
                return true;
    return false;
}

// For a file that no item comes from. The agent may still open it, as it does a file of its state.
static Str explain_stray_file(const Agent *agent, const Query *query)
{
    const Loadout *loadout = agent->loadout;
    Arena *arena = loadout->context->arena;
    const char *name = agent->harness->name;
    Str path = shown(loadout, query->path);
    FOR_EACH (problem, loadout->problems)
        if ((!problem.agent || problem.agent == agent) && is_queried_path(query, problem.path))
            return fmt(arena, "{} cannot be used: {}", path, error_text(arena, problem.error));
    if (path_within(query->path, loadout->root) &&
        !str_eq(path_parent(query->path), loadout->root) &&
        is_instruction_name(arena, agent->harness, query->path))
        return fmt(arena, "{} does not read {} at start: it is below the starting folder", name,
                   path);
    return fmt(arena, "{} loads nothing from {}", name, path);
}

static Str absence_reason(const Agent *agent, Elsewhere elsewhere, const Query *query)
{
    Arena *arena = agent->loadout->context->arena;
    const char *name = agent->harness->name;
    const Item *item = elsewhere.item;
    if (elsewhere.plugin)
        return fmt(arena, "{} has no plugin {Q}", name, elsewhere.plugin->name);
    if (elsewhere.relation == RUNS_IT)
        return fmt(arena, "no hook of {} runs it", name);
    if (!item)
        return explain_stray_file(agent, query);
    if (item->kind == ITEM_HOOK && str_eq(item->name, query->name))
        return fmt(arena, "{} has no hook for {Q}", name, item->name);
    FOR_EACH (settings, agent->settings)
        if (str_eq(settings->path, item->path))
            return fmt(arena, "{} does not read that part of {}", name,
                       shown(agent->loadout, item->path));
    return fmt(arena, "{} does not read {}", name, shown(agent->loadout, item->path));
}

static Status explain_absence(const Agent *agent, Elsewhere elsewhere, const Query *query)
{
    const Loadout *loadout = agent->loadout;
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
    status.reason = absence_reason(agent, elsewhere, query);
    if (item && item->kind == ITEM_SERVER && str_eq(item->name, query->name) &&
        harness->mcp->advice)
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
        FOR_EACH (plugin, agent->plugins)
            PUSH(arena, names, plugin->name);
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
    if (query.path.len)
        return query;
    if (str_has(text, "/"))
        query.missing_path = path_join(context->arena, context->cwd, text);
    str_eat(&query.name, "/");
    return query;
}

// The faults in the queried file, in the copies, and in the plugins.
static Faults find_faults(Arena *arena, const Answer *answer, const Query *query)
{
    Map subjects = {0};
    Map reasons = {0};
    FOR_EACH (item, answer->copies) {
        map_add(arena, &subjects, item_identity(arena, item));
        map_add(arena, &reasons, item->status.reason);
    }
    Faults faults = {0};
    FOR_EACH (fault, answer->agent->faults) {
        bool is_about = is_queried_path(query, fault->path) ||
                        (fault->item && map_get(&subjects, item_identity(arena, fault->item)));
        FOR_EACH (unit, answer->plugins)
            is_about = is_about || unit.plugin == fault->plugin;
        Str reason =
            fmt(arena, "{}, so {} {}", fault->cause, fault->agent->harness->name, fault->effect);
        if (is_about && !map_get(&reasons, reason))
            PUSH(arena, faults, fault);
    }
    return faults;
}

static int settings_first(const void *a, const void *b)
{
    return ORDER((*(Item *const *)b)->kind == ITEM_SETTINGS,
                 (*(Item *const *)a)->kind == ITEM_SETTINGS);
}

static Answer answer_for(const Agent *agent, const Query *query, Relation relation)
{
    Arena *arena = agent->loadout->context->arena;
    Answer answer = {.agent = agent};
    Items items = agent_items(arena, agent);
    FOR_EACH (item, items)
        if (item_relates(query, item, relation))
            PUSH(arena, answer.copies, item);
    SORT(answer.copies, settings_first);
    Plugins plugins = agent_plugins(arena, agent);
    FOR_EACH (unit, plugins)
        if (plugin_relates(query, unit.plugin, relation))
            PUSH(arena, answer.plugins, unit);
    answer.faults = find_faults(arena, &answer, query);
    return answer;
}

// Fills in the answers by the first relation that finds anything, and returns it.
static Relation find_answers(WhyResult *why, const Query *query)
{
    for (Relation relation = IS_ITSELF;; relation++) {
        bool is_found = false;
        why->answers.len = 0;
        FOR_EACH (agent, why->loadout->agents) {
            Answer answer = answer_for(agent, query, relation);
            is_found = is_found || answer.copies.len || answer.plugins.len;
            PUSH(why->loadout->context->arena, why->answers, answer);
        }
        if (is_found || relation == UNRELATED)
            return relation;
    }
}

static Str describe_role(Arena *arena, Str query, Relation relation)
{
    static const char *const roles[] = {
        [RUNS_IT] = "is the script of a hook",
        [BUNDLES_IT] = "lies in a skill's folder, and is read only if the model opens it",
        [PLUGIN_HOLDS_IT] = "lies in a plugin's folder",
        [UNRELATED] = NULL};
    return roles[relation] ? fmt(arena, "{q} {}.", query, roles[relation]) : S("");
}

static Result explain_item(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_WHY};
    ResolveOptions options = {.count_bodies_over = SIZE_MAX, .with_nested = true};
    const Loadout *loadout = load_loadout(context, request, options, &result);
    if (!loadout)
        return result;
    WhyResult *why = NEW(arena, WhyResult);
    *why = (WhyResult){.loadout = loadout, .query = request->arguments.at[0]};
    Query query = parse_query(context, loadout, why->query);
    Relation relation = find_answers(why, &query);
    why->role = describe_role(arena, why->query, relation);
    Elsewhere elsewhere = find_elsewhere(why, &query, relation);
    if (relation == UNRELATED && !elsewhere.skill_folder.len &&
        file_kind(context->overlay, query.path) != FILE_REGULAR) {
        if (hint_at_with(context, request).len)
            PUSH(arena, result.notices, hint_at_with(context, request));
        fail_with(&result, EXIT_FAILED,
                  fmt(arena, "no skill, server, subagent, hook, plugin or file is called '{}'{}{}",
                      why->query, request->harness.len ? " for that harness" : "",
                      did_you_mean(arena, query.name, known_names(loadout))));
        return result;
    }
    FOR_EACH (answer, why->answers)
        if (answer_is_empty(answer))
            why->answers.at[answer_index].absence =
                explain_absence(answer.agent, elsewhere, &query);
    result.why = why;
    return result;
}

const Operation WHY_OPERATION = {
    .name = "why",
    .purpose = TO_UNDERSTAND,
    .summary = "Explain why something loads, or does not",
    .description = "For a skill, command, subagent, server, plugin, hook's event or any file: each "
                   "agent's copies of it, their states and faults, the rule and the file that "
                   "decided, and what would make it load.",
    .arguments = "NAME|PATH",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(JSON_OPTION, WITH_OPTIONS, SCOPE_OPTIONS),
    .examples = "loadout why pdf-tools  # a skill, a server or a plugin\n"
                "loadout why pdf-tools --with . --alone  # one that this repository publishes\n"
                "loadout why PreToolUse  # the hooks of an event\n"
                "loadout why AGENTS.md  # which agents read this file",
    .exit_codes = "0 explained, 1 nothing has that name",
    .run = explain_item,
};
