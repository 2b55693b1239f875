#include "ops/outside.h"

#include "remote/connect.h"
#include "remote/judge.h"
#include "resolve/tools.h"
#include "state/snapshots.h"

enum { USUAL_CALLS = 25 };

bool prepare_deep(const Context *context, const Request *request, int usage_code, Deep *deep,
                  Result *result)
{
    Str calls = request->max_calls;
    if (calls.len && !str_is(calls, "all") && !str_all(calls, DIGITS))
        return fail_with(
            result, usage_code,
            fmt(context->arena, "--max-calls is a whole number or 'all', not '{}'", calls));
    deep->most_calls = !calls.len             ? USUAL_CALLS
                       : str_is(calls, "all") ? SIZE_MAX
                                              : str_to_count(calls);
    Error error = {0};
    if (request->deep && result->ledger)
        deep->model = model_find(
            context, result->ledger->model.len ? result->ledger->model : S(DEFAULT_MODEL), &error);
    return !failed(error) || fail_with(result, EXIT_FAILED,
                                       fmt(context->arena, "cannot use --deep: {}", error.cause));
}

typedef struct {
    const Loadout *loadout;
    const Ledger *const *ledgers;
} Keeper;

static Error keep_snapshot(Arena *arena, const void *state, const Item *server,
                           const Snapshot *snapshot)
{
    const Keeper *keeper = state;
    const Ledger *ledger = keeper->ledgers[0];
    FOR_EACH (part, keeper->loadout->parts)
        ledger = part == server->agent->loadout ? keeper->ledgers[part_index] : ledger;
    return snapshot_save(arena, own_shelf(arena, ledger, SNAPSHOTS), snapshot);
}

void add_tools(const Request *request, const Ledger *const *ledgers, Result *result)
{
    const Loadout *loadout = result->loadout;
    Map snapshots = {0};
    Strs complaints = request->mcp_connect ? connect_servers(loadout, &snapshots, keep_snapshot,
                                                             &(Keeper){loadout, ledgers})
                                           : (Strs){0};
    FOR_EACH (complaint, complaints)
        PUSH(loadout->context->arena, result->notices, complaint);
    if (!loadout->is_authored)
        load_snapshots(loadout, ledgers[0], &snapshots, &result->notices);
    FOR_EACH (part, loadout->parts)
        load_snapshots(part, ledgers[part_index], &snapshots, &result->notices);
    equip_servers(loadout, &snapshots, result->kind < FIRST_UNCHECKED_RESULT);
}

void finish_report(const Deep *deep, Result *result)
{
    const Context *context = result->loadout->context;
    Report *report = &result->report;
    Findings unacked = {0};
    Findings lists[] = {report->active, report->switched_off, report->ignored};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (finding, lists[i])
            PUSH(context->arena, unacked, finding);
    if (deep->model)
        report->model_error =
            judge_overlaps(context, deep->model, report->active, deep->most_calls);
    VerdictTally tally = apply_verdicts(context->arena, report->active, unacked);
    report->left_for_model = deep->model ? tally : (VerdictTally){0};
    number_findings(report->active);
}
