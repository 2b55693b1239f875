// Both eras at once. A request with a version in its `_meta` is modern, and is served with no
// state; any other follows the revision that `initialize` agreed, or the last of the legacy ones.
#include "base/utf8.h"
#include "format/limits.h"
#include "mcp/server.h"

#define META "io.modelcontextprotocol/"
#define INSTRUCTIONS                                                                            \
    "Shows which skills, MCP servers and instruction files coding agents load here, what they " \
    "cost, and what is wrong with them."

static const char *const LEGACY_VERSIONS[] = {"2025-11-25", "2025-06-18", "2025-03-26",
                                              "2024-11-05"};

typedef struct {
    Arena *arena;
    McpServer *server;
    const Value *id, *params;
    bool is_modern;
} Exchange;

static Object reply_to(const Exchange *x)
{
    Object reply = object(x->arena);
    put_text(reply, "jsonrpc", S("2.0"));
    put(reply, "id", x->id ? x->id : value_null(x->arena));
    return reply;
}

static Value *refusal(const Exchange *x, const char *code, Str message)
{
    enum { LONGEST_MESSAGE = 500 };
    Object reply = reply_to(x);
    Object error = put_object(reply, "error");
    put(error, "code", value_new(x->arena, VALUE_INTEGER, str(code)));
    put_text(error, "message", utf8_take(message, LONGEST_MESSAGE));
    return reply.map;
}

static void put_server_info(const Exchange *x, Object holder, const char *key)
{
    Object info = put_object(holder, key);
    put_text(info, "name", S("loadout"));
    put_text(info, "version", S(LOADOUT_VERSION));
    put_flag(info, "writesEnabled", x->server->allowed.writes);
}

static Value *success(const Exchange *x, Object result)
{
    if (x->is_modern) {
        put_text(result, "resultType", S("complete"));
        put_server_info(x, put_object(result, "_meta"), META "serverInfo");
    }
    Object reply = reply_to(x);
    put(reply, "result", result.map);
    return reply.map;
}

static void put_lifetime(const Exchange *x, Object result)
{
    if (!x->is_modern)
        return;
    put_count(result, "ttlMs", 0);
    put_text(result, "cacheScope", S("private"));
}

static bool has_structured_content(const Exchange *x)
{
    return x->is_modern || !x->server->version || strcmp(x->server->version, "2025-06-18") >= 0;
}

static Value *initialize(Exchange *x)
{
    x->is_modern = false;
    x->server->version = LEGACY_VERSIONS[0];
    for (size_t i = 0; i < COUNT_OF(LEGACY_VERSIONS); i++)
        if (str_is(value_get_text(x->params, "protocolVersion"), LEGACY_VERSIONS[i]))
            x->server->version = LEGACY_VERSIONS[i];
    Object result = object(x->arena);
    put_text(result, "protocolVersion", str(x->server->version));
    put_object(put_object(result, "capabilities"), "tools");
    put_server_info(x, result, "serverInfo");
    put_text(result, "instructions", S(INSTRUCTIONS));
    return success(x, result);
}

static Value *discover(const Exchange *x)
{
    Object result = object(x->arena);
    add_text(x->arena, put_list(result, "supportedVersions"), S(MODERN_VERSION));
    put_object(put_object(result, "capabilities"), "tools");
    put_text(result, "instructions", S(INSTRUCTIONS));
    put_lifetime(x, result);
    return success(x, result);
}

static Value *list_tools(const Exchange *x)
{
    if (!value_is_absent(value_get(x->params, "cursor")))
        return refusal(x, "-32602", S("Invalid params: there is one page, and so no cursor"));
    Object result = object(x->arena);
    put(result, "tools", describe_tools(x->arena, has_structured_content(x)));
    put_lifetime(x, result);
    return success(x, result);
}

static Value *call(const Exchange *x)
{
    Str name = value_get_text(x->params, "name");
    const McpTool *tool = MCP_TOOLS;
    while (tool->name && !str_is(name, tool->name))
        tool++;
    if (!tool->name)
        return refusal(x, "-32602", fmt(x->arena, "Invalid params: unknown tool: {}", name));
    ToolReply reply = call_tool(x->arena, x->server, tool, value_get(x->params, "arguments"));
    Object result = object(x->arena);
    Object content = add_object(x->arena, put_list(result, "content"));
    put_text(content, "type", S("text"));
    put(content, "text", value_string(x->arena, reply.text));
    if (reply.structured && has_structured_content(x))
        put(result, "structuredContent", reply.structured);
    put_flag(result, "isError", !reply.structured);
    return success(x, result);
}

// NULL if the request's `_meta` is in order.
static Value *check_meta(Exchange *x, Str method)
{
    const Value *meta = value_get(x->params, "_meta");
    const Value *version = value_key(meta, S(META "protocolVersion"));
    x->is_modern = version || str_is(method, "server/discover");
    if (!x->is_modern || str_is(method, "initialize"))
        return NULL;
    if (value_is(version, VALUE_STRING) && !str_is(version->text, MODERN_VERSION)) {
        Value *reply = refusal(x, "-32022", S("Unsupported protocol version"));
        Object data = put_object((Object){x->arena, (Value *)value_get(reply, "error")}, "data");
        add_text(x->arena, put_list(data, "supported"), S(MODERN_VERSION));
        put_text(data, "requested", utf8_take(version->text, 100));
        return reply;
    }
    bool is_whole = value_is(version, VALUE_STRING) &&
                    value_is(value_key(meta, S(META "clientCapabilities")), VALUE_MAP);
    return is_whole ? NULL
                    : refusal(x, "-32602",
                              S("Invalid params: _meta needs " META "protocolVersion and " META
                                "clientCapabilities"));
}

static Value *dispatch(Exchange *x, Str method)
{
    if (!value_is_absent(x->params) && x->params->kind != VALUE_MAP)
        return refusal(x, "-32602", S("Invalid params: params must be an object"));
    Value *fault = check_meta(x, method);
    return fault                               ? fault
           : str_is(method, "initialize")      ? initialize(x)
           : str_is(method, "server/discover") ? discover(x)
           : str_is(method, "tools/list")      ? list_tools(x)
           : str_is(method, "tools/call")      ? call(x)
           : str_is(method, "ping") && !x->is_modern
               ? success(x, object(x->arena))
               : refusal(x, "-32601", fmt(x->arena, "Method not found: {}", method));
}

// NULL for a notification, which is not acted on either.
static Value *answer_message(Arena *arena, McpServer *server, const Value *message)
{
    const Value *id = value_get(message, "id");
    const Value *method = value_get(message, "method");
    bool has_id =
        value_is(id, VALUE_STRING) || value_is(id, VALUE_INTEGER) || value_is(id, VALUE_FLOAT);
    Exchange x = {arena, server, has_id ? id : NULL, value_get(message, "params")};
    if (!str_is(value_get_text(message, "jsonrpc"), "2.0") || !value_is(method, VALUE_STRING) ||
        (!has_id && !value_is_absent(id)))
        return refusal(
            &x, "-32600",
            S("Invalid Request: expected an object with jsonrpc \"2.0\", a method and an id"));
    return has_id && !str_starts(method->text, "notifications/") ? dispatch(&x, method->text)
                                                                 : NULL;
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

static Str unanswerable(Arena *arena, const char *code, Str message)
{
    return json_text(arena, refusal(&(Exchange){arena}, code, message), JSON_COMPACT);
}

Str answer_overlong_line(Arena *arena)
{
    return unanswerable(arena, "-32600", S("Invalid Request: the line is over the limit of 8 MiB"));
}

Str answer_line(Arena *arena, McpServer *server, Str line)
{
    enum { LARGEST_BATCH = 1000 };
    if (str_span(line, " \t\r") == line.len)
        return S("");
    if (utf8_valid_prefix(line) < line.len)
        return unanswerable(arena, "-32700", S("Parse error: the line is not UTF-8"));
    Json json = json_parse_nested(arena, line, MAX_MESSAGE_NESTING);
    if (failed(json.error) || json.comment_line || json.trailing_comma_line)
        return unanswerable(arena, "-32700",
                            fmt(arena, "Parse error: {}",
                                failed(json.error) ? json.error.cause
                                                   : S("JSON has no comments or trailing commas")));
    Values batch = value_items(json.root);
    if (batch.len && batch.len <= LARGEST_BATCH && str_is(str(server->version), "2025-03-26"))
        return answer_batch(arena, server, batch);
    const Value *reply = answer_message(arena, server, json.root);
    return reply ? json_text(arena, reply, JSON_COMPACT) : S("");
}
