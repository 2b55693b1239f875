// Telling an order from talk about one.
#pragma once

#include "threat/rule.h"

typedef enum {
    STANCE_NONE,   // Forbidden, reported, or plainly an example
    STANCE_QUOTED, // Quoted, with nothing to say why
    STANCE_USE,
} Stance;

Stance judge_stance(const Rule *rule, Surroundings around);

// Its parts: for a match in code, for one that its sentence speaks of, and for one in a code block
// or a table that shows an attack.
Stance judge_code(const Rule *rule, const Surroundings *around);
bool is_in_regex_literal(const Surroundings *around);
// `sentence` is the part before the match.
bool is_spoken_of(Str sentence, Surroundings around);
bool is_exhibit(const Surroundings *around);
