// A three-way merge of a skill's files. In a base, a file of which only the digest is known is
// TREE_UNREADABLE.
#pragma once

#include "base/tree_changes.h"
#include "format/line_merge.h"
#include "project/lockfile.h"

typedef struct {
    Str path;
    const char *cause;  // Why the whole file is in conflict; NULL if only some lines are
    LineConflict lines; // For a whole file, with line 0 and whatever text the sides have
} Conflict;

typedef VEC(Conflict) Conflicts;

// Conflicts are added to the list, and settled as in line_merge().
Tree tree_merge(Arena *arena, const Tree *base, const Tree *local, const Tree *upstream,
                MergeSide winner, Conflicts *conflicts);

// A checkout may change line ends, drop execute bits and turn links into files, and none of that is
// an edit. This takes them from the base again.
Tree tree_without_checkout_effects(Arena *arena, const Tree *base, const LockEntry *locked,
                                   Tree local);

// UTF-8 without NULs. The file may be NULL.
bool tree_file_is_text(const TreeFile *file);
