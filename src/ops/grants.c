// `grants`: the loadout's grants, each with what the checks and the ledger say of it.
#include "ops/grants.h"

#include "check/approvals.h"
#include "ops/pipeline.h"
#include "state/approved_grants.h"

typedef struct {
    Arena *arena;
    Map rows; // GrantRow, by the grant's address
} RowMaker;

static GrantRow *row_of(RowMaker *maker, const Grant *grant)
{
    return map_get(&maker->rows, (Str){(const char *)&grant, sizeof(const Grant *)});
}

// A hook or a server that is only an address runs nothing here.
static bool is_address(const Grant *grant)
{
    Str text = grant->text;
    return (str_starts(text, "http://") || str_starts(text, "https://")) && !str_has(text, " ");
}

static GrantGroup group_of(const Grant *grant)
{
    if (grant_only_restricts(grant))
        return GROUP_RESTRICTS;
    if (grant->risk != GRANT_ORDINARY)
        return GROUP_DANGEROUS;
    if (grant->kind == GRANT_ADDRESS || is_address(grant))
        return GROUP_SENDS;
    if (grant_runs_code(grant) || grant->kind == GRANT_PLUGIN || grant->kind == GRANT_VARIABLE)
        return GROUP_RUNS;
    return GROUP_ALLOWS;
}

static RowMaker make_rows(const Loadout *loadout)
{
    RowMaker maker = {.arena = loadout->context->arena};
    FOR_EACH (grant, loadout->grants) {
        Str address = {(const char *)&loadout->grants.at[grant_index], sizeof(const Grant *)};
        *OBTAIN(maker.arena, &maker.rows, address, GrantRow) =
            (GrantRow){.grant = grant, .group = group_of(grant)};
    }
    return maker;
}

static void note_warnings(RowMaker *maker, Findings findings)
{
    FOR_EACH (finding, findings) {
        if (finding->approval.path.len || finding->severity < SEVERITY_WARNING)
            continue;
        FOR_EACH (grant, finding->grants) {
            GrantRow *row = row_of(maker, grant);
            if (!row || (row->warnings.len && LAST(row->warnings) == finding))
                continue;
            row->group = GROUP_DANGEROUS;
            PUSH(maker->arena, row->warnings, finding);
        }
    }
}

static void set_approval(RowMaker *maker, const Grant *grant, ApprovalState state)
{
    GrantRow *row = row_of(maker, grant);
    if (row && row->group != GROUP_RESTRICTS)
        row->approval = state;
}

static void note_scope(RowMaker *maker, const GrantScope *scope)
{
    ApprovalState state = APPROVAL_MISSING;
    if (scope->is_approved || scope->is_outgrown)
        state = APPROVAL_GIVEN;
    else if (scope->has_changed)
        state = APPROVAL_OUTGROWN;
    FOR_EACH (grant, scope->grants)
        set_approval(maker, grant, state);
    FOR_EACH (change, scope->widenings)
        set_approval(maker, change.after, APPROVAL_OUTGROWN);
}

// The ledger is asked anew, since under --base a report keeps only the findings about the change.
static void note_approvals(RowMaker *maker, const Loadout *loadout)
{
    Findings findings = approval_findings(loadout);
    FOR_EACH (finding, findings) {
        compare_with_approved_grants(loadout, finding);
        note_scope(maker, finding->approval.scope);
    }
}

static int by_group(const void *a, const void *b)
{
    return ORDER(((const GrantRow *)a)->group, ((const GrantRow *)b)->group);
}

static GrantsResult *sorted_rows(const RowMaker *maker)
{
    GrantsResult *result = NEW(maker->arena, GrantsResult);
    FOR_EACH (entry, maker->rows.items)
        PUSH(maker->arena, result->rows, *(const GrantRow *)entry.value);
    SORT(result->rows, by_group);
    return result;
}

const GrantsResult *grants_of_findings(const Loadout *loadout, Findings findings)
{
    RowMaker maker = make_rows(loadout);
    note_warnings(&maker, findings);
    return sorted_rows(&maker);
}

const GrantsResult *grants_of_report(const Report *report)
{
    RowMaker maker = make_rows(report->loadout);
    Findings unacked = report_unacked(report);
    note_warnings(&maker, unacked);
    note_warnings(&maker, report->acked);
    if (!report->loadout->is_authored)
        note_approvals(&maker, report->loadout);
    GrantsResult *result = sorted_rows(&maker);
    result->report = report;
    FOR_EACH (finding, report->active)
        if (finding->approval.scope)
            PUSH(maker.arena, result->to_approve, finding);
    return result;
}

static Result grants(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_GRANTS};
    const Report *report = examine(context, request, &result);
    if (report)
        result.grants = grants_of_report(report);
    return result;
}

const Operation GRANTS_OPERATION = {
    .name = "grants",
    .purpose = TO_UNDERSTAND,
    .summary = "Show what this project can make an agent run, allow or send",
    .description = "Lists the hooks, helper commands, servers, permission rules, modes and "
                   "variables of the project and of plugins, as they take effect once the folder "
                   "is trusted. The dangerous come first. Nothing is run.",
    .options = OPTIONS(JSON_OPTION, VERBOSE_OPTION, SCOPE_OPTIONS),
    .examples = "loadout grants --no-home  # before you trust a fresh clone\n"
                "loadout grants --json --harness claude-code",
    .run = grants,
};
