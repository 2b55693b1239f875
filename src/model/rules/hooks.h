// Where an agent reads hooks, what it accepts in one, and what it does when one fails.
#pragma once

#include "model/harness.h"
#include "model/hook.h"
#include "model/shape.h"

// When an event happens, whatever an agent calls it.
typedef enum {
    AT_OTHER_TIMES,
    AT_SESSION_START,
    AT_PROMPT,
    AT_TOOL_START, // The hook may stop the call
    AT_TOOL_END,
    AT_COMPACTION,
    AT_STOP,
} HookMoment;

// A row for one event, or for several that follow the same rules.
typedef struct {
    const char *names; // Space-separated
    HookMoment moment;
    bool matches_tools;
    const char *values; // Or all else that its matcher is compared with. If neither, any will do.
    Consequence loses;  // By a malformed entry, or by the event outside `hooks`, if more than usual
} HookEvent;

typedef struct {
    const char *name;
    HookType type;
    const Shape *shape;  // NULL if the agent knows the type, and skips it
    const char *actions; // The keys that say what it does, of which it needs one. The first counts.
} HookHandler;

typedef enum {
    MATCHER_NAMES,       // Whole names if it has only those, and otherwise as the next
    MATCHER_PATTERN,     // A regular expression that may match anywhere
    MATCHER_WHOLE,       // One that must match the whole name
    MATCHER_SINGLE_NAME, // Compared as it is
} MatcherStyle;

// Which exit statuses of a hook stop what the agent was about to do.
typedef enum { BLOCKS_ON_2, BLOCKS_ABOVE_1, BLOCKS_TOOLS_ON_ANY } Blocking;

// What reads a hook's command on Windows.
typedef enum {
    SHELL_UNSTATED,
    SHELL_GIT_BASH, // If it is installed, and the hook names no other; or else PowerShell
    SHELL_POWERSHELL,
} WindowsShell;

// How an agent runs a hook on Windows. The lists are space-separated.
typedef struct {
    WindowsShell shell;
    const char *actions; // The keys that it prefers there to a handler's usual one
    // The names of its tool for commands, which is the second wherever PowerShell runs its hooks
    const char *sh_tool, *powershell_tool;
    // The variables that it does something about before PowerShell gets the command:
    const char *rewritten; // ${NAME} becomes ${env:NAME}
    const char *filled_in; // In a plugin's hook, ${NAME} becomes its value
    const char *quoted;    // $NAME becomes its value between single quotes
} WindowsHookRules;

typedef struct {
    Place place;
    Syntax syntax;
    bool is_borrowed;             // It is another agent's, and what is wrong in it is that one's
    bool is_settings;             // A malformed entry costs what it does in the settings
    const HookRules *shared_with; // Another agent, whose events and types may be meant there
    const char *belongs_in;       // The agent does not read it; this file beside it, or above
} HookFile;

struct HookRules {
    const HookFile *files;
    const Shape *file_shape;
    Syntax plugin_syntax;
    const char *plugin_files;   // The first that exists counts, if the manifest names none
    const char *foreign_plugin; // A plugin with this folder is written for another agent
    const char *other_keys;     // Those beside the events

    const HookEvent *events;
    const HookHandler *handlers; // The first is what one without a type is taken for,
    bool needs_type;             // unless it must have one
    const Shape *group;          // Of {"matcher", "hooks": […]}; NULL if it has no groups
    bool takes_lone_handlers;    // One may stand outside a group
    Consequence loses;           // By a malformed entry in a file of hooks,
    Consequence settings_lose;   // and in a settings file; unstated if those hold no hooks
    Consequence events_lose;     // By a `hooks` that is no object
    Consequence list_loses;      // By an event that is no list, if more than by an entry

    const char *tools, *former_tools;
    const char *tool_aliases; // Further names that a matcher is compared with
    MatcherStyle tool_matcher, value_matcher;
    bool splits_on_commas;
    bool trips_on_matchers; // One that is no string stops every hook of its event, in any file
    bool has_conditions;    // `if`
    bool has_mcp_separator; // A server's tools are mcp__SERVER__TOOL
    bool counts_milliseconds;
    const char *disabled_list; // A setting with the names or commands of hooks that are off
    const char *review;        // Why no hook of a user, a project or a plugin runs unasked
    bool needs_trust;          // In an untrusted folder not even the user's own run

    bool starts_at_root;           // Commands do, rather than in the starting folder
    const char *folder_key;        // Where a handler names another folder
    const char *project_variables; // Space-separated, like the next
    const char *plugin_variables;
    Blocking blocking;
    WindowsHookRules windows;
};

extern const HookRules CLAUDE_HOOKS, CODEX_HOOKS, COPILOT_HOOKS, GEMINI_HOOKS, CURSOR_HOOKS,
    VSCODE_HOOKS, WINDSURF_HOOKS, AGENT_PLUGINS_HOOKS;

// These give NULL for what the agent does not know, and if `rules` is NULL.
const HookEvent *hook_event(const HookRules *rules, Str name);
const HookHandler *hook_handler(const HookRules *rules, const Value *handler);
// What a handler must be: by its type, or else something that has a valid one.
const Shape *hook_handler_shape(Arena *arena, const HookRules *rules, const Value *handler);
// The command that the agent prefers on Windows to the handler's usual one; NULL if there is none.
const Member *hook_windows_command(const HookRules *rules, const Value *handler);
