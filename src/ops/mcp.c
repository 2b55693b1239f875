// `mcp`: what the operator allows. The front does the serving.
#include "base/process.h"
#include "base/utf8.h"
#include "ops/pipeline.h"

static bool is_switched_on(const Context *context, const char *variable)
{
    return str_in_nocase(utf8_trim(context_variable(context, str(variable))), "1 true yes");
}

// What was allowed to another program is not thereby allowed to this one.
static void point_out_old_variables(const Context *context)
{
    Strs variables = inherited_variables(context);
    FOR_EACH (variable, variables) {
        Str name = str_cut(&variable, '=');
        if (!str_eat(&name, "SKILLPORTER_MCP_"))
            continue;
        Str ours = fmt(context->arena, "LOADOUT_MCP_{}", name);
        if (context_variable(context, ours).len)
            continue;
        Str advice = S("loadout has nothing in its place");
        if (str_in(name, "ROOT ALLOW_WRITES ALLOW_USER_SCOPE ALLOW_REMOTE"))
            advice = fmt(context->arena, "set {} in its place", ours);
        progress_announce(context->progress,
                          fmt(context->arena, "SKILLPORTER_MCP_{} is not read; {}", name, advice));
    }
}

static Result mcp(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_SERVE};
    Permissions *allowed = NEW(context->arena, Permissions);
    point_out_old_variables(context);
    Request place = {.root = request->root};
    if (!place.root.len)
        place.root = context_variable(context, S("LOADOUT_MCP_ROOT"));
    if (!find_root(context, &place, &result, &allowed->workspace))
        return result;
    result.permissions = allowed;
    allowed->writes = request->allow_writes || is_switched_on(context, "LOADOUT_MCP_ALLOW_WRITES");
    allowed->user_scope =
        request->allow_user_scope || is_switched_on(context, "LOADOUT_MCP_ALLOW_USER_SCOPE");
    allowed->remote = allowed->writes || is_switched_on(context, "LOADOUT_MCP_ALLOW_REMOTE");
    return result;
}

const Operation MCP_OPERATION = {
    .name = "mcp",
    .purpose = TO_SET_UP,
    .summary = "Serve these commands to an agent, as MCP tools",
    .description = "Speaks MCP on standard input and output. Unless a flag says otherwise, it "
                   "writes nothing and reads nothing outside the workspace.",
    .options =
        OPTIONS(OPTION("root", root, "DIR", "The workspace (default: $LOADOUT_MCP_ROOT, or .)"),
                OPTION("allow-writes", allow_writes, NULL,
                       "Enable the tools that install and remove skills, and remote sources"),
                OPTION("allow-user-scope", allow_user_scope, NULL,
                       "Let tools read the home folder's skills and settings")),
    .examples = "claude mcp add loadout -- loadout mcp\n"
                "codex mcp add loadout -- loadout mcp --allow-user-scope",
    .exit_codes = "0 the client has gone; 2 the workspace is not a folder",
    .error_code = EXIT_USAGE,
    .run = mcp,
};
