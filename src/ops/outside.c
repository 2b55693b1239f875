// --mcp-connect and --deep, and what earlier runs of them have stored.
#include "ops/pipeline.h"

#include "remote/connect.h"
#include "remote/judge.h"
#include "resolve/tools.h"
#include "state/snapshots.h"

enum { DEFAULT_MAX_CALLS = 25 };

bool prepare_deep(const Context *context, const Request *request, const Project *project,
                  int usage_code, Deep *deep, Result *result)
{
    Str calls = request->max_calls;
    if (!calls.len)
        deep->most_calls = DEFAULT_MAX_CALLS;
    else if (str_is(calls, "all"))
        deep->most_calls = SIZE_MAX;
    else if (str_all(calls, DIGITS))
        deep->most_calls = str_to_count(calls);
    else
        return fail_with(
            result, usage_code,
            fmt(context->arena, "--max-calls is a whole number or 'all', not '{}'", calls));
    if (!request->deep || !project)
        return true;
    Error error = {0};
    Str model = project->settings.model.len ? project->settings.model : S(DEFAULT_MODEL);
    deep->model = model_find(context, model, &error);
    if (failed(error))
        return fail_with(result, EXIT_FAILED,
                         fmt(context->arena, "cannot use --deep: {}", error.cause));
    return true;
}

static Error keep_snapshot(Arena *arena, const void *state, const Item *server,
                           const Snapshot *snapshot)
{
    (void)state;
    const Project *project = server->agent->loadout->project;
    return snapshot_save(arena, own_cache(arena, project, SNAPSHOTS), snapshot);
}

void add_tools(const Loadout *loadout, ToolOptions options, Strs *notices)
{
    Map snapshots = {0};
    if (options.connects) {
        Strs complaints = connect_servers(loadout, &snapshots, keep_snapshot, NULL);
        FOR_EACH (complaint, complaints)
            PUSH(loadout->context->arena, *notices, complaint);
    }
    if (!loadout->is_authored)
        load_snapshots(loadout, &snapshots, notices);
    FOR_EACH (part, loadout->parts)
        load_snapshots(part, &snapshots, notices);
    equip_servers(loadout, &snapshots, options.for_checks);
}

void apply_model_verdicts(const Deep *deep, Report *report)
{
    const Context *context = report->loadout->context;
    if (deep->model)
        report->model_error =
            judge_overlaps(context, deep->model, report->active, deep->most_calls);
    VerdictTally tally = apply_verdicts(context->arena, report->active, report_unacked(report));
    if (deep->model)
        report->left_for_model = tally;
    sort_for_report(report->active);
}
