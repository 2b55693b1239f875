// `show`: some of the findings, chosen by id or by check.
#include "ops/pipeline.h"

static Result show(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_FINDINGS};
    Report *report = examine_requested(context, request, &result);
    if (!report)
        return result;
    Findings selected = {0};
    FOR_EACH (ref, request->arguments)
        if (!select_findings(context->arena, report->active, ref, &selected, &result))
            return result;
    sort_for_report(selected);
    report->active = selected;
    result.report = report;
    return result;
}

const Operation SHOW_OPERATION = {
    .name = "show",
    .purpose = TO_DECIDE,
    .summary = "Print findings in full",
    .description = "A REF is a finding's id, as the report prints it, or a check id for all of "
                   "that check's findings. "
                   "Nothing is folded or shortened.",
    .arguments = "REF...",
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .names = CHECK_IDS,
    .options = OPTIONS(OPTION("lint", lint, "PATH", "Take the findings of 'loadout lint PATH'"),
                       CATALOG_OPTION, JSON_OPTION, SCOPE_OPTIONS),
    .examples = "loadout show 3585  # one finding\n"
                "loadout show missing-activation  # every skill with that fault",
    .exit_codes = "0 shown; 1 a REF is malformed, unknown or ambiguous",
    .run = show,
};
