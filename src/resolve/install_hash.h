// Comparing a skill's folder with a lockfile's hash. Git may change line ends in a checkout, so
// those do not count.
#pragma once

#include "model/asset.h"
#include "project/lockfile.h"

// For skills-lock.json, as `npx skills` hashes a real folder.
typedef struct {
    Str as_is, with_lf, with_crlf;
} FolderHashes;

FolderHashes folder_hashes(Arena *arena, const Overlay *overlay, Str folder);
bool folder_hashes_have(FolderHashes hashes, Str hash);
// The same for an installed copy, in which a file manager or Python may have left something.
bool install_hash_matches(const Overlay *overlay, Str folder, Str expected);

// For loadout.lock: the tree that was locked, if `tree` differs from it only in line ends, and
// otherwise `tree` itself.
Tree tree_with_locked_line_ends(Arena *arena, const Overlay *overlay, Str folder, Tree tree,
                                const LockEntry *entry);

// The hash that a tree from `folder` would have if all of its text had LF line ends.
Str tree_hash_with_lf(Arena *arena, const Overlay *overlay, Str folder, const Tree *tree);
