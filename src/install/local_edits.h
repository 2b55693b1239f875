// The local edits that an update kept, as a lockfile entry's `local_edits` has them: all that turns
// the locked commit's files into the locked ones. So a fresh clone gets them back.
#pragma once

#include "project/lockfile.h"

// `*edits` is NULL if there are none. It fails for what does not belong in a committed lockfile.
Error local_edits_record(Arena *arena, const Tree *upstream, const Tree *edited,
                         const Value **edits);
// The edits may be NULL, or hostile: the caller compares the result with the locked hash.
Tree local_edits_apply(Arena *arena, Tree upstream, const Value *edits);
// The locked commit's files as far as the entry tells: digests and execute bits, as a merge's base.
Tree locked_upstream_outline(Arena *arena, const LockEntry *entry);
