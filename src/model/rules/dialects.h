// How a server or a subagent is written for each agent, so that `enable` can carry one over.
#pragma once

#include "model/rules/switches.h"

// A file for servers. `paths` is written as in Switch.files, and `key` as in ServerFile.
typedef struct {
    SwitchScope scope;
    const char *paths, *key;
} ServerHome;

// A NULL key is something that the agent has no word for.
typedef struct {
    const ServerHome *homes; // Best first
    const char *variable;    // A reference to $name; NULL if the agent fills in none
    const char *local_type, *http_type, *sse_type; // NULL where no `type` is written
    const char *http_url;                          // The key for that transport, if not "url"
    const char *env, *headers, *cwd;
    const char *all_tools; // The key that must list "*"
    bool lacks_sse;
} ServerDialect;

// What a tool is for. Every agent has its own names.
typedef enum {
    TOOL_READ,
    TOOL_FIND,
    TOOL_SEARCH,
    TOOL_EDIT,
    TOOL_WRITE,
    TOOL_SHELL,
    TOOL_FETCH,
    TOOL_WEB_SEARCH,
    TOOL_SKILL,
    TOOL_DELEGATE,
    TOOL_TASK_LIST,
    TOOL_JOB_COUNT,
} ToolJob;

typedef enum {
    LIMITS_BY_LIST,       // `tools` lists those that it has
    LIMITS_BY_PERMISSION, // `permission` denies the others
    LIMITS_BY_SANDBOX,    // It has every tool, and can only be kept from writing
} ToolLimit;

typedef struct {
    const char *folders[SCOPE_COUNT]; // As in Switch.files
    const char *extension;
    const char *mode; // The value of `mode` that makes it a subagent, if it needs one
    bool is_named_by_file;
    bool needs_slug;
    ToolLimit limit;
    const char *tools[TOOL_JOB_COUNT]; // Space-separated; the first is the one that is written
    const char *server_tool;           // A server's $tool in that list
    // The one vendor whose models it runs, and how their ids start. With `names_provider` it runs
    // any, as provider/id.
    const char *provider, *model_prefix;
    bool names_provider;
} SubagentDialect;

struct Dialects {
    ServerDialect servers;
    SubagentDialect subagents;
};

extern const Dialects CLAUDE_DIALECT, PI_DIALECT, CODEX_DIALECT, COPILOT_DIALECT, GEMINI_DIALECT,
    OPENCODE_DIALECT, CURSOR_DIALECT, VSCODE_DIALECT, WINDSURF_DIALECT;
