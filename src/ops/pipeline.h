// The steps that operations share. Each returns false once it has put an error in the result.
#pragma once

#include "ops/operation.h"
#include "resolve/resolve.h"

bool fail_with(Result *result, int exit_code, Str error);

// The real path of --root.
bool find_root(const Context *context, const Request *request, Result *result, Str *root);
// Sets result->loadout. `options` says only which optional work is wanted.
bool load_loadout(const Context *context, const Request *request, ResolveOptions options,
                  Result *result);
// Resolves, checks and applies the ledger: sets the result's loadout, ledger and report.
bool examine(const Context *context, const Request *request, Result *result);
// Sets each active finding's `is_new`.
void mark_new(Result *result);
// Records that the first `shown` active findings have been seen, and forgets those that are gone.
void remember_shown(const Result *result, size_t shown);

bool is_finding_id(Str ref);
void sort_for_report(Findings findings);
// Adds the findings that a REF stands for: a check id, or a prefix of one fingerprint.
bool select_findings(Arena *arena, Findings among, Str ref, Findings *selected, Result *result);
