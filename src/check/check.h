// The check engine: (loadout, settings) to findings, with no I/O and no printing.
#pragma once

#include "check/finding.h"
#include "project/project.h"

typedef VEC(const Check *) Checks;

Checks all_checks(Arena *arena);
const Check *check_find(Arena *arena, Str id);
Strs check_ids(Arena *arena);

// The first check that looks for this harm.
const Check *check_for_harm(Arena *arena, Harm harm);

// Some are only for `scan`, and some only for `lint`.
bool check_applies(const Check *check, const Loadout *loadout);

// Runs the checks of some families, and does no work for the others. FAMILY_SECURITY and
// FAMILY_LOCKFILE need a loadout that was resolved `for_checks`. Findings with one fingerprint come
// back as one.
Findings run_check_families(const Loadout *loadout, const ProjectSettings *settings,
                            CheckFamilies families);
// The same for exactly these checks.
Findings run_chosen_checks(const Loadout *loadout, const ProjectSettings *settings, Checks checks);
// What `scan` and `lint` run: every family, less the checks that are `view_only`.
Findings run_checks(const Loadout *loadout, const ProjectSettings *settings);
Findings merge_by_fingerprint(Arena *arena, Findings findings);
