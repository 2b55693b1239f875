// What some edits do to each agent: the project is resolved again with the edits laid over the
// disk, and the two loadouts are compared.
#pragma once

#include "check/changes.h"
#include "resolve/resolve.h"

typedef struct {
    const Harness *harness;
    Delta tokens, trusted_tokens; // At each start: as things are, and once the folder is trusted
    bool could_start, can_start;
    Items gained, lost;    // Of every kind. What is lost is an item of the old loadout.
    Items offered, hidden; // They stay loaded, and the model now sees them, or no longer does
    Items described, undescribed; // The listing's budget now has room for their text, or has not
} Effect;

typedef VEC(Effect) Effects;

// The same project and scope as `loadout`, which must be of the disk itself, after the edits.
// `options` says only which optional work is wanted, and perhaps for which agent alone.
const Loadout *resolve_edited(const Loadout *loadout, Edits edits, ResolveOptions options);

// One for each agent of either loadout, and for `also` unless that is NULL.
Effects find_effects(const Loadout *before, const Loadout *after, const Harness *also);
bool effect_is_none(const Effect *effect);
