// What the files of lint's resolver share. survey.c finds the targets, dialect.c and manifests.c
// read what each is, and parts.c resolves each into a Loadout.
#pragma once

#include "base/walk.h"
#include "resolve/authored.h"
#include "resolve/resolver.h"

#define CLAUDE_MANIFEST ".claude-plugin/plugin.json"
#define CLAUDE_MARKETPLACE ".claude-plugin/marketplace.json"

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
    VEC(Problem) problems;   // Met on the way to targets
    bool reads_every_vendor; // A plugin is read as each of its agents would, and not only linted
};

// survey.c

// Adds all that is at or below a real folder, even if that is itself one skill or plugin.
void survey_search(Survey *survey, Str folder);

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
// Adds the commands, subagents, hooks and servers that this agent takes from the plugin.
void add_vendor_components(Resolver *r, const Target *target, const Manifest *manifest);
// The SKILL.md files that a manifest points to.
Strs declared_skill_files(Survey *survey, const Manifest *manifest);
