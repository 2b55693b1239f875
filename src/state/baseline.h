// The commands that someone approved. The ledger decides whether they have changed since; a
// baseline only supplies the diff.
#pragma once

#include "state/ledger.h"

// Turns a note about unreviewed commands into a warning, if other commands were approved before.
void compare_with_approved(const Loadout *loadout, const Ledger *ledger, Finding *finding);
Error baseline_save(const Loadout *loadout, const Ledger *ledger, const Finding *finding,
                    bool for_machine);
