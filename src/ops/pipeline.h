// The steps that operations share. Each returns false once it has put an error in the result.
#pragma once

#include "ops/operation.h"
#include "resolve/resolve.h"

bool fail_with(Result *result, int exit_code, Str error);

// The real path of --root.
bool find_root(const Context *context, const Request *request, Result *result, Str *root);
// An empty id gives NULL.
bool find_harness(Arena *arena, Str id, Result *result, const Harness **harness);
// Sets result->loadout. `options` says only which optional work is wanted.
bool load_loadout(const Context *context, const Request *request, ResolveOptions options,
                  Result *result);
// Resolves, checks and applies the ledger: sets the result's loadout, ledger and report.
bool examine(const Context *context, const Request *request, Result *result);
// The same for what `lint` is given. The result's ledger is the first target's.
bool examine_targets(const Context *context, const Request *request, Strs paths, Result *result);
// One or the other, for a command that takes --lint.
bool examine_requested(const Context *context, const Request *request, Result *result);
// Leaves only the findings that --base does not have, and sets the result's `base`.
bool compare_with_base(const Context *context, const Request *request, Result *result);

Severity worst_severity(Findings findings);

// decisions.c

// Marks the acks that approve something as it is now, and so are not about its namesakes.
void match_approvals(const Loadout *loadout, const Ledger *ledger, Findings findings);
// Adds each finding to the report, as active, acked or hidden.
void apply_ledger(const Loadout *loadout, const Ledger *ledger, Findings findings, Report *report);
// Sets each active finding's `is_new`.
void mark_new(Result *result);
// Records that the first `shown` active findings have been seen, and forgets those that are gone.
void remember_shown(const Result *result, size_t shown);

// finding_ids.c

// Gives them their short ids, and puts them in report order.
void number_findings(Findings findings);
bool is_finding_id(Str ref);
void sort_for_report(Findings findings);
// Adds the findings that a REF stands for: a check id, or a prefix of one fingerprint.
bool select_findings(Arena *arena, Findings among, Str ref, Findings *selected, Result *result);
