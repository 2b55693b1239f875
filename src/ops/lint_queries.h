// The [[queries]] of an author's ledger, put to what the repository publishes.
#pragma once

#include "ops/report.h"

// For those of the part's project whose `with`, or else whose ledger, is within one of these real
// paths. False after an error.
bool add_query_findings(const Loadout *part, Strs linted, Report *report, Result *result);
