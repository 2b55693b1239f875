// A grant is anything by which a project or a plugin makes an agent run, allow or send something.
// The rules that hold an agent back are grants too, because to remove one is to widen the rest.
// Loadout.grants has those that take effect once the folder is trusted.
#pragma once

#include "model/loadout.h"

typedef enum {
    GRANT_HOOK,
    GRANT_COMMAND, // A status line, a credential helper, a notifier, a formatter
    GRANT_SERVER,
    GRANT_PLUGIN, // Or a marketplace
    GRANT_MODE,   // How the agent asks, and how it is confined
    GRANT_FOLDER,
    GRANT_VARIABLE,
    GRANT_ADDRESS,
    GRANT_ALLOW,       // A permission rule
    GRANT_SKILL_TOOLS, // A skill's broad `allowed-tools`, which no approval covers
    // These only hold the agent back:
    GRANT_ASK,
    GRANT_DENY,
    GRANT_PROTECTION, // A sandbox that is turned on, a mode that is ruled out
    GRANT_KIND_COUNT,
} GrantKind;

typedef enum {
    GRANT_ORDINARY,
    GRANT_UNPROTECTS, // It turns off one of the agent's protections
    GRANT_REDIRECTS,  // It sends the agent's traffic elsewhere
} GrantRisk;

typedef enum {
    GUARDS_NOTHING,
    GUARDS_PERHAPS, // A hook that runs before a tool, and so could stop it
    GUARDS_SURELY,  // One that is written to, or a rule
} Guarding;

// A local file that a grant runs, itself or through other scripts.
typedef struct {
    Str path;
    Str name;   // From the project's or the plugin's folder; "package.json#lint" for a part of one
    Str digest; // Of its bytes with LF line ends. Empty if no approval can cover it.
    Str text;   // Not masked, and not stored; empty if it is no text
    Scan scan;
} GrantScript;

typedef VEC(const GrantScript *) GrantScripts;

// Every text in it is masked, apart from those of its scripts.
struct Grant {
    // What an approval stores:
    GrantKind kind;
    GrantRisk risk;
    Guarding guarding;
    Str file;               // From the project's root; for a plugin's grant, the plugin's id
    Str key;                // The setting, a hook's event, or a server's name
    Str matcher, condition; // Of a hook
    Str text;               // The command, the rule, the address or the value
    Str digest;             // Of all that is written for it, apart from the matcher and condition
    GrantScripts scripts;
    Strs exceptions;   // Of a rule that holds back: the looser rules that may override it
    size_t timeout_ms; // Of a guard, if it is so short that the guard may be cut off

    Str path;
    size_t line;
    const char *effect; // What it makes the agent do: "runs a command for the status line"
    VEC(const Harness *) harnesses; // Those that take it, whether or not they are in the loadout
    const Plugin *plugin;
    const Asset *asset; // Set if it is in the frontmatter of a skill or a subagent
    Str nested_in;      // As in Item
    bool is_personal; // Its file is one person's, as a settings.local.json that git does not track
    bool is_for_others; // Than the one agent that was asked about; approvals still need it
    bool is_ignored;    // By git, which does not track it either
    Scan scan;          // Of its command or prompt
};

// The key of a skill's embedded command. It is a grant for the sake of the scripts that it runs.
#define EMBEDDED_COMMAND_KEY "!"

// As it is stored: "hook", "allow".
const char *grant_kind_name(GrantKind kind);
// For people: "allow rule".
const char *grant_kind_noun(GrantKind kind);
bool grant_only_restricts(const Grant *grant);
bool grant_runs_code(const Grant *grant);
// One line: "PreToolUse [Bash]: ./check.sh", "permissions.allow: Bash(make:*)".
Str grant_line(Arena *arena, const Grant *grant);
// All that an approval stores of it, as one text.
Str grant_identity(Arena *arena, const Grant *grant);
// "2 hooks, 1 server and 12 allow rules"
Str grants_summary(Arena *arena, Grants grants);

// grant_changes.c

typedef enum {
    WIDENED_BY_ADDING,
    WIDENED_BY_EDITING, // Another command or value under the same key
    WIDENED_BY_MATCHER,
    WIDENED_BY_SCRIPT,
    WIDENED_BY_REMOVING, // A guard is gone, or guards less
} GrantChangeKind;

typedef struct {
    GrantChangeKind kind;
    const Grant *before, *after; // One of them may be NULL
} GrantChange;

typedef VEC(GrantChange) GrantChanges;

// All by which `after` lets an agent do more than `before`. Narrowing is left out.
GrantChanges grant_widenings(Arena *arena, Grants before, Grants after);
// "adds the allow rule Bash(*)", "changes check.sh, which the PreToolUse hook runs"
Str grant_change_sentence(Arena *arena, GrantChange change);
// The same as lines that start with - and +. `with_lines` adds those that changed in scripts.
Strs grant_change_diff(Arena *arena, GrantChange change, bool with_lines);
