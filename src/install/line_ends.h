// With core.autocrlf, a checkout has other line ends than its repository. What is locked or packed
// must be the repository's bytes, so that it is the same on every machine of a team.
#pragma once

#include "base/context.h"
#include "base/tree.h"
#include "project/lockfile.h"

// `tree` was read from `folder`, with its bytes. It gets the line ends that `locked` has, if that
// is all that differs, and otherwise those that git has. `locked` may be NULL.
Tree tree_with_shared_line_ends(const Context *context, const Overlay *overlay, Str folder,
                                Tree tree, const LockEntry *locked);
