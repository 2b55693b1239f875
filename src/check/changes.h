// What differs between two loadouts of one project, for `scan --base`.
#pragma once

#include "check/finding.h"

typedef enum { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_EDITED } ChangeKind;

// Tokens before and after.
typedef struct {
    size_t before, after;
} Delta;

typedef struct {
    ChangeKind kind;
    ItemKind item;
    Str name, path;
    Strs details; // What about it was edited
    Delta tokens; // At each start, for the agent that pays most
} Change;

typedef VEC(Change) Changes;

// Both were resolved `for_comparing`.
Changes find_changes(const Loadout *before, const Loadout *after);

typedef struct {
    Arena *arena;
    Map known, by_subject;
} EarlierFindings;

EarlierFindings earlier_findings(Arena *arena, Findings findings);
// Whether the fault was there before, or a worse form of it.
bool was_there_before(const EarlierFindings *earlier, const Finding *finding);
