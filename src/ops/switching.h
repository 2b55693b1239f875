// Turning things off or on, with each change tried on the overlay first.
#pragma once

#include "ops/change_effect.h"
#include "resolve/switches.h"

typedef struct {
    Switchable subject;
    Ways ways;
    size_t tried; // The index of the way that works; `ways.len` if none does
    Str obstacle; // A clause: why the first way failed, or the last if all did
} Attempt;

typedef VEC(Attempt *) Attempts;

static inline bool attempt_works(const Attempt *attempt)
{
    return attempt->tried < attempt->ways.len;
}

typedef struct {
    const Loadout *before, *after;
    const Harness *also; // As in ResolveOptions
    bool turns_on;
    bool takes_namesakes; // A copy of the same name that comes to light is turned off too
    unsigned scope;       // A SwitchScope, or ANY_SCOPE
    Attempts attempts;
    Edits edits;   // One for each file
    Map resolvers; // By harness id
} SwitchPlan;

// `loadout` is of the disk, and has every agent in use.
SwitchPlan switch_plan_new(const Loadout *loadout, bool turns_on, unsigned scope);
Ways switch_plan_ways(SwitchPlan *plan, Switchable subject);
Attempt *switch_plan_add(SwitchPlan *plan, Switchable subject);
// Finds a way that works for as many as it can, and sets `edits` and `after`.
void switch_plan_settle(SwitchPlan *plan);

// The faults in these edits' files that `before` does not have.
Faults new_faults(const Loadout *before, const Loadout *after, Edits edits);
// " Turning them off frees …", from the bills before and after; empty if nothing changes.
Str describe_savings(Arena *arena, Effects effects);
