// A list of patterns from a settings file, to be tried on many names. Most entries are plain names,
// and those are looked up rather than tried in turn.
#pragma once

#include "base/map.h"

typedef struct {
    Str text;
    size_t position;
} Wildcard;

// A zeroed one is empty.
typedef struct {
    size_t count;
    Map literals; // The last position of each
    VEC(Wildcard) wildcards;
} PatternList;

// Such as path_matches() or name_matches().
typedef bool PatternMatcher(Str pattern, Str subject);

void patterns_add(Arena *arena, PatternList *list, Str pattern);
// The position of the last entry that matches, counted from 1; 0 if none does.
size_t patterns_last_match(const PatternList *list, PatternMatcher *matches, Str subject);
