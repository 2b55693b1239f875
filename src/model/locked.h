// What the lockfiles say, held against the skills that were found.
#pragma once

#include "model/asset.h"

typedef enum { LOCK_UNCHECKED, LOCK_MATCHES, LOCK_DIFFERS } LockMatch;

// An entry of skills-lock.json, once for each installed copy.
typedef struct {
    const struct ForeignEntry *entry;
    const Asset *skill; // NULL if it is missing
    LockMatch match;
} Locked;

// loadout.lock is part of an inventory: see resolve/install_inventory.h.
typedef VEC(const struct Inventory *) Inventories;
