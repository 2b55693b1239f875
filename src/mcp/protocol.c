// JSON-RPC and the MCP methods: one line in, one reply out. Every revision of MCP is served. A
// request with a version in its `_meta` is modern, and needs no state. Any other follows the
// revision that `initialize` agreed, or the newest of the legacy ones.
#include "base/utf8.h"
#include "format/limits.h"
#include "mcp/server.h"

#define META "io.modelcontextprotocol/"
#define INSTRUCTIONS                                                                            \
    "Shows which skills, MCP servers and instruction files coding agents load here, what they " \
    "cost, and what is wrong with them."

#define PARSE_ERROR "-32700"
#define INVALID_REQUEST "-32600"
#define METHOD_NOT_FOUND "-32601"
#define INVALID_PARAMS "-32602"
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

static Object reply_to(const Exchange *exchange)
{
    Object reply = object(exchange->arena);
    put_text(reply, "jsonrpc", S("2.0"));
    put_value(reply, "id", exchange->id ? exchange->id : value_null(exchange->arena));
    return reply;
}

static Value *error_reply(const Exchange *exchange, const char *code, Str message)
{
    enum { LONGEST_MESSAGE = 500 };
    Object reply = reply_to(exchange);
    Object error = put_object(reply, "error");
    put_value(error, "code", value_new(exchange->arena, VALUE_INTEGER, str(code)));
    put_text(error, "message", utf8_take(message, LONGEST_MESSAGE));
    return reply.map;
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
    Object reply = reply_to(exchange);
    put_value(reply, "result", result.map);
    return reply.map;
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
        return error_reply(exchange, INVALID_PARAMS,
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
        return error_reply(exchange, INVALID_PARAMS,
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
        exchange, INVALID_PARAMS,
        S("Invalid params: _meta needs " META "protocolVersion and " META "clientCapabilities"));
}

static Value *dispatch(Exchange *exchange, Str method)
{
    if (!value_is_absent(exchange->params) && exchange->params->kind != VALUE_MAP)
        return error_reply(exchange, INVALID_PARAMS, S("Invalid params: params must be an object"));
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
    return error_reply(exchange, METHOD_NOT_FOUND,
                       fmt(exchange->arena, "Method not found: {}", method));
}

// NULL for a notification, which is not acted on either.
static Value *answer_message(Arena *arena, McpServer *server, const Value *message)
{
    const Value *id = value_get(message, "id");
    const Value *method = value_get(message, "method");
    Exchange exchange = {.arena = arena, .server = server, .params = value_get(message, "params")};
    if (value_is(id, VALUE_STRING) || value_is(id, VALUE_INTEGER) || value_is(id, VALUE_FLOAT))
        exchange.id = id;
    bool is_valid = str_is(value_get_text(message, "jsonrpc"), "2.0") &&
                    value_is(method, VALUE_STRING) && (exchange.id || value_is_absent(id));
    if (!is_valid)
        return error_reply(
            &exchange, INVALID_REQUEST,
            S("Invalid Request: expected an object with jsonrpc \"2.0\", a method and an id"));
    if (!exchange.id || str_starts(method->text, "notifications/"))
        return NULL;
    return dispatch(&exchange, method->text);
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

static Str error_without_id(Arena *arena, const char *code, Str message)
{
    return json_text(arena, error_reply(&(Exchange){.arena = arena}, code, message), JSON_COMPACT);
}

Str mcp_answer_overlong_line(Arena *arena)
{
    return error_without_id(arena, INVALID_REQUEST,
                            S("Invalid Request: the line is over the limit of 8 MiB"));
}

Str mcp_answer_line(Arena *arena, McpServer *server, Str line)
{
    enum { LARGEST_BATCH = 1000 };
    if (str_span(line, " \t\r") == line.len)
        return S("");
    if (utf8_valid_prefix(line) < line.len)
        return error_without_id(arena, PARSE_ERROR, S("Parse error: the line is not UTF-8"));
    Json json = json_parse_nested(arena, line, MAX_MESSAGE_NESTING);
    if (failed(json.error))
        return error_without_id(arena, PARSE_ERROR,
                                fmt(arena, "Parse error: {}", json.error.cause));
    if (json.comment_line || json.trailing_comma_line)
        return error_without_id(arena, PARSE_ERROR,
                                S("Parse error: JSON has no comments or trailing commas"));
    // Only one revision has batches.
    Values batch = value_items(json.root);
    if (batch.len && batch.len <= LARGEST_BATCH && str_is(str(server->version), "2025-03-26"))
        return answer_batch(arena, server, batch);
    const Value *reply = answer_message(arena, server, json.root);
    return reply ? json_text(arena, reply, JSON_COMPACT) : S("");
}
