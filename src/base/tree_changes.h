// What differs between two trees.
#pragma once

#include "base/tree.h"

// These take NULL for a file that is not there. The first is about content alone.
bool tree_files_match(const TreeFile *a, const TreeFile *b);
bool tree_file_is_executable(const TreeFile *file);

// Every path that either has, sorted.
Strs tree_paths_united(Arena *arena, const Tree *a, const Tree *b);
// Those whose content or execute bit differs.
Strs tree_changed_paths(Arena *arena, const Tree *before, const Tree *after);
