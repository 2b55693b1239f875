// `review`: the findings, for the terminal front to go through with the user.
#include "ops/pipeline.h"

static Result review(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_REVIEW};
    result.report = examine(context, request, &result);
    if (result.report)
        report_mark_new(result.report);
    return result;
}

const Operation REVIEW_OPERATION = {
    .name = "review",
    .purpose = TO_DECIDE,
    .summary = "Decide on findings one at a time",
    .description =
        "Shows each error and warning in full and takes one key: a acks it, n acks it with a note, "
        "x applies its edit as 'loadout fix' would, f queues its "
        "fix, s skips it and q quits. Queued fixes are printed and copied at the end, never run.",
    .options = OPTIONS(SCOPE_OPTIONS),
    .examples = "loadout review",
    .exit_codes = "0 done; 1 there is no terminal, or an ack could not be written",
    .needs_terminal = true,
    .run = review,
};
