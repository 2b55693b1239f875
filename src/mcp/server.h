// `loadout mcp`: JSON-RPC on standard input and output, in front of the operations table.
// server.c reads lines, protocol.c answers each, and call.c runs the tool that a line names.
#pragma once

#include "ops/tools.h"
#include "secret/object.h"

#define MCP_MODERN_VERSION "2026-07-28"
#define MCP_LARGEST_COUNT ((size_t)9007199254740991) // The largest that every JSON reader keeps

typedef struct {
    const Context *context;
    Permissions allowed;
    const char *version; // As agreed by `initialize`
    bool trail_has_failed;
    void (*log)(const Context *context, Str line);
} McpServer;

// skill_audit replaces bantamkit's tool of that name, and keeps its schema, its refusals and its
// result, which is one text and is never trimmed.
static inline bool mcp_is_bantamkit_tool(const McpTool *tool)
{
    return tool->operation == &CATALOG_OPERATION;
}

// server.c. Returns at the end of input, or when nobody reads its output.
void mcp_serve(McpServer *server);

// protocol.c. The reply to one line; empty if there is none.
Str mcp_answer_line(Arena *arena, McpServer *server, Str line);
Str mcp_answer_overlong_line(Arena *arena);

// schemas.c

// What a kind of parameter is in JSON.
typedef struct {
    ValueKind kind;
    ValueKind elements;      // Of a list or a map
    const char *description; // A format, which is given MCP_LARGEST_COUNT
} ParameterType;

ParameterType mcp_parameter_type(Takes takes);
Value *mcp_describe_tools(Arena *arena, bool with_output_schemas);

// call.c

typedef struct {
    Str text;
    const Value *structured; // NULL for an error
} ToolReply;

ToolReply mcp_call_tool(Arena *arena, McpServer *server, const McpTool *tool,
                        const Value *arguments);

// arguments.c

typedef struct {
    const Context *context; // With the boundary
    const McpTool *tool;
    Permissions allowed;
    Request request;
} ToolCall;

// Fills in the request. Returns why it is refused, or "".
Str mcp_read_arguments(ToolCall *call, const Value *arguments);

// paths.c. If `*text` names a path, checks that it stays in the workspace and makes it absolute.
// Returns why it is refused, or "".
Str mcp_confine_path(const ToolCall *call, Takes takes, Str *text);

// trim.c. A copy whose text has at most `most_tokens`, which says what it lacks.
Value *mcp_trim_document(Arena *arena, const Value *document, size_t most_tokens, Str command);
