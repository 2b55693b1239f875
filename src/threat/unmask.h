// Characters that a model reads through: invisible ones, other forms of a letter, look-alikes from
// other scripts, character references, and markup or a shell's line break in mid-word.
#pragma once

#include "threat/reading.h"

// Whether unmask() would change what starts at `at` in a way that may matter to a rule.
bool is_disguise(Str text, size_t at);

Reading unmask(Arena *arena, Str text);
