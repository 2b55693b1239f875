// `loadout log`: the latest events of the installer's trail.
#include "ops/log.h"

#include "ops/install_command.h"

enum { USUAL_LIMIT = 100 };

static bool read_events(Installer *installer, Str limit, TrailEvents *events)
{
    if (limit.len && !str_all(limit, DIGITS))
        return installer_deny(installer, "--limit is a whole number, not '{}'", limit);
    return trail_read(installer, limit.len ? str_to_count(limit) : USUAL_LIMIT, events);
}

static void show_log(InstallCommand *cmd)
{
    LogResult *answer = NEW(cmd->installer.arena, LogResult);
    if (install_command_open(cmd) &&
        read_events(&cmd->installer, cmd->request->manage.limit, &answer->events))
        cmd->result = (Result){.kind = RESULT_LOG, .log = answer};
}

const Operation LOG_OPERATION = {
    .name = "log",
    .purpose = TO_INSTALL,
    .summary = "Show what was installed, blocked and removed",
    .description = "The latest events of .loadout/audit.jsonl, oldest first.",
    .options = OPTIONS(OPTION("limit", manage.limit, "N", "How many; 0 for all (default: 100)"),
                       VERBOSE_OPTION, INSTALLER_OPTIONS),
    .examples = "loadout log --limit 10",
    .exit_codes = "0 done; 2 an error",
    .install = show_log,
};
