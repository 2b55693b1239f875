// The operations that are also MCP tools. A row names the operation and says which field of its
// Request each argument fills; the server's schemas and checks come from that alone.
#pragma once

#include "ops/operation.h"

typedef enum {
    TAKES_TEXT,
    TAKES_FLAG,
    TAKES_SCOPE, // "user" sets a flag
    TAKES_COUNT,
    TAKES_HARNESS,
    TAKES_HARNESSES,
    TAKES_TEXT_LIST, // This and the next two are passed on as Values.
    TAKES_TEXT_MAP,
    TAKES_COUNT_MAP,
    TAKES_PATH,    // From here on, they must stay inside the workspace.
    TAKES_CATALOG, // A path that user scope lets outside
    TAKES_SOURCE,  // A path, unless it is remote
    TAKES_NAME_OR_PATH,
    TAKES_PATH_OR_PROFILE,
} Takes;

// In place of a field's offset: it becomes the operation's argument.
#define AS_ARGUMENT SIZE_MAX

typedef struct {
    const char *name;
    Takes takes;
    size_t offset; // In Request
    bool is_required;
    const char *help;    // Only where the name does not say it all
    const char *choices; // Space-separated
} Parameter;

typedef enum { READS, WRITES, DESTROYS } Access;

typedef struct {
    const char *name, *description;
    const Operation *operation;
    Access access;
    const Parameter *parameters; // Ends with a zeroed one
    const char *returns; // The main keys of every result, as name:type words in JSON Schema's terms
    const char *command; // That prints its whole result
    const char *title;   // Only skill_audit has one
    Request preset;
} McpTool;

extern const McpTool MCP_TOOLS[]; // Ends with a zeroed one.

// Whether a command that wrote in the request's project was cut short.
bool awaits_recovery(const Context *context, const Request *request);
