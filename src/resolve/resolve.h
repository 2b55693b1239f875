// Works out what each agent loads. This folder is the only code that knows agents' layouts.
#pragma once

#include "resolve/loadout.h"

typedef struct {
    Str root;               // A real path
    const Harness *harness; // Only this one, detected or not
    bool without_project, without_home;
    // Work that only some commands print:
    size_t count_bodies_over; // In bytes; a shorter body cannot have more tokens than that
    bool for_checks;          // Bundled files and lockfile hashes
    bool for_comparing;       // The digest of every bundled file
    bool for_listing;         // Suites
} ResolveOptions;

const Loadout *resolve(const Context *context, const ResolveOptions *options);

// The nearest folder at or above `folder` that holds ".git"; empty if there is none.
Str find_git_root(const Context *context, Str folder);
// The same for any of these names.
Str find_marked_folder(const Context *context, Str folder, Strs markers);
