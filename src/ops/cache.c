// `cache`: counts the stored verdicts, snapshots and baselines, or deletes those that no finding or
// server of `scan` and `lint` would use.
#include "usage/cache.h"
#include "base/path.h"
#include "ops/pipeline.h"
#include "resolve/tools.h"
#include "state/baseline.h"
#include "state/snapshots.h"

typedef enum { OF_VERDICTS, OF_SNAPSHOTS, OF_BASELINES } Contents;

static const struct {
    const char *cache, *counted;
    Contents contents;
} KINDS[] = {
    {.cache = VERDICTS, .counted = "{n} verdict{s}", .contents = OF_VERDICTS},
    {.cache = SNAPSHOTS, .counted = "{n} tool snapshot{s}", .contents = OF_SNAPSHOTS},
    {.cache = APPROVED_SNAPSHOTS, .counted = "{n} approved snapshot{s}", .contents = OF_SNAPSHOTS},
    {.cache = SHELL_BASELINES, .counted = "{n} shell baseline{s}", .contents = OF_BASELINES},
    {.cache = HOOK_BASELINES, .counted = "{n} hook baseline{s}", .contents = OF_BASELINES},
};

static void add_tally(Arena *arena, Result *result, const char *label, Strs values)
{
    Map counts = {0};
    values = strs_sorted(arena, values);
    FOR_EACH (value, values)
        ++*OBTAIN(arena, &counts, value, size_t);
    Strs parts = {0};
    FOR_EACH (count, counts.items)
        PUSH(arena, parts, fmt(arena, "{n} {}", *(const size_t *)count.value, count.key));
    result_add_line(arena, result, fmt(arena, "  by {}: {}", label, strs_join(arena, parts, ", ")));
}

static void describe_verdicts(Arena *arena, Cache cache, Result *result)
{
    Strs keys = cache_keys(arena, cache);
    Strs kinds = {0};
    Strs models = {0};
    Strs dates = {0};
    FOR_EACH (key, keys) {
        Verdict verdict = verdict_read(arena, cache, key);
        if (!verdict.kind.len)
            continue;
        PUSH(arena, kinds, verdict.kind);
        PUSH(arena, models, verdict.model);
        PUSH(arena, dates, verdict.date);
    }
    result_add_line(arena, result, fmt(arena, "{n} verdict{s} in {}", kinds.len, cache.folder));
    if (!kinds.len)
        return;
    add_tally(arena, result, "verdict", kinds);
    add_tally(arena, result, "model", models);
    dates = strs_sorted(arena, dates);
    result_add_line(arena, result, fmt(arena, "  oldest {}, newest {}", dates.at[0], LAST(dates)));
}

static void stats(const Context *context, const Request *request, Result *result)
{
    Arena *arena = context->arena;
    const Project *project = open_project(context, request, result);
    if (!project)
        return;
    describe_verdicts(arena, own_cache(arena, project, VERDICTS), result);
    for (size_t i = 1; i < COUNT_OF(KINDS); i++) {
        size_t count = cache_keys(arena, own_cache(arena, project, KINDS[i].cache)).len;
        if (count)
            result_add_line(arena, result, fmt(arena, KINDS[i].counted, count));
    }
    size_t extractions = trace_cache_count(arena, trace_cache_folder(context));
    if (extractions)
        result_add_line(
            arena, result,
            fmt(arena, "{n} audit extraction{s} in {}", extractions, trace_cache_folder(context)));
}

typedef struct {
    Map keys;       // Those of verdicts and snapshots, and the subjects of baselines
    Map unapproved; // Servers, by name
    // A file that cannot be read may hold what seems to be gone.
    Str broken_config, broken_skill;
} InUse;

static void note_what_is_in_use(Arena *arena, const Report *report, InUse *in_use)
{
    if (!report)
        return;
    Findings lists[] = {report->active, report->acked, report->switched_off, report->ignored};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (finding, lists[i]) {
            RivalPairs pairs = is_overlap(finding) ? rival_pairs(arena, finding) : (RivalPairs){0};
            FOR_EACH (pair, pairs)
                map_add(arena, &in_use->keys, pair.key);
            map_add(arena, &in_use->keys, finding->approval.path);
        }
    Items servers = server_entries(report->loadout, false);
    FOR_EACH (server, servers)
        map_add(arena, &in_use->keys, server_key(arena, server));
    FOR_EACH (finding, report->active)
        if (finding->check->approves_tools)
            map_add(arena, &in_use->unapproved, finding->names.at[0]);
    FOR_EACH (problem, report->loadout->problems)
        if (problem.kind == PROBLEM_MCP_CONFIG)
            in_use->broken_config = problem.path;
    FOR_EACH (agent, report->loadout->agents)
        FOR_EACH (fault, agent->faults)
            if (fault->kind == FAULT_SERVER_CONFIG ||
                (fault->kind == FAULT_SETTINGS_INVALID && fault->loses >= LOSES_FILE))
                in_use->broken_config = fault->path;
    FOR_EACH (skill, report->loadout->skills)
        if (failed(skill->error) || failed(skill->document.error))
            in_use->broken_skill = skill->path;
}

static bool is_worth_keeping(const Context *context, const Project *project, const InUse *in_use,
                             size_t kind, Str key)
{
    Arena *arena = context->arena;
    Cache cache = own_cache(arena, project, KINDS[kind].cache);
    if (KINDS[kind].contents == OF_VERDICTS)
        return map_get(&in_use->keys, key) && verdict_read(arena, cache, key).kind.len;
    if (KINDS[kind].contents == OF_SNAPSHOTS) {
        // An approved one supplies the diff after its server's entry has changed.
        const Snapshot *snapshot = snapshot_read(arena, cache, key);
        return snapshot &&
               (map_get(&in_use->keys, key) || (str_is(S(APPROVED_SNAPSHOTS), KINDS[kind].cache) &&
                                                map_get(&in_use->unapproved, snapshot->server)));
    }
    const Value *baseline = baseline_read(arena, cache, key);
    Str subject = baseline_subject(context, project, baseline);
    return subject.len && (map_get(&in_use->keys, subject) ||
                           (path_is_absolute(subject) && file_exists(ON_DISK, subject)));
}

static void prune_cache(const Loadout *loadout, const InUse *in_use, size_t kind, Result *result)
{
    const Context *context = loadout->context;
    Arena *arena = context->arena;
    Cache cache = own_cache(arena, loadout->project, KINDS[kind].cache);
    Strs keys = cache_keys(arena, cache);
    if (keys.len && cache_is_linked(arena, cache)) {
        PUSH(arena, result->notices,
             fmt(arena, "{} is reached through a link, so nothing in it was deleted",
                 shown(loadout, cache.folder)));
        return;
    }
    Str broken = in_use->broken_config;
    if (!broken.len && KINDS[kind].contents == OF_VERDICTS)
        broken = in_use->broken_skill;
    if (keys.len && broken.len && KINDS[kind].contents != OF_BASELINES) {
        result_add_line(arena, result,
                        fmt(arena, "Kept {}, since {} does not parse",
                            fmt(arena, KINDS[kind].counted, keys.len), shown(loadout, broken)));
        return;
    }
    size_t removed = 0;
    FOR_EACH (key, keys) {
        if (is_worth_keeping(context, loadout->project, in_use, kind, key))
            continue;
        Error error = cache_delete(arena, cache, key);
        removed += !failed(error);
        if (failed(error))
            fail_with(
                result, EXIT_FAILED,
                fmt(arena, "cannot delete from {}: {}", shown(loadout, cache.folder), error.cause));
    }
    if (keys.len || kind == 0)
        result_add_line(arena, result,
                        fmt(arena, "Removed {}, kept {n}", fmt(arena, KINDS[kind].counted, removed),
                            keys.len - removed));
}

// `lint` stores its results in the same place, so what it would use stays too.
static void prune(const Context *context, const Request *request, Result *result)
{
    Arena *arena = context->arena;
    InUse in_use = {0};
    const Report *report = examine(context, request, result);
    if (!report)
        return;
    note_what_is_in_use(arena, report, &in_use);
    const Project *project = report->loadout->project;
    Str root = project->root;
    if (!request->global && !str_eq(root, project->start))
        note_what_is_in_use(arena, examine(context, &(Request){.root = root}, &(Result){0}),
                            &in_use);
    Strs paths = {.at = &root, .len = 1};
    if (!request->global && file_exists(ON_DISK, project->local.cache))
        note_what_is_in_use(arena, examine_targets(context, &(Request){0}, paths, &(Result){0}),
                            &in_use);
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++)
        prune_cache(report->loadout, &in_use, kind, result);
    size_t extractions = trace_cache_clear(arena, trace_cache_folder(context));
    if (extractions)
        result_add_line(arena, result,
                        fmt(arena, "Removed {n} audit extraction{s}, kept 0", extractions));
}

static Result cache(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_LINES};
    Str action = request->arguments.at[0];
    if (str_is(action, "stats"))
        stats(context, request, &result);
    else if (str_is(action, "prune"))
        prune(context, request, &result);
    else
        fail_with(&result, EXIT_FAILED,
                  fmt(context->arena, "the action is stats or prune, not '{}'", action));
    return result;
}

const Operation CACHE_OPERATION = {
    .name = "cache",
    .purpose = TO_SET_UP,
    .summary = "Count what is stored, or delete what is out of use",
    .description =
        "prune deletes the verdicts of pairs that are no longer flagged, the snapshots "
        "of servers that are no longer configured, the approved commands of skills that are "
        "gone, entries that do not parse, and all that audit has cached. It never "
        "touches an ack.",
    .arguments = "stats|prune",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(ROOT_OPTION, GLOBAL_OPTION),
    .examples = "loadout cache stats\n"
                "loadout cache prune --global  # the cache in your home folder",
    .exit_codes = "0 done; 1 an unknown action, or a file could not be deleted",
    .run = cache,
};
