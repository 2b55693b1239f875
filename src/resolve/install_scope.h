// A project or the home folder as a place to install skills: its manifest and lockfile, which
// agents it is for, and where each of them takes a skill. Every list of agents here is of ids,
// sorted and without repeats.
#pragma once

#include "model/harness.h"
#include "project/project.h"

typedef struct {
    const Context *context;
    Level level;
    Str root; // The project
    Str base; // The project or the home folder
    const ProjectFiles *files;
    const SkillManifest *manifest;
    const Project *project;
    Strs named; // By [project] harnesses

    // Worked out on first use:
    bool has_detected, has_selected;
    Strs detected, selected;
    Map folders; // Each agent's real install folder, by id
} InstallScope;

InstallScope *scope_new(const Context *context, const Project *project, Level level);

// From ids, aliases, `all` and `detected`. The last two leave out what takes no skills here.
Strs scope_expand_harnesses(InstallScope *scope, Strs words);
// Those with any sign of use: a program on PATH, or a marker in the project or the home folder.
Strs scope_detected_harnesses(InstallScope *scope);
// What a skill is installed for: the agents that the ledger names, or else the detected ones, or
// else the commonest.
Strs scope_default_harnesses(InstallScope *scope);
// What should see every skill: the agents that the ledger names, or else those with a marker here.
Strs scope_selected_harnesses(InstallScope *scope);

bool scope_takes_skills(InstallScope *scope, Str harness);
// Where an agent gets the skill, with the links above it resolved. Empty if it has no such place.
Str scope_destination(InstallScope *scope, Str harness, Str name);
// The one copy that links lead to, where the source is not in the project.
Str scope_store(const InstallScope *scope, Str name);
// A path below .loadout.
Str scope_state_path(const InstallScope *scope, const char *below);
// Whether skills may be written to this real folder: it is inside, and neither git's nor ours.
bool scope_may_write_in(const InstallScope *scope, Str folder);
// The real folders, as a set, that hold skills for some agent or as the store.
Map scope_skill_folders(const InstallScope *scope);
// Whether a path, with its links followed, is inside the MCP workspace. True if there is none.
bool scope_may_reach(const InstallScope *scope, Str path);
// Relative to the project, or from "~", or absolute.
Str scope_shown_path(const InstallScope *scope, Str path);
// " --global" or " --root DIR", where a command needs it to mean this scope.
Str scope_option(const InstallScope *scope);

Strs ids_united(Arena *arena, Strs a, Strs b);
// Those of `a` that are in `b`.
Strs ids_shared(Arena *arena, Strs a, Strs b);
