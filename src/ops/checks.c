#include "base/nearest.h"
#include "ops/pipeline.h"

static Result checks(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_CHECKS};
    if (!request->arguments.len) {
        result.checks = all_checks(arena);
        return result;
    }
    Str id = request->arguments.at[0];
    const Check *check = check_find(arena, id);
    if (check)
        PUSH(arena, result.checks, check);
    else
        fail_with(
            &result, EXIT_FAILED,
            fmt(arena, "unknown check '{}'{}", id, did_you_mean(arena, id, check_ids(arena))));
    return result;
}

const Operation CHECKS_OPERATION = {
    .name = "checks",
    .summary = "List the checks, or explain one",
    .description = "Prints every check with its default severity, or one check's cause and cure.",
    .arguments = "[ID]",
    .most_arguments = 1,
    .names = CHECK_IDS,
    .options = OPTIONS(JSON_OPTION, ROOT_OPTION),
    .examples = "loadout checks\n"
                "loadout checks double-load",
    .run = checks,
};
