// A flaw in one of an agent's files, with what the agent does about it. The resolver records these
// as it meets them, and check/faults.c turns them into findings.
#pragma once

#include "model/fix.h"

typedef struct Agent Agent;
typedef struct Item Item;
typedef struct Plugin Plugin;

// What the agent loses, from least to most.
typedef enum {
    LOSES_UNSTATED, // In a table: the same as for the value around this one
    LOSES_NOTHING,  // It may be meant, or be for a newer version of the agent
    LOSES_VALUE,    // The agent goes on without that key, or takes it for something else
    LOSES_ENTRY,    // One hook, server, subagent, rule or import
    LOSES_FILE,     // All that the file holds
    LOSES_START,    // The agent exits
} Consequence;

// Each has one check.
typedef enum {
    FAULT_NONE,
    FAULT_SETTINGS_INVALID,
    FAULT_SETTING_IGNORED,
    FAULT_SETTINGS_NOT_READ,
    FAULT_PERMISSION_RULE,
    FAULT_HOOK_INVALID,
    FAULT_HOOK_NEVER_FIRES,
    FAULT_HOOK_SCRIPT,
    FAULT_SUBAGENT_NOT_LOADED,
    FAULT_SUBAGENT_TOOLS,
    FAULT_SUBAGENT_MISREAD,
    FAULT_INSTRUCTIONS_NOT_LOADED,
    FAULT_IMPORT,
    FAULT_RULE_SCOPE,
    FAULT_SERVER_CONFIG,
    FAULT_SERVER_INCOMPLETE,
    FAULT_SERVER_ENTRY,
    FAULT_SERVER_KEY,
    FAULT_SERVER_VARIABLE,
    FAULT_LINK_AS_TEXT,
    FAULT_WINDOWS_HOOK,
    FAULT_WINDOWS_SERVER,
    FAULT_WINDOWS_IMPOSTOR,
    FAULT_SKILL_VALUE,
    FAULT_SKILL_TOOLS,
} FaultKind;

// It reads: "PATH: CAUSE, so AGENT EFFECT".
typedef struct {
    FaultKind kind;
    Consequence loses;
    Str path;
    size_t line;
    Span span;   // In the file's bytes; empty if no more than the line is known
    Str subject; // Tells it from the file's other faults, without a line number; often a key
    Str cause;   // A clause. It names keys, and no value that may be a secret.
    Str effect;  // "runs the tool unguarded". If empty, it follows from `loses`.
    Fix fix;
    const Agent *agent;
    const Item *item;     // May be NULL
    const Plugin *plugin; // Likewise
    bool is_syntax;       // The file does not parse
    bool may_be_meant;    // Though something is lost
    bool names_version;   // It rests on a list of names that a newer version may have added to
} Fault;

typedef VEC(const Fault *) Faults;

const char *consequence_name(Consequence consequence);
