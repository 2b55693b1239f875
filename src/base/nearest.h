// Finding the word that a mistyped one stands for.
#pragma once

#include "base/str.h"

// The candidate that `typed` most likely stands for; empty if none is close.
Str nearest_word(Str typed, Strs candidates);
// "; did you mean 'x'?" for that word, or "".
Str did_you_mean(Arena *arena, Str typed, Strs candidates);
