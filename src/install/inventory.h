// The skills that are on disk in a site: every copy with its hash, and who reaches it.
#pragma once

#include "install/site.h"
#include "model/loadout.h"

// One real folder, however many paths lead to it.
typedef struct {
    Str name;
    Str folder;
    const Asset *skill; // As the resolver read it; NULL for a source that no harness sees
    Strs readers;       // The harnesses that take it up, even if it then loses its name
    Tree tree;          // Digests only
} Copy;

typedef VEC(Copy *) Copies;

// Everything under one name.
typedef struct {
    Str name;
    Copies copies; // In path order
    Strs reached_by;
} Holding;

typedef struct {
    const Loadout *loadout;
    Map holdings; // In name order
} Inventory;

// What every harness makes of the site, without the home folder unless that is the site.
Inventory take_inventory(Site *site);

bool copies_differ(const Holding *holding);
// NULL if none has that tree hash.
const Copy *copy_with_hash(const Holding *holding, Str hash);
// "PATH (hash), PATH (hash)"
Str describe_copies(const Site *site, const Holding *holding);
// The lock's harnesses, or else the manifest's, or else those of `selected` that reach it.
Strs recorded_harnesses(Site *site, const Holding *holding, Strs selected);
