// Works out what each agent loads. This folder is the only code that knows agents' layouts.
#pragma once

#include "resolve/loadout.h"

typedef struct {
    Str root;               // A real path
    const Harness *harness; // Only this one, detected or not
    bool without_project, without_home;
    // Work that only some commands print:
    size_t count_bodies_over; // A body of no more tokens than this is left at 0
    bool for_checks;          // Bundled files and lockfile hashes
    bool for_comparing;       // The digest of every bundled file
    bool for_listing;         // Suites
    bool every_harness;       // What each would load, detected or not
} ResolveOptions;

const Loadout *resolve(const Context *context, const ResolveOptions *options);

// The real folders that exist of those in which the agent keeps its sessions.
Strs trace_folders(const Context *context, Str root, const Harness *harness);

// The nearest folder at or above `folder` that holds ".git"; empty if there is none.
Str find_git_root(const Context *context, Str folder);
