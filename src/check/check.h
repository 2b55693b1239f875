// The check engine: (loadout, settings) to findings, with no I/O and no printing.
#pragma once

#include "check/finding.h"

// A request that a ledger wants routed, perhaps to one skill.
typedef struct {
    Str text, expected;
    Str file;
    size_t line;
} RoutingQuery;

typedef struct {
    size_t catalog_tokens_max, body_tokens_warn;
    double near_duplicate, description_overlap;
    size_t generic_min_distinct_tokens;
    double routing_margin;
    VEC(RoutingQuery) queries;
    Str project;    // Fingerprints hold project paths relative to this folder
    Str typed_root; // --root as given, which drskill's fingerprints hold instead
} CheckSettings;

#define DEFAULT_CHECK_SETTINGS ((CheckSettings){6000, 20000, 0.85, 0.6, 2, 0.1})

typedef VEC(const Check *) Checks;

Checks all_checks(Arena *arena);
const Check *check_find(Arena *arena, Str id);
Strs check_ids(Arena *arena);

// Findings with one fingerprint come back as one.
Findings run_checks(const Loadout *loadout, const CheckSettings *settings);
Findings merge_by_fingerprint(Arena *arena, Findings findings);
