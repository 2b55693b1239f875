// Which of a finding's fixes loadout can apply itself.
#pragma once

#include "check/finding.h"

// Those with edits and no obstacle, in the order in which `fix --choice` counts them.
Fixes offered_fixes(Arena *arena, const Finding *finding);
// Whether `fix` tries it unasked.
bool finding_is_fixable(const Finding *finding);
