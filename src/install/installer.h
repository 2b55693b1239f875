// One run of the installer on a project or the home folder. A function that takes an Installer
// returns false once it has put the reason for stopping in it.
#pragma once

#include "resolve/install_inventory.h"

// How many digits of a hash or a commit are shown.
enum { SHORT_HASH = 12 };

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
    Project *project;    // Its policy binds the home folder too
    InstallScope *scope; // Every write stays inside it
    ProjectFiles *files; // The scope's. A plan changes the lockfile here before it is written.
    Map clones;          // Those that are open, by address and ref
    Stop stop;
    Str error;
    Strs notices;
} Installer;

// Keeps the first reason, and returns false.
bool installer_stop(Installer *installer, Stop stop, Str reason);
#define installer_block(installer, ...) \
    installer_stop(installer, STOP_BLOCKED, fmt((installer)->arena, __VA_ARGS__))
#define installer_fail(installer, ...) \
    installer_stop(installer, STOP_FAILED, fmt((installer)->arena, __VA_ARGS__))
#define installer_deny(installer, ...) \
    installer_stop(installer, STOP_DENIED, fmt((installer)->arena, __VA_ARGS__))
#define installer_notice(installer, ...) \
    PUSH((installer)->arena, (installer)->notices, fmt((installer)->arena, __VA_ARGS__))
// True if there is no error; otherwise fails with "cannot <verb> <path>: <error>".
bool installer_check(Installer *installer, const char *verb, Str path, Error error);

bool installer_open(Installer *installer, const Context *context, Str typed_root, Level level);
// These stop at a file that cannot be used: the manifest, or also the lockfile.
bool installer_require_manifest(Installer *installer);
bool installer_require_records(Installer *installer);
// Stops at a path that leads out of the MCP workspace.
bool installer_require_reach(Installer *installer, Str path);
// Stops where links could lead the installer's own files astray, and inside a .git folder.
bool installer_require_writable(Installer *installer);

// A path from the command line, made absolute.
Str installer_typed_path(const Installer *installer, Str typed);
Str installer_shown_path(const Installer *installer, Str path);

// What every agent makes of the scope, with its one inventory.
const Loadout *installer_resolve(const Installer *installer);
const Inventory *installer_inventory(const Installer *installer);
