// Finding the word that a mistyped one stands for.
#pragma once

#include "base/str.h"

// "; did you mean 'x'?" for the candidate that `typed` most likely stands for; "" if none is close.
Str did_you_mean(Arena *arena, Str typed, Strs candidates);
// The one candidate that `typed` is beyond doubt: it differs only in case, dashes and underscores,
// or by a slip of one letter. Empty if there is none, or more than one.
Str slip_of(Str typed, Strs candidates);
