// What a source only points to, and so cannot be installed: Git LFS content and submodules.
#pragma once

#include "base/tree.h"

// The paths of the submodules below `folder` in a commit's overlay, from that folder.
Strs submodules_below(Arena *arena, const Overlay *commit, Str folder);
// Sentences about a skill with these files and submodules; none if it is whole.
Strs describe_gaps(Arena *arena, Str name, const Tree *tree, Strs submodules);
