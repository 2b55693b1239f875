// What the files of lint's resolver share. survey.c finds the targets, dialect.c and manifests.c
// read what each is, and parts.c resolves each into a Loadout. set_up.c and loose.c do both for the
// files that are no part of a skill or a plugin.
#pragma once

#include "base/walk.h"
#include "resolve/authored.h"
#include "resolve/resolver.h"

#define CLAUDE_MANIFEST ".claude-plugin/plugin.json"
#define CLAUDE_MARKETPLACE ".claude-plugin/marketplace.json"

// A path of the agent table, as a pattern for the end of a file's path.
typedef struct {
    Str pattern;
    const Harness *harness;
    bool is_near_miss;
} KnownPlace;

struct Survey {
    Arena *arena;
    const Overlay *overlay;
    Disk disk;
    ResolveOptions options;
    Targets targets;
    Map by_key;              // Target, by kind and path
    Map projects;            // Project, by its target's path
    Map manifests;           // Manifest, by path
    Map entries;             // The marketplace entry, as a Setting, by the folder that it names
    Map searched_upward;     // Folders at and above which every marketplace has been read
    Map claimed;             // The real paths of files that some target checks
    Map work_trees;          // WorkTree, by its root
    VEC(KnownPlace) places;  // Made on first use
    VEC(Problem) problems;   // Met on the way to targets
    bool reads_every_vendor; // A plugin is read as each of its agents would, and not only linted
};

// The finding of targets for one path that was typed.
typedef struct {
    Survey *survey;
    Str named_path, named_folder;
    bool is_unchosen; // The path is only one of many, such as a commit's, so its name proves little
    bool takes_files; // Those of set_up.c and loose.c,
    bool wants_only_files; // and nothing else, since the folder is one plugin
    bool met_ignored;
    size_t found, found_loose;
    Str near_miss; // A skill.md
} Search;

// survey.c

Target *add_target(Search *search, TargetKind kind, Str path, Str folder);
bool folder_has(const Search *search, Str folder, const char *path);
// Whether a climb ends there.
bool is_last_upward(const Search *search, Str folder);
// Adds all that is at or below a real folder, even if that is itself one skill or plugin.
void survey_search(Survey *survey, Str folder);

// set_up.c

// Only `lint` takes them, and what a skill's folder holds is the skill's own.
bool takes_files_in(const Search *search, Str folder);
// Each adds the file to a set-up, or else as a loose one, if it is either.
void add_named_file(Search *search, Str path);
void add_found_file(Search *search, WalkEntry file);
// What `scan --no-home` would resolve in the target's folder, less what other targets stand for.
Loadout *resolve_set_up(Survey *survey, Target *target, const Project *project);

// loose.c

// By `type`, or else by the file's name and folder. If nobody chose the file, its text must agree.
void add_loose_target(Search *search, Str path, TargetType type, bool is_chosen);
void add_loose_file(Resolver *r, ItemKind kind, Str path);

// dialect.c

// By the file's place and name alone. With no `harness`, they say nothing.
Dialect dialect_by_path(Str path);
Dialect dialect_by_content(Survey *survey, Str path);
Dialect any_agents_dialect(bool is_plugins);
bool holds_servers(Survey *survey, Str path);

// manifests.c

// The folders inside it that a marketplace's entries name, which are noted in `entries` too.
Strs listed_plugins(Survey *survey, Str folder);
// Other vendors' plugin.json or marketplace.json files that belong to a folder.
Strs foreign_manifests(Survey *survey, const Folder *folder, const char *name);
// ".claude-plugin", ".codex-plugin" and the like.
bool is_vendor_folder(Str name);
// The folder that a manifest is about, which is above any dot folder that holds it.
Str manifest_root(Str path);
void read_manifests(Survey *survey, Target *target);
// Lists an Agent Plugins plugin's folder. What cannot be listed is a problem of `loadout`.
void list_plugin_files(Survey *survey, Target *target, Loadout *loadout);

// offered.c

// The agent that a plugin's manifest is for; NULL for Claude Code, which `lint` reads anyway.
const Harness *manifest_harness(const Manifest *manifest);
// Adds the commands, subagents, hooks and servers that this agent takes from the plugin. Under
// `lint`, its servers have a target of their own.
void add_vendor_components(Resolver *r, const Target *target, const Manifest *manifest);
// The SKILL.md files that a manifest points to.
Strs declared_skill_files(Survey *survey, const Manifest *manifest);
