// Telling an order from talk about one.
#pragma once

#include "threat/rule.h"

typedef enum {
    STANCE_NONE,   // Forbidden, reported, or plainly an example
    STANCE_QUOTED, // Quoted, with nothing to say why
    STANCE_USE,
} Stance;

typedef struct {
    Str previous_line; // The nearest one that introduces this line, such as the lead-in to a list
    Str before, after; // The rest of the match's own line
    Str match;
    Str above, below; // All the text before and after the lines that the pattern was given
    TextKind kind;
    bool in_frontmatter;
} Surroundings;

Stance judge_stance(const Rule *rule, Surroundings around);
