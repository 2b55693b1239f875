// The table of commands, in the order of --help.
#include "base/parallel.h"
#include "base/path.h"
#include "base/write.h"
#include "ops/install_command.h"
#include "project/policy.h"

// clang-format off
const Operation *const OPERATIONS[] = {
    &SCAN_OPERATION, &LINT_OPERATION, &INSTRUCTIONS_OPERATION, &CATALOG_OPERATION, &CHECKS_OPERATION,
    &LIST_OPERATION, &GRANTS_OPERATION, &WHY_OPERATION, &CONTEXT_OPERATION, &EXPLAIN_OPERATION, &AUDIT_OPERATION,
    &INSIGHTS_OPERATION, &PREVIEW_OPERATION,
    &SHOW_OPERATION, &FIX_OPERATION, &ACK_OPERATION, &REVIEW_OPERATION, &UNDO_OPERATION,
    &DISABLE_OPERATION, &ENABLE_OPERATION,
    &INSPECT_OPERATION, &ADD_OPERATION, &INSTALL_OPERATION, &SYNC_OPERATION, &UPDATE_OPERATION, &REMOVE_OPERATION,
    &STATUS_OPERATION, &DIFF_OPERATION, &EXPORT_OPERATION, &IMPORT_OPERATION, &LOG_OPERATION,
    &SELF_SKILL_OPERATION, &SUGGEST_OPERATION,
    &INIT_OPERATION, &LOGIN_OPERATION, &LOGOUT_OPERATION,
    &MCP_OPERATION, &LSP_OPERATION, &DETECT_OPERATION, &MATRIX_OPERATION, &CACHE_OPERATION,
    &COMPLETIONS_OPERATION,
    NULL,
};
// clang-format on

const char PROGRAM_SUMMARY[] =
    "loadout shows what your coding agents really load (skills, MCP servers, settings, hooks, "
    "subagents and instruction files), what it costs, and what is wrong with it.";

const char *purpose_title(Purpose purpose)
{
    static const char *const titles[] = {[TO_CHECK] = "Find what is wrong",
                                         [TO_UNDERSTAND] =
                                             "See what is loaded, what it costs and what gets used",
                                         [TO_DECIDE] = "Decide on findings",
                                         [TO_INSTALL] = "Install skills",
                                         [TO_SET_UP] = "Set up"};
    return titles[purpose];
}

const Operation *operation_find(Str name)
{
    const Operation *const *operation = OPERATIONS;
    while (*operation && !str_is(name, (*operation)->name))
        operation++;
    return *operation;
}

const Option *option_find(const Operation *operation, Str typed)
{
    // The manual and the reports say "agent"; the option's name is older.
    if (str_is(typed, "--agent"))
        typed = S("--harness");
    if (str_eat(&typed, "--"))
        FOR_ROWS (option, operation->options, name)
            if (str_is(typed, option->name))
                return option;
    return NULL;
}

Result run_operation(const Operation *operation, const Context *context, const Request *request)
{
    pool_enter(context->pool);
    Result result = operation->install ? install_command_run(operation, context, request)
                                       : operation->run(context, request);
    pool_leave(context->pool);
    result.is_verbose = request->verbose;
    if (result.error.len && operation->error_code)
        result.exit_code = operation->error_code;
    return result;
}

#define PROTECTED_NAMES \
    "loadout.toml .loadout.toml drskill.toml .drskill.toml loadout.lock " POLICY_NAMES

bool is_protected_output(Arena *arena, Str path)
{
    return str_in_nocase(path_name(path), PROTECTED_NAMES) || path_enters_git(path) ||
           path_enters_git(file_eventual_path(arena, ON_DISK, path_parent(path)));
}
