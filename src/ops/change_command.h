// What `fix`, `undo`, `disable` and `enable` share. The operation works out steps, and
// propose_change() adds their effect on each agent. With --yes it makes the change at once;
// otherwise the front may ask the user, and then call commit_change().
#pragma once

#include "ops/change_effect.h"
#include "ops/operation.h"

#define CHANGE_OPTIONS                                          \
    OPTION("yes", yes, NULL, "Make the change without asking"), \
        OPTION("dry-run", dry_run, NULL, "Show the change, and write nothing"), JSON_OPTION
#define CHANGE_EXIT_CODES "0 done, nothing to do, or a dry run; 1 not done; 2 wrong usage"

typedef struct {
    Str text;               // A sentence with no full stop
    Edits edits;            // Worked out on the result of the steps before it; may be none
    const Finding *finding; // That it mends; may be NULL
} ChangeStep;

typedef VEC(ChangeStep) ChangeSteps;

typedef struct {
    const char *command; // For the history, as is
    Str summary;         // a short phrase: "3 findings"
    ChangeSteps steps;
    bool is_incomplete; // Some of what was asked for cannot be done, so the exit code is 1
    bool has_error;     // Some of it failed, so the exit code is 2
    bool is_final;      // `undo` does not take it back
    Strs cautions;      // Sentences that the user should read before agreeing
    Strs notes;         // Sentences for the end, such as what remains. With no steps, say why.
    // Both optional, for an operation that has resolved them already, with every agent in use.
    const Loadout *before, *after;
    // Optional, in place of a new transaction of the edits.
    Error (*commit)(const Context *context, void *state, Strs *notices);
    void *state;
} Proposal;

typedef enum {
    OUTCOME_NOTHING_TO_DO,
    OUTCOME_DRY_RUN,
    OUTCOME_UNCONFIRMED,
    OUTCOME_DECLINED,
    OUTCOME_FAILED,
    OUTCOME_APPLIED,
} ChangeOutcome;

typedef struct ChangeResult {
    Proposal proposal;
    Edits edits; // Of all steps
    Effects effects;
    ChangeOutcome outcome;
    bool was_shown; // The front has printed the steps and the diff already
} ChangeResult;

// Makes `result` a RESULT_CHANGE. It does nothing if that has an error already.
void propose_change(const Context *context, const Request *request, Proposal proposal,
                    Result *result);
// For OUTCOME_UNCONFIRMED.
void commit_change(Result *result);
// Once the change is made, or if there is none.
int proposal_exit_code(const Proposal *proposal);
// NULL if the result proposes none.
ChangeResult *result_change(const Result *result);
// For a diff: an edit that replaces a whole file, with what that holds now.
Edit edit_with_old_text(const Context *context, Edit edit);
