// The grants that someone approved. The stored list counts only if its fingerprint is in the
// ledger, so an edit to the cache approves nothing.
#pragma once

#include "check/approvals.h"
#include "state/cache.h"

// Lets the finding pass if its grants lie within the approved ones, and makes it a warning with a
// diff if they are wider.
void compare_with_approved_grants(const Loadout *loadout, Finding *finding);
// Whether its grants only restrict, and none that was approved is gone.
bool asks_for_nothing(const Finding *finding);
Value *stored_grants(Arena *arena, Grants grants);
