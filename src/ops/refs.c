// Finds again what a report has shown, for `ack` and `show`: the findings of `scan`, `lint`,
// `catalog` or `instructions`.
#include "ops/catalog.h"
#include "ops/instructions.h"

static bool may_be_a_views(Arena *arena, const Report *report, Str ref)
{
    const Check *check = check_find(arena, ref);
    if (check)
        return str_in(ref, "instruction-conflict instruction-outdated-path");
    Findings selected = {0};
    bool is_known = select_findings(arena, report->active, ref, &selected, &(Result){0});
    FOR_EACH (finding, selected)
        finding->is_selected = false;
    return is_finding_id(ref) && !is_known;
}

// `instructions` also looks at agents that are not in use. Its findings are worked out only for a
// REF that the scan may not have.
static void add_view_findings(const Context *context, const Request *request, Report *report)
{
    bool is_needed = false;
    FOR_EACH (ref, request->arguments)
        is_needed |= may_be_a_views(context->arena, report, ref);
    if (!is_needed || request->global)
        return;
    const Report *view = examine_instructions(context, request, &(Result){0});
    if (!view)
        return;
    Map known = {0};
    FOR_EACH (finding, report->active)
        map_add(context->arena, &known, finding->fingerprint);
    FOR_EACH (finding, view->active) {
        if (finding->family != FAMILY_CONFLICT || map_get(&known, finding->fingerprint))
            continue;
        finding->agents = (AgentSet){0}; // They index another loadout's
        PUSH(context->arena, report->active, finding);
    }
    number_findings(report->active);
}

Report *examine_requested(const Context *context, const Request *request, Result *result)
{
    Str target = request->lint;
    Report *report = NULL;
    if (target.len) {
        report = examine_targets(context, request, (Strs){.at = &target, .len = 1}, result);
    } else if (request->catalog.root.len) {
        report = examine_catalog(context, request, request->catalog.root, result);
    } else {
        report = examine(context, request, result);
        if (report)
            add_view_findings(context, request, report);
        return report;
    }
    if (!report)
        result->exit_code = EXIT_FAILED;
    return report;
}
