// One handler of one event, as one agent reads it. Its Item has the event as its name, and `action`
// as its description.
#pragma once

#include "format/value.h"
#include "model/script.h"

typedef enum {
    HOOK_COMMAND,
    HOOK_HTTP,
    HOOK_PROMPT,
    HOOK_AGENT,
    HOOK_MCP_TOOL,
    HOOK_UNKNOWN,
} HookType;

// Any text in it may hold a credential.
struct Hook {
    HookType type;
    Str event;          // As written
    Str matcher;        // Empty if it fires every time
    Str condition;      // A permission rule that narrows it further
    Str action;         // The command, the address, the prompt, or SERVER/TOOL
    Strs arguments;     // Of a command that is started without a shell
    size_t timeout_ms;  // 0 if it is left to the agent
    bool feeds_context; // What it prints is sent with the first request
    bool is_borrowed;   // It is written for another agent, whose file this one reads too
    bool is_grouped;    // It is in the inner list of a {"matcher", "hooks"} object
    Scripts scripts;
    const Value *handler; // All that is written for it
};

// As settings write it: "command", "http" and so on.
static inline const char *hook_type_name(HookType type)
{
    static const char *const names[] = {
        [HOOK_COMMAND] = "command", [HOOK_HTTP] = "http",         [HOOK_PROMPT] = "prompt",
        [HOOK_AGENT] = "agent",     [HOOK_MCP_TOOL] = "mcp_tool", [HOOK_UNKNOWN] = "unknown",
    };
    return names[type];
}
