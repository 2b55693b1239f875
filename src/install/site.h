// The place that the installer works on: a project, or the home folder. A function that takes one
// returns false once it has put the reason in it.
#pragma once

#include "base/context.h"
#include "model/harness.h"
#include "project/project.h"

typedef enum {
    STOP_NONE,
    STOP_BLOCKED, // By a gate, a conflict or drift
    STOP_FAILED,
    STOP_DENIED, // The request itself is wrong or not allowed, and leaves no trace
} Stop;

typedef struct {
    const Context *context;
    Arena *arena;
    const Overlay *disk; // Behind the boundary, under `loadout mcp`
    Level level;
    const Project *project;
    ProjectFiles files; // The project's or the home folder's, read again under the lock
    Str root;           // The project, whose policy binds the home folder too
    Str base;           // The project or the home folder. Every write stays inside it.
    Str state;          // Its .loadout
    Str manifest_file, lock_file;
    SkillManifest manifest;
    Lockfile lock;
    const Strs *detected; // Once they have been looked for
    Map clones;           // Those that are open, by address and ref
    Stop stop;
    Str error;
    Strs notices;
} Site;

// Keeps the first reason, and returns false.
bool site_stop(Site *site, Stop stop, Str reason);
#define site_block(site, ...) site_stop(site, STOP_BLOCKED, fmt((site)->arena, __VA_ARGS__))
#define site_fail(site, ...) site_stop(site, STOP_FAILED, fmt((site)->arena, __VA_ARGS__))
#define site_deny(site, ...) site_stop(site, STOP_DENIED, fmt((site)->arena, __VA_ARGS__))
#define site_notice(site, ...) PUSH((site)->arena, (site)->notices, fmt((site)->arena, __VA_ARGS__))
// True if there is no error; otherwise fails with "cannot <verb> <path>: <error>".
bool site_check(Site *site, const char *verb, Str path, Error error);

bool site_open(const Context *context, Str typed_root, bool is_global, Site *site);
bool site_read_manifest(Site *site);
bool site_read_lock(Site *site);

// A path from the command line, made absolute.
Str site_typed_path(const Site *site, Str typed);
// Whether a path, with its links followed, is inside the MCP workspace. True if there is none.
bool site_may_reach(const Site *site, Str path);
// The same, as a reason to stop.
bool site_require_reach(Site *site, Str path);
// Relative to the project, or from "~", or absolute.
Str site_shown(const Site *site, Str path);
// " --global" where a command needs it to mean this site.
const char *site_option(const Site *site);

Str site_state_path(const Site *site, const char *below);
Str site_store(const Site *site, Str name);
// Where a harness gets the skill, with the links above it resolved. Empty if it has no such place.
Str site_destination(const Site *site, Str harness, Str name);
// Whether skills may be written to this real folder: it is inside the site, and not git's.
bool site_may_write_in(const Site *site, Str folder);
// The real folders, as a set, in which the installer may replace a skill.
Map site_skill_folders(const Site *site);
