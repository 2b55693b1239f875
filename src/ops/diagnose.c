// `status` and `scan` in one answer. It is an MCP tool only.
#include "ops/pipeline.h"
#include "ops/status.h"

static Result diagnose_skills(const Context *context, const Request *request)
{
    InstallCommand *cmd = install_command_new(context, request, "diagnose");
    if (!install_command_open(cmd) || !installer_require_manifest(&cmd->installer))
        return install_command_end(cmd);
    Result scan = {0};
    DiagnoseResult *answer = NEW(context->arena, DiagnoseResult);
    answer->scan = examine(context, request, &scan);
    if (!answer->scan)
        return scan;
    answer->status = status_of(&cmd->installer);
    cmd->result = (Result){.kind = RESULT_DIAGNOSE, .diagnose = answer};
    return install_command_end(cmd);
}

const Operation DIAGNOSE_OPERATION = {.name = "diagnose", .run = diagnose_skills};
