// The settings by which an agent turns things off. One table says how they are read and where
// `disable` and `enable` write them.
#pragma once

#include "model/harness.h"

// Whom a switch binds, narrowest first.
typedef enum {
    SCOPE_LOCAL,   // This user, in this project
    SCOPE_PROJECT, // Everybody who has the project
    SCOPE_USER,    // This user, in every project
    SCOPE_COUNT,
} SwitchScope;

// How an element of a list in the settings is compared with an item.
typedef enum {
    MATCH_EXACT,
    MATCH_ANY_CASE,
    MATCH_PATH, // The element is a pattern for the item's path
} ListMatch;

#define OPENCODE_PROJECT_FILES \
    "opencode.json;opencode.jsonc;.opencode/opencode.json;.opencode/opencode.jsonc"
#define OPENCODE_USER_FILES "~/.config/opencode/opencode.json;~/.config/opencode/opencode.jsonc"

// Among a Switch's kinds, beside those of items.
#define WHOLE_PLUGINS (1U << 16)

// `key`, `lists` and `on` may hold:
//   $name      the item's name, or a whole plugin's id    $toolname  as it appears in tools' names
//   $plugin    the name of the item's plugin              $id        that plugin's id
//   $path      the item's real path                       $folder    the name of a skill's folder
//   $project   the project's root                         $start     the starting folder
struct Switch {
    const char *key;
    const char *is;          // It applies if the value is this,
    const char *lists;       // or is a list that holds this,
    const char *element_key; // perhaps under this key of an object,
    const char *flag;        // in which this key is false
    const char *on;          // In place of `is` or `lists`, it overrules the switch
    ListMatch match;
    bool strongest_only; // Lists usually add up across settings files
    const char *file;    // Where the key is, if not in the settings
    State state;         // STATE_LOADED: only the description goes
    // The setting can say more than a row can, so the agent's Quirks, or the code for servers,
    // subagents or plugins, read it.
    bool is_read_apart;

    unsigned kinds;      // A set of 1 << ItemKind, and WHOLE_PLUGINS
    unsigned set_at;     // The levels of settings that count; 0 for all
    unsigned affects;    // The levels of items that it reaches; 0 for all
    const char *only_in; // And the name of their file
    const char *names;   // And a pattern for their names
    bool spares_plugins, plugins_only, system_only;
    const char *instead; // Advice for when it names an item that it does not reach

    // Where loadout writes it. Of several paths, it takes the last that exists, or else the first.
    // "./" is the starting folder, and other relative paths start from the project's root.
    const char *files[SCOPE_COUNT];
    const char *doubt;    // Why it is written for a project only on request
    bool is_in_entry;     // At a server's own level, it goes in the file that defines the server
    bool needs_transport; // A file must give a server's command or URL, if no other does
    const char *wildcard; // Under this key, a map keeps a single value that it takes the place of
};

extern const Switch CLAUDE_SWITCHES[], PI_SWITCHES[], CODEX_SWITCHES[], COPILOT_SWITCHES[],
    GEMINI_SWITCHES[], OPENCODE_SWITCHES[], EDITOR_SWITCHES[];
