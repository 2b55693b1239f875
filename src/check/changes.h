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
    bool is_plugin; // Then it is no item
    Str name, path;
    Strs details; // What about it was edited
    Delta tokens; // At each start, for the agent that pays most
} Change;

typedef VEC(Change) Changes;

static inline const char *change_noun(const Change *change)
{
    return change->is_plugin ? "plugin" : item_kind_name(change->item);
}

// Both were resolved `for_comparing`.
Changes find_changes(const Loadout *before, const Loadout *after);

typedef struct {
    Arena *arena;
    Map known, by_subject;
} EarlierFindings;

EarlierFindings earlier_findings(Arena *arena, Findings findings);
// Whether the fault was there before, or a worse form of it.
bool was_there_before(const EarlierFindings *earlier, const Finding *finding);
