// Which settings are grants, in which of a project's files.
#pragma once

#include "model/grant.h"

// How to read a setting's value.
typedef enum {
    READ_VALUES,    // Each element of a list is a grant, and any other value is one
    READ_COMMAND,   // A string for a shell, or a list of a program and its arguments
    READ_SCRIPTS,   // As READ_VALUES, and the local scripts that it names are run
    READ_DECISIONS, // A decision, or decisions by tool and then by pattern
    READ_ORDERED,   // The same, and the last rule that matches decides
    READ_ALLOWLIST, // As READ_VALUES, and without the list all is allowed
    READ_TEMPLATE,  // A prompt, of which the embedded commands count
    READ_NAME,      // The value may be a secret, and a mere number or flag grants nothing
} GrantReading;

// For each value, the first row that reaches it counts. Lists of values are space-separated.
typedef struct {
    // Keys joined by '/'. Each may be several, separated by spaces, and may hold a *.
    const char *keys;
    GrantKind kind;
    const char *effect;
    GrantReading reading;
    GrantRisk risk;
    const char *risky;      // The values that carry the risk; NULL for all
    const char *harmless;   // Those that grant nothing
    const char *protective; // Those that are a protection
    bool guards;            // It may also hold the agent back, so that to remove it can widen
} GrantKey;

typedef enum {
    HOLDS_SETTINGS,
    HOLDS_COMMAND_RULES, // Calls such as prefix_rule(pattern = ["git"])
    HOLDS_VARIABLES,     // NAME=value, which `keys` judge
    HOLDS_CODE,          // The agent runs the file
    HOLDS_POLICY,        // It is approved as a whole
} GrantFileRole;

typedef struct {
    const char *harness;
    Place place;
    Syntax syntax;
    const GrantKey *keys;
    const char *variables; // The keys, as in GrantKey, under which it sets variables
    GrantFileRole role;
} GrantFile;

// Grants in a subagent's own file.
typedef struct {
    const char *harness;
    const GrantKey *keys;
} SubagentGrants;

extern const GrantFile GRANT_FILES[];
extern const GrantFile PLUGIN_GRANT_FILES[]; // Each has one path, from the plugin's folder
extern const SubagentGrants SUBAGENT_GRANTS[];
extern const GrantKey GRANT_VARIABLES[];
// Space-separated: the agents' own services, the tools that run a shell, and the programs that run
// whatever they are given.
extern const char USUAL_HOSTS[], SHELL_TOOLS[], GENERAL_RUNNERS[];
