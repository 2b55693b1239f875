// One tool call: check it, run its operation behind the boundary, and fit the result to a model.
#include "mcp/server.h"

// Some are kept back for the note on degradation.
enum { MOST_TOKENS = 19900 };

static Str check_permissions(const Call *call)
{
    if (call->request.global && !call->allowed.user_scope)
        return S("MCP user scope is disabled by default; launch with --allow-user-scope or set "
                 "LOADOUT_MCP_ALLOW_USER_SCOPE=1");
    return S("");
}

static ToolReply failure(Arena *arena, Str message)
{
    return (ToolReply){fmt(arena, "error: {}", message)};
}

static ToolReply reply_with(Arena *arena, const McpTool *tool, const Result *result)
{
    Value *document = tool->title
                          ? value_copy(arena, result->document)
                          : trim_document(arena, result->document, MOST_TOKENS, str(tool->command));
    note_degradation(arena, result, document);
    if (!tool->title)
        return (ToolReply){json_text(arena, document, JSON_TERSE), document};
    Str text = json_text(arena, document, JSON_STORED);
    Value *structured = value_map(arena);
    value_put_text(arena, structured, "result", text);
    return (ToolReply){text, structured};
}

ToolReply call_tool(Arena *arena, McpServer *server, const McpTool *tool, const Value *arguments)
{
    Permissions allowed = server->allowed;
    Boundary boundary = {allowed.workspace};
    Overlay overlay = {.boundary = &boundary};
    Context context = *server->context;
    context.arena = arena;
    context.overlay = &overlay;
    context.cwd = context.workspace = allowed.workspace;
    context.is_offline = !allowed.remote;
    context_update_clock(&context);
    Call call = {&context, tool, allowed, tool->preset};
    Str fault = read_arguments(&call, arguments);
    fault = fault.len ? fault : check_permissions(&call);
    if (fault.len)
        return failure(arena, fault);
    context.reads_only = tool->access == READS;
    call.request.no_home = !allowed.user_scope;
    boundary.opens_outside = allowed.user_scope && context.reads_only;
    boundary.was_met = false;
    Result result = run_operation(tool->operation, &context, &call.request);
    return result.error.len ? failure(arena, result.error) : reply_with(arena, tool, &result);
}
