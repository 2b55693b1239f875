#include "base/file.h"
#include "base/path.h"
#include "base/write.h"
#include "ops/pipeline.h"

static Result init(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_LINES};
    Str root;
    if (!find_root(context, request, &result, &root))
        return result;
    Str file = path_join(arena, root, S("loadout.toml"));
    Str drskill = path_join(arena, root, S("drskill.toml"));
    // A new file would silently take over from the settings in drskill's.
    Str existing = file_exists(ON_DISK, file) || file_is_link(ON_DISK, file) ? file
                   : file_exists(ON_DISK, drskill)                           ? drskill
                                                                             : S("");
    Error error =
        existing.len ? (Error){0} : file_create(arena, ON_DISK, file, str(LEDGER_TEMPLATE), 0666);
    if (existing.len)
        fail_with(&result, EXIT_FAILED,
                  fmt(arena, "{} already exists, and was left alone", existing));
    else if (failed(error))
        fail_with(&result, EXIT_FAILED, fmt(arena, "cannot write {}: {}", file, error.cause));
    else
        PUSH(arena, result.lines, fmt(arena, "Wrote {}", file));
    return result;
}

const Operation INIT_OPERATION = {
    .name = "init",
    .purpose = TO_SET_UP,
    .summary = "Write a loadout.toml with the default settings",
    .description =
        "The file holds the project's budgets and thresholds. An existing one is left alone.",
    .options = OPTIONS(ROOT_OPTION),
    .examples = "loadout init",
    .exit_codes = "0 written, 1 it exists or cannot be written",
    .run = init,
};
