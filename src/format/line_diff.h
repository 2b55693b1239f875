// The lines in which two texts differ.
#pragma once

#include "base/span.h"

// Lines of the old text, counted from 0, and those of the new text that take their place.
typedef struct {
    Span removed, added;
} LineChange;

typedef struct {
    Strs before, after; // Each with its line end
    VEC(LineChange) changes;
} LineDiff;

// The fewest changes, unless that takes over a thousand lines: then one that spans them all.
LineDiff line_diff(Arena *arena, Str before, Str after);
