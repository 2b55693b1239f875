// The inventory, judged: what `status` and the MCP tool `loadout_diagnose` both report.
#pragma once

#include "install/document.h"
#include "install/inventory.h"

// One name that the disk, the manifest or the lockfile knows.
typedef struct {
    Holding holding; // With no copies if it is not on disk
    const Declared *declared;
    const LockEntry *locked;
    Strs desired, missing, doubled; // Harnesses; the last read two copies
    Strs spec_errors;
    const Copy *invalid_copy;
    Str version;
} Known;

typedef struct {
    Strs selected;
    VEC(Known) skills; // In name order
    Strs findings, broken_links;
    const Value *duplicates;
} Diagnosis;

Diagnosis diagnose(Site *site);
