// Fixes that were all worked out on one state of the files, put in an order in which they can be
// made one after another.
#pragma once

#include "check/finding.h"

typedef struct {
    const Finding *finding;
    Str text;
    Edits edits;
    Str key; // The same in each round, for as long as the same thing is wrong in the same way
    bool is_asked_for; // By a REF
    Str refusal;       // Why the trial turned it down
    Findings debts;    // Graver findings that it uncovers, and that later rounds must mend
} Attempt;

typedef VEC(Attempt *) Attempts;

// Adds the edits of one fix. False if they clash with those that it has.
bool attempt_add(Arena *arena, Attempt *attempt, Edits edits);

// A zeroed one is empty.
typedef struct {
    Attempts attempts;
    Map files; // What has been done at each path,
    Map above; // and the folders that hold those
} Batch;

// Shifts the attempt's splices past those that the batch has. False if it has to wait for the next
// round, since it meets another. One that repeats another is added with no edits.
bool batch_add(const Context *context, Batch *batch, Attempt *attempt);
// Those that touch this path, or a folder above it. NULL if none does.
const Attempts *batch_attempts_at(const Batch *batch, Str path);
