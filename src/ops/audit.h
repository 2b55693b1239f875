// What `audit` returns.
#pragma once

#include "ops/change_effect.h"
#include "ops/operation.h"
#include "usage/usage.h"

typedef struct AuditResult {
    const Loadout *loadout;
    Traces traces;
    Ranking ranking;      // For RESULT_AUDIT
    Ranking subagents;    // Likewise. These calls are not among those of `ranking`.
    PluginUsages plugins; // Likewise
    UnusedReport unused;  // For RESULT_UNUSED
    Effects savings;      // Of turning that off
    Str name;             // The one skill or tool that was asked about; empty for all
    Str project;          // Empty for all projects
    Strs near_names;      // If `name` has no use
    size_t elsewhere;     // Uses that are left out only because they were in other projects
} AuditResult;

// All of `audit` but the fixes and savings of what is unused. NULL once the result has an error.
AuditResult *audit_traces(const Context *context, const Request *request, Result *result);

// unused.c

void add_unused_fixes(AuditResult *audit);
Str describe_gap(Arena *arena, TraceGap gap);
Str describe_no_verdict(Arena *arena, NoVerdict no_verdict);
