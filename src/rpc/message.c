// Reads a call strictly, and builds replies.
#include "rpc/message.h"

#include "base/utf8.h"
#include "format/limits.h"

static Object new_message(Arena *arena)
{
    Object message = object(arena);
    put_text(message, "jsonrpc", S("2.0"));
    return message;
}

static Object reply_to(Arena *arena, const Value *id)
{
    Object reply = new_message(arena);
    put_value(reply, "id", id ? id : value_null(arena));
    return reply;
}

Value *rpc_result(Arena *arena, const Value *id, const Value *result)
{
    Object reply = reply_to(arena, id);
    put_value(reply, "result", result);
    return reply.map;
}

Value *rpc_error(Arena *arena, const Value *id, const char *code, Str message)
{
    enum { LONGEST_MESSAGE = 500 };
    Object reply = reply_to(arena, id);
    Object error = put_object(reply, "error");
    put_value(error, "code", value_new(arena, VALUE_INTEGER, str(code)));
    put_text(error, "message", utf8_take(message, LONGEST_MESSAGE));
    return reply.map;
}

Value *rpc_unknown_method(Arena *arena, const Value *id, Str method)
{
    return rpc_error(arena, id, RPC_METHOD_NOT_FOUND, fmt(arena, "Method not found: {}", method));
}

Value *rpc_notification(Arena *arena, const char *method, const Value *params)
{
    Object message = new_message(arena);
    put_text(message, "method", str(method));
    put_value(message, "params", params);
    return message.map;
}

static Value *parse_error(Arena *arena, Str cause)
{
    return rpc_error(arena, NULL, RPC_PARSE_ERROR, fmt(arena, "Parse error: {}", cause));
}

Value *rpc_parse(Arena *arena, Str text, const char *noun, const Value **message)
{
    if (utf8_valid_prefix(text) < text.len)
        return parse_error(arena, fmt(arena, "the {} is not UTF-8", noun));
    Json json = json_parse_nested(arena, text, MAX_MESSAGE_NESTING);
    if (failed(json.error))
        return parse_error(arena, json.error.cause);
    if (json.comment_line || json.trailing_comma_line)
        return parse_error(arena, S("JSON has no comments or trailing commas"));
    *message = json.root;
    return NULL;
}

Value *rpc_read_call(Arena *arena, const Value *message, RpcCall *call)
{
    const Value *id = value_get(message, "id");
    const Value *method = value_get(message, "method");
    *call = (RpcCall){.method = value_text(method), .params = value_get(message, "params")};
    if (value_is(id, VALUE_STRING) || value_is(id, VALUE_INTEGER) || value_is(id, VALUE_FLOAT))
        call->id = id;
    if (str_is(value_get_text(message, "jsonrpc"), "2.0") && value_is(method, VALUE_STRING) &&
        (call->id || value_is_absent(id)))
        return NULL;
    return rpc_error(
        arena, call->id, RPC_INVALID_REQUEST,
        S("Invalid Request: expected an object with jsonrpc \"2.0\", a method and an id"));
}
