// What `audit` returns.
#pragma once

#include "ops/result.h"
#include "usage/usage.h"

typedef struct AuditResult {
    const Loadout *loadout;
    Traces traces;
    Ranking ranking;     // For RESULT_AUDIT
    UnusedReport unused; // For RESULT_UNUSED
    Str name;            // The one skill or tool that was asked about; empty for all
    Str project;         // Empty for all projects
    Strs near_names;     // If `name` has no use
    size_t elsewhere;    // Uses that are left out only because they were in other projects
} AuditResult;
