// The resolver's result: everything each agent loads or passes over. Checks and reports read it
// and never change it.
#pragma once

#include "base/context.h"
#include "model/asset.h"
#include "model/fault.h"
#include "model/instruction.h"
#include "model/leak.h"
#include "model/locked.h"
#include "model/paths.h"
#include "model/server.h"
#include "model/skill.h"
#include "model/target.h"

typedef struct Grant Grant;
typedef VEC(Grant *) Grants;
typedef struct Hook Hook;
typedef struct Subagent Subagent;
typedef struct Project Project;

struct Plugin {
    Str id;   // As the agent's settings name it
    Str name; // As it prefixes skills
    Str folder;
    Level level;
    Status status;
    Fix off;          // How to turn it off
    bool is_authored; // It lives among the user's own skills, not in a store
};

// One thing as one agent sees it. The fields of the other kinds are zero.
struct Item {
    ItemKind kind;
    const Agent *agent;
    Str name;        // As listed; a hook's event
    Str description; // As listed; a hook's command
    Str path;        // As reached; for a server or a hook, its config file
    size_t line;
    Level level;
    Str nested_in; // The folder below the starting one that it belongs to; empty for any other
    const Plugin *plugin;
    Status status;
    const Item *winner; // Takes its name, or will once the folder is trusted
    Str lost_by;        // The rule by which it does
    size_t tokens;      // Of a skill's name and whole description; of anything else, as sent
    Asset *asset;       // NULL for what is written in a settings file

    SkillFields skill;
    InstructionFields instruction;
    Server *server;
    Hook *hook;
    Subagent *subagent;
    const Config *config; // Of a settings file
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
    Items settings; // Weakest first
    Faults faults;
    VEC(Plugin *) plugins;
    ListingTerms listing;
    struct {
        size_t skills, other;
    } file_tree_tokens; // Of the set-up's lines in the tree of the project's files, if it sends one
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
    Str focus;     // If set, only the findings about this real path are wanted, and others may be
                   // missing
    Agents agents; // In table order
    Assets assets; // In discovery order
    Assets skills; // Those that are skills in use, or would be but for a fault or a rival
    Assets tools;  // Of the servers in use that have a snapshot
    Grants grants; // Of the project and of plugins
    Grants own_grants; // The commands in the user's own settings, which need no approval
    VEC(SharedSkill) shared;
    VEC(Problem) problems;
    Leaks leaks;
    Str lockfile;
    VEC(Locked) locked;
    Inventories inventories; // The project's and the home folder's, where there is one

    bool is_catalog;      // It is a folder of skills that `catalog` was given
    bool is_authored;     // It is what `lint` was given, and `root` is the current folder
    bool is_linted;       // For `lint` itself; the installer also resolves what authors publish
    const Target *target; // Of one part
    VEC(Loadout *) parts; // Of the whole
    Assets neighbours;    // Skills beside those that are linted alone
};

// The fault that keeps it from starting, or NULL. Its items are as they would be without that
// fault.
const Fault *agent_start_fault(const Agent *agent);
bool agent_is_empty(const Agent *agent);
// Its items of every kind.
Items agent_items(Arena *arena, const Agent *agent);
SkillFolder agent_skill_folder(const Agent *agent, Level level);
// How to put the skill in `folder` within the agent's reach.
Fix agent_link_fix(const Loadout *loadout, const Agent *agent, Str folder, Level level);

// For a skill that loadout.lock owns, and that `sync` would otherwise bring back.
Fix uninstall_fix(const Loadout *loadout, const Asset *skill);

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
// It is the file in focus, or its folder holds that. With no focus, every asset is.
bool asset_is_in_focus(const Loadout *loadout, const Asset *asset);
bool asset_in_project(const Asset *asset);
