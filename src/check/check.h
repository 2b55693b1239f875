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
    const struct Measurements *measured; // What a view has gathered for its checks; NULL in `scan`
} CheckSettings;

#define DEFAULT_CHECK_SETTINGS                         \
    ((CheckSettings){.catalog_tokens_max = 6000,       \
                     .body_tokens_warn = 20000,        \
                     .near_duplicate = 0.85,           \
                     .description_overlap = 0.6,       \
                     .generic_min_distinct_tokens = 2, \
                     .routing_margin = 0.1})

typedef VEC(const Check *) Checks;

Checks all_checks(Arena *arena);
const Check *check_find(Arena *arena, Str id);
Strs check_ids(Arena *arena);

// The first check that looks for this harm.
const Check *check_for_harm(Arena *arena, Harm harm);

// Runs the checks of some families, and does no work for the others. FAMILY_SECURITY and
// FAMILY_LOCKFILE need a loadout that was resolved `for_checks`. Findings with one fingerprint come
// back as one.
Findings run_check_families(const Loadout *loadout, const CheckSettings *settings,
                            CheckFamilies families);
// The same for exactly these checks.
Findings run_chosen_checks(const Loadout *loadout, const CheckSettings *settings, Checks checks);
// What `scan` and `lint` run: every family, less the checks that are `view_only`.
Findings run_checks(const Loadout *loadout, const CheckSettings *settings);
Findings merge_by_fingerprint(Arena *arena, Findings findings);
