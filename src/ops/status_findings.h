// Which findings `status` is about, and which skill each belongs to.
#pragma once

#include "ops/status.h"

// Runs the checks, applies the ledger, sets the result's `report`, and notes each active finding in
// the result's skills, links or other findings.
void status_add_findings(StatusResult *result, const Loadout *loadout);
