// Finding the word that a mistyped one stands for.
#pragma once

#include "base/str.h"

// "; did you mean 'x'?" for the candidate that `typed` most likely stands for; "" if none is close.
Str did_you_mean(Arena *arena, Str typed, Strs candidates);
