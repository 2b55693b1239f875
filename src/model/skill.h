// What only the item of a skill, a command or a subagent has, and the terms on which it is listed.
#pragma once

#include "model/harness.h"

// The agent lists a skill with other text or keys than its author wrote.
typedef struct {
    Str cause; // Empty if it does not
    size_t line;
    bool guard_lost;
    Fix fix;
} Misreading;

// How much of a skill's description the model gets at start.
typedef enum {
    SENT_WHOLE,
    SENT_CAPPED,  // Cut to the agent's limit on one description
    SENT_NO_TEXT, // The agent sends no descriptions
    SENT_CUT,     // This and the rest, because the list is over its budget
    SENT_NAME_ONLY,
    SENT_NOTHING,
} Sending;

static inline bool sending_is_over_budget(Sending sending)
{
    return sending == SENT_CUT || sending == SENT_NAME_ONLY || sending == SENT_NOTHING;
}

// The terms on which one agent lists its skills here.
typedef struct {
    size_t window; // In tokens, as assumed; 0 if it has no bearing
    size_t budget, needed;
    size_t reserved; // Of the budget, by skills that are built in
    size_t cap;
    double fraction; // Of the window, that `budget` stands for
    bool omits_descriptions;
    const Value *usage; // By name; those with a record are served first
    Strs roots;         // As numbered for $short; none if paths are sent in full
} ListingTerms;

// What only a skill, a command or a subagent has.
typedef struct {
    const Source *source;
    Str root;          // The search folder it was found in
    Str listed_root;   // The folder that $short starts from
    Strs other_paths;  // To the same file
    size_t link_count; // How many of all its paths go through a link
    Str declared_name; // Its name key as this agent reads it, where the path gives the name
    Str alias;         // A second name, listed beside the first
    Sending sending;
    Str sent_description;
    Misreading misreading;
    bool manual;      // Only a person can call it
    bool speculative; // A loose file, which counts only if it turns out to have a description
    bool is_system;   // The agent ships it: it really lies in the agent's own folder for those
} SkillFields;
