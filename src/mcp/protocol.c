// The MCP methods: one line in, one reply out. Every revision of MCP is served. A
// request with a version in its `_meta` is modern, and needs no state. Any other follows the
// revision that `initialize` agreed, or the newest of the legacy ones.
#include "base/utf8.h"
#include "mcp/server.h"
#include "rpc/message.h"

#define META "io.modelcontextprotocol/"
#define INSTRUCTIONS                                                                            \
    "Shows which skills, MCP servers and instruction files coding agents load here, what they " \
    "cost, and what is wrong with them."

#define UNSUPPORTED_VERSION "-32022"

// Newest first.
static const char *const LEGACY_VERSIONS[] = {"2025-11-25", "2025-06-18", "2025-03-26",
                                              "2024-11-05"};

typedef struct {
    Arena *arena;
    McpServer *server;
    const Value *id, *params;
    bool is_modern;
} Exchange;

static Value *error_reply(const Exchange *exchange, const char *code, Str message)
{
    return rpc_error(exchange->arena, exchange->id, code, message);
}

static void put_server_info(const Exchange *exchange, Object holder, const char *key)
{
    Object info = put_object(holder, key);
    put_text(info, "name", S("loadout"));
    put_text(info, "version", S(LOADOUT_VERSION));
    put_flag(info, "writesEnabled", exchange->server->allowed.writes);
}

static Value *result_reply(const Exchange *exchange, Object result)
{
    if (exchange->is_modern) {
        put_text(result, "resultType", S("complete"));
        put_server_info(exchange, put_object(result, "_meta"), META "serverInfo");
    }
    return rpc_result(exchange->arena, exchange->id, result.map);
}

static void put_cache_hints(const Exchange *exchange, Object result)
{
    if (!exchange->is_modern)
        return;
    put_count(result, "ttlMs", 0);
    put_text(result, "cacheScope", S("private"));
}

static bool has_structured_content(const Exchange *exchange)
{
    return exchange->is_modern || !exchange->server->version ||
           strcmp(exchange->server->version, "2025-06-18") >= 0;
}

static Value *initialize(Exchange *exchange)
{
    exchange->is_modern = false;
    exchange->server->version = LEGACY_VERSIONS[0];
    for (size_t i = 0; i < COUNT_OF(LEGACY_VERSIONS); i++)
        if (str_is(value_get_text(exchange->params, "protocolVersion"), LEGACY_VERSIONS[i]))
            exchange->server->version = LEGACY_VERSIONS[i];
    Object result = object(exchange->arena);
    put_text(result, "protocolVersion", str(exchange->server->version));
    put_object(put_object(result, "capabilities"), "tools");
    put_server_info(exchange, result, "serverInfo");
    put_text(result, "instructions", S(INSTRUCTIONS));
    return result_reply(exchange, result);
}

static Value *discover(const Exchange *exchange)
{
    Object result = object(exchange->arena);
    add_text(exchange->arena, put_list(result, "supportedVersions"), S(MCP_MODERN_VERSION));
    put_object(put_object(result, "capabilities"), "tools");
    put_text(result, "instructions", S(INSTRUCTIONS));
    put_cache_hints(exchange, result);
    return result_reply(exchange, result);
}

static Value *list_tools(const Exchange *exchange)
{
    if (!value_is_absent(value_get(exchange->params, "cursor")))
        return error_reply(exchange, RPC_INVALID_PARAMS,
                           S("Invalid params: there is one page, and so no cursor"));
    Object result = object(exchange->arena);
    put_value(result, "tools",
              mcp_describe_tools(exchange->arena, has_structured_content(exchange)));
    put_cache_hints(exchange, result);
    return result_reply(exchange, result);
}

static Value *call_tool(const Exchange *exchange)
{
    Str name = value_get_text(exchange->params, "name");
    const McpTool *tool = MCP_TOOLS;
    while (tool->name && !str_is(name, tool->name))
        tool++;
    if (!tool->name)
        return error_reply(exchange, RPC_INVALID_PARAMS,
                           fmt(exchange->arena, "Invalid params: unknown tool: {}", name));
    ToolReply reply = mcp_call_tool(exchange->arena, exchange->server, tool,
                                    value_get(exchange->params, "arguments"));
    Object result = object(exchange->arena);
    Object content = add_object(exchange->arena, put_list(result, "content"));
    put_text(content, "type", S("text"));
    put_value(content, "text", value_string(exchange->arena, reply.text));
    if (reply.structured && has_structured_content(exchange))
        put_value(result, "structuredContent", reply.structured);
    put_flag(result, "isError", !reply.structured);
    return result_reply(exchange, result);
}

// NULL if the request's `_meta` is in order.
static Value *check_meta(Exchange *exchange, Str method)
{
    const Value *meta = value_get(exchange->params, "_meta");
    const Value *version = value_key(meta, S(META "protocolVersion"));
    exchange->is_modern = version || str_is(method, "server/discover");
    if (!exchange->is_modern || str_is(method, "initialize"))
        return NULL;
    if (value_is(version, VALUE_STRING) && !str_is(version->text, MCP_MODERN_VERSION)) {
        Value *reply =
            error_reply(exchange, UNSUPPORTED_VERSION, S("Unsupported protocol version"));
        Object data = put_object(
            (Object){.arena = exchange->arena, .map = (Value *)value_get(reply, "error")}, "data");
        add_text(exchange->arena, put_list(data, "supported"), S(MCP_MODERN_VERSION));
        put_text(data, "requested", utf8_take(version->text, 100));
        return reply;
    }
    if (value_is(version, VALUE_STRING) &&
        value_is(value_key(meta, S(META "clientCapabilities")), VALUE_MAP))
        return NULL;
    return error_reply(
        exchange, RPC_INVALID_PARAMS,
        S("Invalid params: _meta needs " META "protocolVersion and " META "clientCapabilities"));
}

static Value *dispatch(Exchange *exchange, Str method)
{
    if (!value_is_absent(exchange->params) && exchange->params->kind != VALUE_MAP)
        return error_reply(exchange, RPC_INVALID_PARAMS,
                           S("Invalid params: params must be an object"));
    Value *error = check_meta(exchange, method);
    if (error)
        return error;
    if (str_is(method, "initialize"))
        return initialize(exchange);
    if (str_is(method, "server/discover"))
        return discover(exchange);
    if (str_is(method, "tools/list"))
        return list_tools(exchange);
    if (str_is(method, "tools/call"))
        return call_tool(exchange);
    if (str_is(method, "ping") && !exchange->is_modern)
        return result_reply(exchange, object(exchange->arena));
    return rpc_unknown_method(exchange->arena, exchange->id, method);
}

// NULL for a notification, which is not acted on either.
static Value *answer_message(Arena *arena, McpServer *server, const Value *message)
{
    RpcCall call;
    Value *refusal = rpc_read_call(arena, message, &call);
    if (refusal)
        return refusal;
    if (!call.id || str_starts(call.method, "notifications/"))
        return NULL;
    Exchange exchange = {.arena = arena, .server = server, .id = call.id, .params = call.params};
    return dispatch(&exchange, call.method);
}

static Str answer_batch(Arena *arena, McpServer *server, Values messages)
{
    Buf replies = buf_new(arena);
    FOR_EACH (message, messages) {
        Arena scratch = {0};
        const Value *reply = answer_message(&scratch, server, message);
        if (reply)
            PUT(&replies, "{}{}", replies.len ? "," : "", json_text(&scratch, reply, JSON_COMPACT));
        arena_free(&scratch);
    }
    return replies.len ? fmt(arena, "[{}]", buf_str(&replies)) : S("");
}

Str mcp_answer_overlong_line(Arena *arena)
{
    Str message = S("Invalid Request: the line is over the limit of 8 MiB");
    return json_text(arena, rpc_error(arena, NULL, RPC_INVALID_REQUEST, message), JSON_COMPACT);
}

Str mcp_answer_line(Arena *arena, McpServer *server, Str line)
{
    enum { LARGEST_BATCH = 1000 };
    if (str_span(line, " \t\r") == line.len)
        return S("");
    const Value *message = NULL;
    const Value *refusal = rpc_parse(arena, line, "line", &message);
    if (refusal)
        return json_text(arena, refusal, JSON_COMPACT);
    // Only one revision has batches.
    Values batch = value_items(message);
    if (batch.len && batch.len <= LARGEST_BATCH && str_is(str(server->version), "2025-03-26"))
        return answer_batch(arena, server, batch);
    const Value *reply = answer_message(arena, server, message);
    return reply ? json_text(arena, reply, JSON_COMPACT) : S("");
}
