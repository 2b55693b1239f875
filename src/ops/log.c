// `loadout log`: the latest events of the audit trail, and what `undo` can take back.
#include "ops/log.h"

#include "ops/commit.h"
#include "ops/install_command.h"

enum { USUAL_LIMIT = 100 };

static bool read_log(Installer *installer, Str typed_limit, LogResult *log)
{
    const Context *context = installer->context;
    if (typed_limit.len && !str_all(typed_limit, DIGITS))
        return installer_deny(installer, "--limit is a whole number, not '{}'", typed_limit);
    size_t limit = typed_limit.len ? str_to_count(typed_limit) : USUAL_LIMIT;
    Str base = context->home.len ? history_base(context, installer->project) : S("");
    log->undoable = history_list(context, base, limit);
    return trail_read(installer, base, limit, &log->events);
}

static void show_log(InstallCommand *cmd)
{
    LogResult *answer = NEW(cmd->installer.arena, LogResult);
    if (install_command_open(cmd) && read_log(&cmd->installer, cmd->request->manage.limit, answer))
        cmd->result = (Result){.kind = RESULT_LOG, .log = answer};
}

const Operation LOG_OPERATION = {
    .name = "log",
    .purpose = TO_INSTALL,
    .summary = "Show what was changed or blocked, and what can be undone",
    .description = "The latest events of the audit trail, oldest first. Then the changes that "
                   "'loadout undo' can take back, in the order in which it would.",
    .options = OPTIONS(OPTION("limit", manage.limit, "N", "How many; 0 for all (default: 100)"),
                       VERBOSE_OPTION, INSTALLER_OPTIONS),
    .examples = "loadout log --limit 10",
    .exit_codes = "0 done; 2 an error",
    .install = show_log,
};
