// `init`: writes a first loadout.toml.
#include "base/file.h"
#include "base/path.h"
#include "change/transaction.h"
#include "ops/pipeline.h"

// A new file would silently take over from the settings in drskill's. Empty if neither is there.
static Str existing_ledger(const Context *context, Str folder)
{
    FOR_EACH_FIELD (name, S("loadout.toml drskill.toml"), ' ') {
        Str file = path_join(context->arena, folder, name);
        if (file_mode(context->overlay, file))
            return file;
    }
    return S("");
}

static Result init(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_LINES};
    Str root;
    if (!find_root(context, request, &result, &root))
        return result;
    if (!request->root.len)
        root = project_find_root(context, (ProjectScope){.start = root});
    Str existing = existing_ledger(context, root);
    if (existing.len) {
        fail_with(&result, EXIT_FAILED,
                  fmt(arena, "{} already exists, and was left alone", existing));
        return result;
    }
    Edit edit = {.kind = EDIT_WRITE,
                 .path = path_join(arena, root, S("loadout.toml")),
                 .bytes = str(LEDGER_TEMPLATE)};
    ChangeScope scope = {.base = root, .command = S("init"), .summary = S("loadout.toml")};
    Error error = transaction_run(context, scope, (Edits){.at = &edit, .len = 1}, &result.notices);
    if (failed(error))
        fail_with(&result, EXIT_FAILED, error.cause);
    else
        result_add_line(arena, &result, fmt(arena, "Wrote {}", edit.path));
    return result;
}

const Operation INIT_OPERATION = {
    .name = "init",
    .purpose = TO_SET_UP,
    .summary = "Write a loadout.toml with the default settings",
    .description = "The file holds the project's budgets and thresholds. It goes in the project's "
                   "root, or with --root in that very folder. An existing one is left alone.",
    .options = OPTIONS(ROOT_OPTION),
    .examples = "loadout init\n"
                "loadout init --root packages/web  # a project of its own",
    .exit_codes = "0 written; 1 it exists or cannot be written",
    .run = init,
};
