// Runs of words as hashes, by which near duplicates are found.
#pragma once

#include "base/str.h"

typedef struct {
    uint64_t *at;
    size_t len;
    size_t total; // With those that were left out
} Shingles;

// A hash of every run of five words in the two texts, taken as one, in lower case. Fewer words than
// that make one shingle. Those above `highest` are left out.
Shingles shingles_of(Arena *arena, Str first, Str second, uint64_t highest);
