// A three-way merge of texts, line by line.
#pragma once

#include "base/buf.h"

typedef enum { SIDE_NONE, SIDE_LOCAL, SIDE_UPSTREAM } MergeSide;

// Lines that both sides changed, each in its own way.
typedef struct {
    size_t line; // In the local text, from 1
    Str local, upstream;
} LineConflict;

typedef struct {
    Str text; // It never has conflict markers
    VEC(LineConflict) conflicts;
} LineMerge;

// A conflict is listed, and gets upstream's lines only if `winner` says so. Changes that touch are
// a conflict, as they are for git.
LineMerge line_merge(Arena *arena, Str base, Str local, Str upstream, MergeSide winner);
