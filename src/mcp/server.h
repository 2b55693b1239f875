// `loadout mcp`: JSON-RPC on standard input and output, in front of the operations table.
#pragma once

#include "format/object.h"
#include "ops/tools.h"

#define MODERN_VERSION "2026-07-28"
#define LARGEST_COUNT ((size_t)9007199254740991) // That every JSON reader takes exactly

typedef struct {
    const Context *context;
    Permissions allowed;
    const char *version; // As agreed by `initialize`
    bool trail_has_failed;
    void (*log)(const Context *context, Str line);
} McpServer;

// server.c. Returns at the end of input, or when nobody reads its output.
void serve_mcp(McpServer *server);

// protocol.c. The reply to one line; empty if there is none.
Str answer_line(Arena *arena, McpServer *server, Str line);
Str answer_overlong_line(Arena *arena);

// schemas.c
Value *describe_tools(Arena *arena, bool with_output_schemas);

// call.c

typedef struct {
    Str text;
    const Value *structured; // NULL for an error
} ToolReply;

ToolReply call_tool(Arena *arena, McpServer *server, const McpTool *tool, const Value *arguments);

// arguments.c

typedef struct {
    const Context *context; // With the boundary
    const McpTool *tool;
    Permissions allowed;
    Request request;
} Call;

// Fills in the request. Returns why it is refused, or "".
Str read_arguments(Call *call, const Value *arguments);

// trim.c. A copy whose text has at most `most_tokens`, which says what it lacks.
Value *trim_document(Arena *arena, const Value *document, size_t most_tokens, Str command);
