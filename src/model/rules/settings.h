// An agent's settings files, and the settings in them that turn things off.
#pragma once

#include "model/harness.h"
#include "model/shape.h"

// What an agent accepts in a settings file, and what a fault there costs.
typedef struct {
    const Shape *shape;
    Consequence bad_syntax;
    Consequence bad_value; // Where the shape does not say
    Consequence most;      // If no bad value can cost more than this
    bool waits_for_trust;  // In an untrusted folder, no fault keeps the agent from starting
} SettingsRules;

struct SettingsFile {
    Place place;
    Syntax syntax;
    const SettingsRules *rules;
    const char *only_keys; // If it is another agent's file, the keys that count
};

// How an element of a list in the settings is compared with an item.
typedef enum {
    MATCH_EXACT,
    MATCH_ANY_CASE,
    MATCH_PATH, // The element is a pattern for the item's path
} ListMatch;

// A setting that turns items off. `key` and `lists` may hold $name; `key` may hold $project,
// and `lists` $plugin, or $toolname for the name as it appears in tool names.
struct Switch {
    const char *key;
    const char *is;    // It applies if the value is this,
    const char *lists; // or is a list that holds this
    ListMatch match;
    bool strongest_only; // Lists usually add up across settings files
    const char *file;    // Where the key is, if not in the settings
    unsigned kinds;      // A set of 1 << ItemKind
    unsigned set_at;     // The levels of settings that count; 0 for all
    unsigned affects;    // The levels of items that it reaches; 0 for all
    const char *only_in; // And the name of their file
    bool spares_plugins, system_only;
    State state; // STATE_LOADED: only the description goes
};

extern const SettingsFile CLAUDE_SETTINGS[], PI_SETTINGS[], CODEX_SETTINGS[], COPILOT_SETTINGS[],
    GEMINI_SETTINGS[], OPENCODE_SETTINGS[];
extern const Switch CLAUDE_SWITCHES[], CODEX_SWITCHES[], COPILOT_SWITCHES[], GEMINI_SWITCHES[];
extern const Shape CLAUDE_SETTINGS_SHAPE;
