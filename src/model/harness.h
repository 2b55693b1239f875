// The vocabulary of the harness table, data/agents/harnesses.c: what an agent reads, and by which
// rules. Arrays in the table end with a zeroed element, and zero is always the commonest behaviour.
#pragma once

#include "format/config.h"
#include "model/rules/place.h"
#include "model/status.h"

#define ROWS(Type, ...) ((const Type[]){__VA_ARGS__, {0}})

// Each subject has its vocabulary in model/rules, and its rows in data/agents.
typedef struct Source Source;
typedef struct SettingsFile SettingsFile;
typedef struct Switch Switch;
typedef struct HookRules HookRules;
typedef struct SubagentRules SubagentRules;
typedef struct InstructionFile InstructionFile;
typedef struct ImportRules ImportRules;
typedef struct ServerFile ServerFile;
typedef struct McpRules McpRules;
typedef struct ListingRules ListingRules;
typedef struct Dialects Dialects;

typedef enum { FIRST_WINS, ALL_KEPT, RACE } Collision;

// The facts that were seen in the program, its source or its documentation.
typedef enum {
    FACT_PATHS = 1,
    FACT_PRECEDENCE = 2,
    FACT_MCP = 4,
    FACT_ALL = 7,     // Those three
    FACT_WINDOWS = 8, // Only by running it there
} Fact;

// What a vendor's documentation says of its agent. Traits do not decide what the agent loads.
typedef enum {
    TRAIT_AUTONOMOUS = 1,
    TRAIT_FORK = 2, // Honours `context: fork`
    TRAIT_HOOKS = 4,
    TRAIT_NO_ALLOWED_TOOLS = 8,
} Trait;

// How an agent takes skills, if it has a folder for them at all.
typedef enum {
    SUPPORT_NATIVE,
    SUPPORT_COMPATIBLE, // Also as a rule file that is sent when it applies
    SUPPORT_ADAPTED,    // Only as plain conventions, which are always sent
} Support;

// How a skill would be written as a plain rule file. $name and $description are filled in.
typedef struct {
    const char *name, *path, *head;
} RuleFormat;

typedef struct Quirks Quirks;

typedef struct {
    const char *id, *name;
    const char *aliases;  // Other ids, space-separated
    const char *programs; // Its commands, space-separated
    const char *markers;  // Paths, written as for a Place, any of which shows that it is in use
    const char *evidence; // How its rules are known, for people
    const char *version;  // Of the program in which they were seen
    bool was_run;         // They were seen in the running program
    unsigned verified;    // A set of Fact

    bool is_core;           // Well known: one of those that the installer takes "all" to mean
    bool is_default_target; // The installer serves it when no agent shows a sign of use
    const char *docs;       // An address
    const char *keywords;   // That make an instruction specific to it; ';'-separated
    const char *limitation; // A sentence
    unsigned traits;        // A set of Trait
    Support support;
    RuleFormat rule_format;
    bool mentions_skills; // A person calls a skill with $name, not /name

    const char *adopts; // A shared project folder that is checked under this harness by default
    const char *not_in_home;  // Project paths that it skips when a climb reaches the home folder
    const char *root_markers; // A setting that replaces ".git" as the sign of a project root
    const Move *moves;
    const SettingsFile *settings; // Weakest first
    const Source *sources;
    const Switch *switches;
    const InstructionFile *instructions;
    const char *instruction_setting; // A setting whose text is sent like an instruction file
    const char *shell_switch;        // A setting that stops skills from running embedded commands
    const char *traces;              // The folders of its sessions, written as for a Place
    const Dialects *dialect;         // NULL if loadout writes no servers or subagents for it
    const ListingRules *listing;
    const ImportRules *imports; // NULL if it follows none
    const McpRules *mcp;
    const HookRules *hooks;         // NULL if it has none that loadout knows
    const SubagentRules *subagents; // Likewise
    Collision collision;
    bool home_is_project;      // A climb reads the home folder like any other
    bool reads_git_bash_paths; // On Windows it takes /c/a for C:/a
    bool hidden_yields;        // A hidden skill leaves its name to the next copy
    bool commands_are_skills;  // They compete for the same names
    bool sends_text_once;      // Instruction files with identical text
    const Quirks *quirks;
} Harness;

enum { MAX_HARNESSES = 128 };

extern const Harness HARNESSES[];
extern const size_t HARNESS_COUNT;

// By id or alias, in any case.
const Harness *harness_find(Str id);
Strs harness_ids(Arena *arena); // Sorted.
// Its skill folders as the table writes them, in the project or from "~".
Strs harness_skill_paths(Arena *arena, const Harness *harness, Level level);
