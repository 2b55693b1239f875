// Which acks silence which findings.
#pragma once

#include "check/check.h"

typedef struct {
    const Loadout *loadout;
    Map by_fingerprint, by_check; // Lists of the ledger's acks
} Coverage;

Coverage coverage_new(const Loadout *loadout);
// Whether an ack that has not expired covers the finding. Marks every ack that matches it.
bool is_covered(const Coverage *coverage, const Finding *finding);
bool has_expired(const Context *context, const Ack *ack);
