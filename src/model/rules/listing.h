// The form in which an agent lists skills and subagents for the model, which sets their cost.
#pragma once

#include "model/harness.h"

// What an agent does when its list of skills is too long.
typedef enum {
    OVERFLOW_NEVER,
    // Descriptions, whole; a later, shorter one may still get in. The budget is in columns.
    OVERFLOW_DROPS_WHAT_WONT_FIT,
    OVERFLOW_DROPS_THE_REST, // Every description from the first that does not fit
    OVERFLOW_CUTS_ALL_ALIKE, // And then leaves out the last entries. The budget is in tokens.
} Overflow;

// The size of the text around the entries: as a rule, and when no descriptions are sent.
typedef struct {
    size_t tokens, bytes, bare_tokens, bare_bytes;
} Frame;

// How skills are listed for the model. An entry may hold $name, $description, $path, $scope, and
// $short for the path below a numbered root. With no `entry`, it is the name and the description.
struct ListingRules {
    const char *entry, *bare_entry;
    const char *overflow_entry; // For one that lost its description, if that differs
    const char *subagent_entry; // May hold $tools
    const char *escapes;        // Characters that become XML entities
    Frame frame;
    Frame rooted_frame; // In its place, when $short is below a numbered root and not absolute
    size_t cap;         // On one description, with `ellipsis`
    const char *ellipsis;
    bool cap_counts_utf16; // Not code points
    bool joins_lines, squeezes_spaces;
    Overflow overflow;
    size_t budget; // Unless a quirk works it out
    const char *budget_variable;
    const char *advice; // How to raise the budget

    size_t fixed_tokens;      // Of the first request in an empty project, tools included
    const char *start_events; // Hooks whose output joins that request
};

extern const ListingRules CLAUDE_LISTING, PI_LISTING, CODEX_LISTING, COPILOT_LISTING,
    GEMINI_LISTING, OPENCODE_LISTING, PLAIN_LISTING;
