// The operations table. Flag parsing and --help come from it, so a command is one row in one file.
#pragma once

#include "ops/result.h"

#include <stddef.h>

// Every argument that some operation takes.
typedef struct {
    Strs arguments;
    Str root, harness, note, expires, remove, format, output, base, type, fail_on, lint, max_calls;
    Str since, file, unused_days;
    bool global, no_home, last, unused;
    bool json, ci, detailed, all, tokens, mcp, list, local, global_ack, skip_unknown, mcp_connect,
        deep;
} Request;

static inline Str request_format(const Request *request)
{
    return request->json ? S("json") : request->format.len ? request->format : S("text");
}

typedef struct {
    const char *name;  // Without the dashes
    const char *value; // Its placeholder, or its choices as a|b; NULL for a switch
    const char *help;
    size_t offset; // In Request: of a Str, or of a switch's bool
} Option;

#define OPTION(name, field, value, help)            \
    {                                               \
        name, value, help, offsetof(Request, field) \
    }
#define ROOT_OPTION \
    OPTION("root", root, "DIR", "The folder that the agent would be started in (default: .)")
#define GLOBAL_OPTION OPTION("global", global, NULL, "Only the home folder's skills and configs")
#define NO_HOME_OPTION OPTION("no-home", no_home, NULL, "Only the project, as CI sees it")
#define HARNESS_OPTION \
    OPTION("harness", harness, "ID", "Only this agent, such as claude-code or codex")
#define SCOPE_OPTIONS ROOT_OPTION, HARNESS_OPTION, GLOBAL_OPTION, NO_HOME_OPTION
#define JSON_OPTION OPTION("json", json, NULL, "Print JSON")
#define OUTPUT_OPTIONS                                                                          \
    JSON_OPTION,                                                                                \
        OPTION("format", format, "text|json|sarif|github|markdown", "How to write the report"), \
        OPTION("output", output, "FILE", "Write it to this file")
#define MCP_CONNECT_OPTION                   \
    OPTION("mcp-connect", mcp_connect, NULL, \
           "Start or contact each MCP server, and store its list of tools")
#define OUTSIDE_OPTIONS                                                                \
    MCP_CONNECT_OPTION,                                                                \
        OPTION("deep", deep, NULL,                                                     \
               "Have a model judge overlapping descriptions, and store its verdicts"), \
        OPTION("max-calls", max_calls, "N",                                            \
               "The most model calls for --deep: a number, or all (default: 25)")
#define OPTIONS(...) ((const Option[]){__VA_ARGS__, {0}})

enum { ANY_NUMBER = 1000000 };

typedef struct {
    const char *name;
    const char *summary, *description;
    const char *arguments; // As the usage line shows them
    size_t fewest_arguments, most_arguments;
    const Option *options;
    const char *examples; // Lines of "command  # what it does"
    const char *exit_codes;
    bool needs_terminal;
    Result (*run)(const Context *context, const Request *request);
} Operation;

extern const Operation SCAN_OPERATION, LINT_OPERATION, LIST_OPERATION, WHY_OPERATION,
    SHOW_OPERATION, ACK_OPERATION, REVIEW_OPERATION, CHECKS_OPERATION, CACHE_OPERATION,
    INIT_OPERATION, AUDIT_OPERATION;
extern const Operation *const OPERATIONS[]; // Ends with NULL.
