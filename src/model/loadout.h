// The resolver's result: everything each agent loads or passes over. Checks and reports read it
// and never change it.
#pragma once

#include "base/context.h"
#include "model/asset.h"
#include "model/locked.h"
#include "model/paths.h"
#include "model/snapshot.h"
#include "model/target.h"

typedef struct Agent Agent;
typedef struct Project Project;

typedef struct {
    Str id;   // As the agent's settings name it
    Str name; // As it prefixes skills
    Str folder;
    Level level;
    Status status;
    Fix off;          // How to turn it off
    bool is_authored; // It lives among the user's own skills, not in a store
} Plugin;

typedef struct {
    Str command, url;
    Strs args;
    Members env, headers;
    bool is_remote;
    Str config_hash;
} ServerDefinition;

static inline const char *server_transport(const ServerDefinition *server)
{
    return server->is_remote ? "http" : "stdio";
}

typedef struct {
    const Config *config; // Of its file; NULL if the entry is written in a manifest
    const Value *entry;   // In this file alone
    ServerDefinition written;
    const Value *merged; // With the weaker entries that the agent merges in
    ServerDefinition effective;
    bool is_merged;
    bool is_portable; // In an Agent Plugins mcp.json, which has checks of its own
    bool file_in_project;
    bool command_missing;
    const Member *useless_switch;
    size_t replaced_at; // The line of the repeated key that discards it

    const Snapshot *snapshot;
    Tools offered; // Those of its tools that the entry lets through
    size_t deferred_tokens;
    Str failure, last_words; // Of this run's attempt to ask it; the second is from its stderr
    bool needs_sign_in;      // That is why the attempt failed
} Server;

// The agent lists a skill with other text or keys than its author wrote.
typedef struct {
    Str cause; // Empty if it does not
    size_t line;
    bool guard_lost;
    Fix fix;
} Misreading;

// How much of a skill's description the model gets at start.
typedef enum {
    SENT_WHOLE,
    SENT_CAPPED,  // Cut to the agent's limit on one description
    SENT_NO_TEXT, // The agent sends no descriptions
    SENT_CUT,     // This and the rest, because the list is over its budget
    SENT_NAME_ONLY,
    SENT_NOTHING,
} Sending;

static inline bool sending_is_over_budget(Sending sending)
{
    return sending == SENT_CUT || sending == SENT_NAME_ONLY || sending == SENT_NOTHING;
}

// Text of an instruction file that does not reach the model.
typedef struct {
    size_t line;
    Str what, subject; // A clause, and what identifies the loss without counts
    bool is_missing_import;
    Fix fix;
} Loss;

// The terms on which one agent lists its skills here.
typedef struct {
    size_t window; // In tokens, as assumed; 0 if it has no bearing
    size_t budget, needed;
    size_t reserved; // Of the budget, by skills that are built in
    size_t cap;
    double fraction; // Of the window, that `budget` stands for
    bool omits_descriptions;
    const Value *usage; // By name; those with a record are served first
    Strs roots;         // As numbered for $short; none if paths are sent in full
} ListingTerms;

// What only a skill, a command or a subagent has.
typedef struct {
    const Source *source;
    Str root;          // The search folder it was found in
    Str listed_root;   // The folder that $short starts from
    Strs other_paths;  // To the same file
    size_t link_count; // How many of all its paths go through a link
    Str declared_name; // Its name key as this agent reads it, where the path gives the name
    Str alias;         // A second name, listed beside the first
    Sending sending;
    Str sent_description;
    Misreading misreading;
    bool manual;      // Only a person can call it
    bool speculative; // A loose file, which counts only if it turns out to have a description
    bool is_system;   // The agent ships it: it really lies in the agent's own folder for those
} SkillFields;

// What only an instruction file has.
typedef struct {
    VEC(Loss) losses;
    bool is_import;
    bool is_path_scoped; // It is sent only once it applies, as a rule for some paths is
} InstructionFields;

// One thing as one agent sees it. The fields of the other kinds are zero.
struct Item {
    ItemKind kind;
    const Agent *agent;
    Str name;        // As listed; a hook's event
    Str description; // As listed; a hook's command
    Str path;        // As reached; for a server or a hook, its config file
    size_t line;
    Level level;
    const Plugin *plugin;
    Status status;
    const Item *winner; // Takes its name, or will once the folder is trusted
    Str lost_by;        // The rule by which it does
    size_t tokens;      // Of a skill's name and whole description; of anything else, as sent
    Asset *asset;       // NULL for what is written in a settings file

    SkillFields skill;
    InstructionFields instruction;
    Server *server;
};

// Where a new skill would go. Empty if the agent has no such folder.
typedef struct {
    Str path, real_path;
} SkillFolder;

struct Agent {
    const Harness *harness;
    Loadout *loadout;
    size_t index; // In its agents
    bool detected;
    bool shell_is_off; // Its settings stop skills from running embedded commands
    Items skills;      // And commands, best claim first
    Items subagents, servers, instructions, hooks;
    VEC(Plugin *) plugins;
    ListingTerms listing;
    SkillFolder skill_folders[2]; // The user's, and the project's
};

typedef VEC(Agent *) Agents;

typedef enum { PROBLEM_BROKEN_LINK, PROBLEM_UNREADABLE, PROBLEM_MCP_CONFIG } ProblemKind;

// A file that could not be used.
typedef struct {
    ProblemKind kind;
    const Agent *agent; // May be NULL
    Str path;
    Error error;
    const Plugin *plugin;
} Problem;

// A skill in .agents/skills or ~/.agents/skills, the folders that agents are meant to share.
typedef struct {
    Str folder;
    Level level;
    const Asset *skill;
} SharedSkill;

struct Loadout {
    const Context *context;
    const Project *project;
    Str root;     // Where the agent is started
    Str git_root; // Empty outside a repository
    bool without_project, without_home;
    Agents agents; // In table order
    Assets assets; // In discovery order
    Assets skills; // Those that are skills in use, or would be but for a fault or a rival
    Assets tools;  // Of the servers in use that have a snapshot
    VEC(SharedSkill) shared;
    VEC(Problem) problems;
    Str lockfile;
    VEC(Locked) locked;
    Inventories inventories; // The project's and the home folder's, where there is one

    bool is_catalog;      // It is a folder of skills that `catalog` was given
    bool is_authored;     // It is what `lint` was given, and `root` is the current folder
    const Target *target; // Of one part
    VEC(Loadout *) parts; // Of the whole
    Assets neighbours;    // Skills beside those that are linted alone
};

bool agent_is_empty(const Agent *agent);
// Its skills, commands, subagents, servers, instruction files and hooks.
Items agent_items(Arena *arena, const Agent *agent);
SkillFolder agent_skill_folder(const Agent *agent, Level level);
// How to put the skill in `folder` within the agent's reach.
Fix agent_link_fix(const Loadout *loadout, const Agent *agent, Str folder, Level level);

// For a skill that loadout.lock owns, and that `sync` would otherwise bring back.
Fix uninstall_fix(const Loadout *loadout, const Asset *skill);

// How to stop this agent alone from loading a skill or a server, or else the plugin that brings it.
Fix item_off_fix(const Item *item);

// In a store, where an edit would be lost at the next update. False for NULL.
bool plugin_is_stored(const Plugin *plugin);
Fix plugin_update_fix(Arena *arena, const Plugin *plugin);

// See state_is_active().
bool item_is_active(const Item *item);
// Active, and keeps its name once the folder is trusted.
bool item_is_effective(const Item *item);
// Anything but a near miss, a stale copy or part of a plugin that is off.
bool item_is_installed(const Item *item);

// Whether it was read, and some agent has it installed: as that kind of thing, or as any.
bool asset_has_kind(const Asset *asset, ItemKind kind);
bool asset_is_installed(const Asset *asset);
bool asset_is_skill_md(const Asset *asset);
// The plugin whose store holds the file, unless an agent also reaches it by a plain path.
const Plugin *asset_plugin(const Asset *asset);
bool asset_is_system(const Asset *asset);
// An instruction file that no agent sends at start, though one does once it applies.
bool asset_is_path_scoped(const Asset *asset);
bool asset_in_project(const Asset *asset);
