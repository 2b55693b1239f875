// An agent's settings files.
#pragma once

#include "model/harness.h"
#include "model/rules/switches.h"
#include "model/shape.h"

// The keys under which one agent or another keeps servers, which are judged with the servers.
#define SERVER_SETTINGS "mcp mcpServers mcp_servers servers"

// A tool that takes a path, and the tool in whose rules the agent looks for that path.
typedef struct {
    const char *tool, *checked_as;
} PathTool;

// What the rules in permissions.allow, ask and deny may say.
typedef struct {
    const char *tools, *former_tools;
    const PathTool *path_tools;
    const char *domain_tool; // Its rules take "domain:HOST"
} PermissionRules;

// What an agent accepts in a settings file, and what a fault there costs.
typedef struct {
    const Shape *shape;
    Consequence bad_syntax;
    Consequence bad_value; // Where the shape does not say
    Consequence most;      // If no bad value can cost more than this
    bool waits_for_trust;  // In an untrusted folder, no fault keeps the agent from starting
    bool expands_files;    // {file:PATH} in any string stands for that file, which must exist
    const char *file_key;  // The value of this key names a file, which must exist
    // TOML tables that the shape leaves open, and in which a top-level key is out of place.
    // Space-separated; "a.*" is each table in `a`.
    const char *open_tables;
    const PermissionRules *permissions; // May be NULL
} SettingsRules;

typedef enum {
    ROLE_SETTINGS,
    ROLE_COMMAND_RULES, // Calls such as prefix_rule(decision = "allow")
    ROLE_OUTPUT_STYLES, // One of which the outputStyle setting may name
    ROLE_UNREAD,        // People expect the agent to read it
} FileRole;

// Of the rows that hold an organisation's policy, only the last that has a key counts.
typedef enum {
    POLICY_NONE,
    POLICY_FALLBACK, // The user can write it, so it never counts beside another
    POLICY_MANAGED,  // It also counts if that last row's `merged_by` key says "merge"
} PolicyKind;

struct SettingsFile {
    Place place;
    Syntax syntax;
    const SettingsRules *rules;  // For ROLE_SETTINGS
    const char *only_keys;       // If it is another agent's file, the keys that count
    const char *repository_keys; // Those that count only inside a repository
    PolicyKind policy;
    const char *merged_by;
    FileRole role;
    const char *built_in; // The output styles that need no file
    // For ROLE_UNREAD, the name that it should have in its folder; or else the parts of a Fault.
    const char *right_name;
    const char *cause, *effect, *advice;
};

extern const SettingsFile CLAUDE_SETTINGS[], PI_SETTINGS[], CODEX_SETTINGS[], COPILOT_SETTINGS[],
    GEMINI_SETTINGS[], OPENCODE_SETTINGS[];
extern const Shape CLAUDE_SETTINGS_SHAPE, CODEX_SETTINGS_SHAPE, COPILOT_SETTINGS_SHAPE,
    COPILOT_PROJECT_SETTINGS_SHAPE, GEMINI_SETTINGS_SHAPE, OPENCODE_SETTINGS_SHAPE;
