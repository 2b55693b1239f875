// One tool call: check it, run its operation behind the boundary, and fit the result to a model.
#include "mcp/server.h"
#include "render/render.h"
#include "secret/secret.h"

// A result has at most 20,000 tokens, of which the note on degradation may need some.
enum { MOST_TOKENS = 19900 };

static bool would_write(const ToolCall *call)
{
    return call->tool->access != READS && !call->request.dry_run;
}

static Str check_permissions(const ToolCall *call)
{
    if (call->request.global && !call->allowed.user_scope)
        return S("MCP user scope is disabled by default; launch with --allow-user-scope or set "
                 "LOADOUT_MCP_ALLOW_USER_SCOPE=1");
    if (would_write(call) && !call->allowed.writes)
        return fmt(call->context->arena,
                   "MCP write operation '{}' is disabled by default; launch with `loadout mcp "
                   "--allow-writes` or set LOADOUT_MCP_ALLOW_WRITES=1 to authorize writes",
                   call->tool->name);
    return S("");
}

static ToolReply failure(Arena *arena, Str message)
{
    return (ToolReply){.text = fmt(arena, "error: {}", mask_secrets(arena, message))};
}

// The operator hears of a write that was refused before it could reach the audit trail.
static ToolReply refusal(const McpServer *server, const ToolCall *call, Str reason)
{
    Arena *arena = call->context->arena;
    if (would_write(call) && server->log)
        server->log(call->context,
                    fmt(arena, "denied {}: {}", call->tool->name, mask_secrets(arena, reason)));
    return failure(arena, reason);
}

static void add_degradations(const McpServer *server, const ToolCall *call, Result *result)
{
    Arena *arena = call->context->arena;
    if (call->context->overlay->boundary->was_met)
        PUSH(arena, result->degraded, S("links that leave the workspace were not followed"));
    if (awaits_recovery(call->context, &call->request))
        PUSH(arena, result->degraded, S("an interrupted change awaits recovery; run loadout sync"));
    if (server->trail_has_failed)
        PUSH(arena, result->degraded, S("the audit trail could not be written"));
}

static ToolReply reply_with(Arena *arena, const McpTool *tool, const Result *result)
{
    const Value *answer = result_json(arena, result);
    // Structured content has to be an object, and `scan` prints a list.
    if (result->kind == RESULT_REPORT) {
        Value *wrapper = value_map(arena);
        value_put(arena, wrapper, "findings", answer);
        answer = wrapper;
    }
    Value *document = mcp_trim_document(arena, answer, MOST_TOKENS, str(tool->command));
    note_degradation(arena, result, document);
    return (ToolReply){.text = json_text(arena, document, JSON_TERSE), .structured = document};
}

static ToolReply bantamkit_reply_with(Arena *arena, const Result *result)
{
    Value *document = value_copy(arena, result_json(arena, result));
    note_degradation(arena, result, document);
    Str text = json_text(arena, document, JSON_STORED);
    Value *structured = value_map(arena);
    value_put_text(arena, structured, "result", text);
    return (ToolReply){.text = text, .structured = structured};
}

ToolReply mcp_call_tool(Arena *arena, McpServer *server, const McpTool *tool,
                        const Value *arguments)
{
    Permissions allowed = server->allowed;
    Boundary boundary = {.workspace = allowed.workspace};
    Overlay overlay = {.boundary = &boundary};
    Context context = *server->context;
    context_use_arena(&context, arena);
    context.overlay = &overlay;
    context.cwd = context.workspace = allowed.workspace;
    context.is_offline = !allowed.remote;
    context_update_clock(&context);

    ToolCall call = {
        .context = &context, .tool = tool, .allowed = allowed, .request = tool->preset};
    Str error = mcp_read_arguments(&call, arguments);
    if (!error.len)
        error = check_permissions(&call);
    if (error.len)
        return refusal(server, &call, error);

    call.request.json = true;
    call.request.no_home = !allowed.user_scope;
    boundary.opens_outside = allowed.user_scope && tool->access == READS;
    boundary.was_met = false;
    Result result = run_operation(tool->operation, &context, &call.request);
    if (result.trail != TRAIL_UNTOUCHED)
        server->trail_has_failed = result.trail == TRAIL_FAILED;
    if (result.error.len && result.trail == TRAIL_UNTOUCHED)
        return refusal(server, &call, result.error);
    if (result.error.len)
        return failure(arena, result.error);

    add_degradations(server, &call, &result);
    if (mcp_is_bantamkit_tool(tool))
        return bantamkit_reply_with(arena, &result);
    return reply_with(arena, tool, &result);
}
