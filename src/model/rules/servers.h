// Where an agent reads MCP servers, and its dialect for an entry.
#pragma once

#include "model/harness.h"
#include "model/shape.h"

struct ServerFile {
    Place place;
    Syntax syntax;
    const char *key;  // Where the servers are. May hold $project, which gives them project scope.
    bool may_be_bare; // Without that key, the whole file is the map
    bool exclusive;   // If it exists, no other file counts
};

// The references to variables that an agent fills in.
typedef enum {
    EXPANDS_BRACES = 1,   // ${NAME} and ${NAME:-default}
    EXPANDS_BARE = 2,     // $NAME
    EXPANDS_EDITOR = 4,   // ${env:NAME}, ${workspaceFolder} and ${userHome}
    EXPANDS_OPENCODE = 8, // {env:NAME}
} Expansion;

// How much of each tool is sent at start. The rest waits until the model looks for it.
typedef enum { SENDS_DEFINITIONS, SENDS_NAMES, SENDS_NOTHING } Exposure;

// How plugins' servers fare against those in the files. Between plugins, the later one wins.
typedef enum {
    PLUGINS_LOSE,
    PLUGINS_LOSE_IN_ORDER, // But between them, the first by id wins
    PLUGINS_WIN,
} PluginRank;

typedef struct EntryRules EntryRules;
typedef struct LaunchRules LaunchRules;

// An entry with a command, or one with a URL.
typedef struct {
    const Shape *shape;
    const char *types; // What `type` may be, the usual word first. NULL if it does not matter.
    bool needs_type;
    const char *refused_keys; // They belong to the other transport
} Transport;

struct EntryRules {
    Transport local, remote;
    bool is_fatal;         // An invalid entry keeps the agent from starting,
    const char *spared_by; // unless it has this switch
    const char *reserved_names, *refused_in_names;
    const char *replaced_in_names; // Characters that become `replacement` in its tools' names
    char replacement;
    bool ignores_cwd;              // And starts even a plugin's server in the project
    bool knows_variables;          // `expands` was seen to be all that it fills in
    bool empties_unset_env;        // An unset variable in `env` becomes empty
    const char *variables_setting; // A setting that adds to its environment
};

struct McpRules {
    const EntryRules *entries;             // May be NULL
    const LaunchRules *launch;             // Likewise
    const ServerFile *files;               // Weakest first
    const ServerFile *mistaken;            // Where people put servers in vain
    const char *advice;                    // Where they belong
    const char *off_key;                   // "enabled" (false is off) or "disabled" (true is off)
    const char *useless_keys;              // Those of the two that are known to do nothing
    const char *only_tools, *except_tools; // Keys of an entry that list tools' names
    const char *exposed_by; // "key=value" in an entry that has its definitions sent after all
    const char *exposing_variable; // The same in the environment
    Exposure exposure;
    PluginRank plugin_rank;
    const char *tool_prefix;                  // Before a name that is sent alone; may hold $server
    size_t instructions_cap, description_cap; // In characters, on what is sent at start
    unsigned expands;                         // A set of Expansion
    bool takes_disabled;  // For the opposite of "enabled", in an entry without that
    bool merges;          // Entries of one name combine key by key
    bool adjusts;         // They do so only if the stronger has no command or URL
    bool command_is_list; // With `environment` for `env`
    bool runs_bang_values;
    bool passes_named_variables; // By env_vars, env_http_headers and bearer_token_env_var
};

extern const McpRules CLAUDE_MCP, PI_MCP, CODEX_MCP, COPILOT_MCP, GEMINI_MCP, OPENCODE_MCP,
    CURSOR_MCP, CLINE_MCP, CLAUDE_DESKTOP_MCP, VSCODE_MCP, WINDSURF_MCP, NO_MCP;
extern const ServerFile PLUGIN_SERVER_FILE;
extern const EntryRules CLAUDE_ENTRIES, CODEX_ENTRIES, COPILOT_ENTRIES, GEMINI_ENTRIES,
    OPENCODE_ENTRIES, EDITOR_ENTRIES;
