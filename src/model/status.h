// What became of something that an agent met, why, and what would change that.
#pragma once

#include "model/fix.h"

typedef enum {
    ITEM_SKILL,
    ITEM_COMMAND,
    ITEM_SUBAGENT,
    ITEM_SERVER,
    ITEM_INSTRUCTION,
    ITEM_HOOK,
    ITEM_SETTINGS,
} ItemKind;

typedef enum { LEVEL_MACHINE = 1, LEVEL_USER = 2, LEVEL_PROJECT = 4 } Level;

// From best to worst. When several rules apply, the worst decides.
typedef enum {
    STATE_LOADED,
    STATE_HIDDEN,
    STATE_UNTRUSTED,
    STATE_SHADOWED,
    STATE_REJECTED,
    STATE_DISABLED,
    STATE_IGNORED,
} State;

// The distinctions that checks need within a state.
typedef enum {
    CAUSE_OTHER,
    CAUSE_INTENDED,   // Passed over by design, as a skill's own examples are
    CAUSE_STALE,      // In a copy of a plugin that is not the one served
    CAUSE_UNREADABLE, // Reported as a problem with the file
    CAUSE_FAULT,      // Reported as a Fault
    CAUSE_DEPTH,
    CAUSE_WRONG_FILE,
    CAUSE_WRONG_KEY,
    CAUSE_REPEATED_KEY,
    CAUSE_INCOMPLETE, // A server entry lacks a field
} Cause;

// Loaded or hidden, or will be once the folder is trusted.
static inline bool state_is_active(State state)
{
    return state == STATE_LOADED || state == STATE_HIDDEN || state == STATE_UNTRUSTED;
}

// Active, or would be but for another copy.
static inline bool state_claims_name(State state)
{
    return state_is_active(state) || state == STATE_SHADOWED;
}

static inline bool state_is_better(State state, State other)
{
    return state < other;
}

typedef struct {
    State state;
    Cause cause;
    Str reason; // One sentence with no full stop. Usually empty when loaded.
    Fix fix;
    size_t line; // In the item's file; 0 if no line is to blame
} Status;

const char *state_name(State state);
const char *item_kind_name(ItemKind kind);
const char *scope_name(Level level);
