// Judging a batch of fixes by what the project would be like after them.
#pragma once

#include "ops/change_effect.h"
#include "ops/fix_batch.h"
#include "ops/report.h"

// The project after some edits.
typedef struct {
    const Report *report;
    const Loadout *everyone; // The report's, unless that is about one agent
} TrialState;

typedef struct {
    TrialState before, after;
} StatePair;

typedef VEC(StatePair) StatePairs;

typedef enum {
    TRIAL_PASSED,
    TRIAL_REFUSED, // Some attempts now have a `refusal`
    TRIAL_UNCLEAR, // Something is wrong, and it takes a smaller batch to tell whose fault it is
} TrialVerdict;

TrialState trial_state(TrialState disk, Edits edits);
// The two themselves, and under `lint` also those of their parts in which agents start or run
// things.
StatePairs comparable_states(TrialState before, TrialState after);
TrialVerdict judge_batch(const Batch *batch, TrialState before, TrialState after);
// Gives a `refusal` to each attempt whose finding, or one of whose debts, is left. False if none
// has.
bool refuse_unpaid(Attempts attempts, TrialState state);
// Sentences on the commands and grants that take effect, and the decisions that lapse.
Strs trial_cautions(Attempts passed, TrialState before, TrialState after);

// What it says and where. Unlike a fingerprint, this outlasts an edit elsewhere in its file.
Str finding_key(Arena *arena, const Finding *finding);
// Finding, by fingerprint and by that key.
Map index_findings(Arena *arena, Findings findings);
// NULL if it has no such one.
const Finding *indexed_finding(Arena *arena, const Map *known, const Finding *finding);
// A warning or an error that names a harm.
bool is_security_finding(const Finding *finding);
