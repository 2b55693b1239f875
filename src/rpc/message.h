// JSON-RPC 2.0 messages, for the MCP server and the language server. How they are framed on the
// wire is each one's own affair.
#pragma once

#include "secret/object.h"

#define RPC_PARSE_ERROR "-32700"
#define RPC_INVALID_REQUEST "-32600"
#define RPC_METHOD_NOT_FOUND "-32601"
#define RPC_INVALID_PARAMS "-32602"

typedef struct {
    const Value *id; // NULL for a notification
    Str method;
    const Value *params;
} RpcCall;

// These two give the reply that refuses their input, or NULL if it is in order. `noun` is what the
// refusal calls the text.
Value *rpc_parse(Arena *arena, Str text, const char *noun, const Value **message);
Value *rpc_read_call(Arena *arena, const Value *message, RpcCall *call);

// `id` may be NULL.
Value *rpc_result(Arena *arena, const Value *id, const Value *result);
Value *rpc_error(Arena *arena, const Value *id, const char *code, Str message);
Value *rpc_unknown_method(Arena *arena, const Value *id, Str method);
Value *rpc_notification(Arena *arena, const char *method, const Value *params);
