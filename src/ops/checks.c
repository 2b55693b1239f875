// `checks`: the table of checks, or one of its rows.
#include "base/nearest.h"
#include "ops/pipeline.h"

static Result checks(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_CHECKS};
    Checks *chosen = NEW(arena, Checks);
    if (!request->arguments.len)
        *chosen = all_checks(arena);
    FOR_EACH (id, request->arguments) {
        const Check *check = check_find(arena, id);
        if (!check) {
            fail_with(
                &result, EXIT_FAILED,
                fmt(arena, "unknown check '{}'{}", id, did_you_mean(arena, id, check_ids(arena))));
            return result;
        }
        PUSH(arena, *chosen, check);
    }
    result.checks = chosen;
    return result;
}

const Operation CHECKS_OPERATION = {
    .name = "checks",
    .summary = "List the checks, or explain one",
    .description = "Prints every check with its default severity, or one check's cause and cure, "
                   "with a wrong and a right example.",
    .arguments = "[ID]",
    .most_arguments = 1,
    .names = CHECK_IDS,
    .options = OPTIONS(JSON_OPTION, ROOT_OPTION),
    .examples = "loadout checks\n"
                "loadout checks double-load",
    .run = checks,
};
