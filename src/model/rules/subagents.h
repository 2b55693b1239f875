// How an agent finds and judges subagents. Lists of names are space-separated.
#pragma once

#include "model/rules/skills.h"

// A value by which a subagent's author keeps it from the model.
typedef struct {
    const char *key, *value;
    State state;
} Holdback;

// How a subagent's `tools` are read, where a name that the agent lacks is just left out.
typedef struct {
    const char *deny_key;
    const char *servers_key;      // Holds servers of the subagent's own
    const Shape *shape;           // Its misnomers, and the types that give any tools
    const char *const *names;     // Lists that end with NULL
    const char *former_names;     // They give nothing now, but cost nothing either
    const char *open_names;       // Patterns for those that the agent's own list cannot rule out
    const char *server_prefix;    // Then comes the server's name, and "__"
    const char *built_in_servers; // Patterns
    const char *with_none;        // The effect when no name is left
    bool splits_at_spaces;
    bool any_case;
    bool shares_files; // With products that have other tools, so an unknown name may be meant
} ToolListRules;

typedef struct {
    const char *names;  // Patterns, in lower case
    const char *effect; // Of any other
    bool is_complete;   // No other can work
} ModelRules;

struct SubagentRules {
    const Source *sources;       // Earlier ones win names
    const char *settings_key;    // A map of more subagents, by name
    const char *file_key;        // By which such an entry names its file
    const char *prompt_key;      // It is required; NULL where the prompt is the body
    const char *approvals;       // A file of the project's subagents that the user has accepted
    const char *built_in;        // A subagent of one of these names only adjusts the agent's own
    const char *built_in_skills; // Set if it preloads those under `skills`
    const Holdback *holdbacks;
    const ToolListRules *tools;
    ModelRules models;
    bool last_wins;      // Within one folder
    bool known_by_file;  // Files' names compete, and the names inside them do not
    bool merges;         // The copies of one name, key by key
    bool holds_settings; // A subagent may have any key of the settings file, and no other
};

extern const SubagentRules CLAUDE_SUBAGENTS, CODEX_SUBAGENTS, COPILOT_SUBAGENTS, GEMINI_SUBAGENTS,
    OPENCODE_SUBAGENTS, CURSOR_SUBAGENTS, VSCODE_SUBAGENTS;
extern const Source CLAUDE_PLUGIN_SUBAGENTS, COPILOT_PLUGIN_SUBAGENTS, GEMINI_EXTENSION_SUBAGENTS;
extern const Shape OPENCODE_SUBAGENT_SHAPE;
