// Runs of words as hashes, by which near duplicates are found.
#pragma once

#include "base/str.h"

// A hash of every run of five words in the two texts, taken as one, in lower case. Fewer words than
// that make one shingle.
uint64_t *shingles_of(Arena *arena, Str first, Str second, size_t *count);
