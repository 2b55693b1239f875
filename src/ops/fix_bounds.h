// The files that `fix` leaves alone.
#pragma once

#include "check/finding.h"

// Gives an `obstacle` to each fix that would touch one, and takes its `is_certain` away.
void bound_fixes(const Loadout *loadout, Findings findings);
