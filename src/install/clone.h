// A repository fetched with the user's git into a temporary folder. It is never checked out, so no
// hook, filter or line-end setting touches its files: they are read from git's objects.
#pragma once

#include "base/revision.h"

typedef struct {
    Str folder; // Real; the overlay shows the commit's files there
    Revision *revision;
    bool is_tag;
} Clone;

// `ref` is a branch, a tag or a commit; empty for the default branch.
Error clone_open(const Context *context, Str address, Str ref, Clone *clone);
// Removes the folder, also after clone_open() failed.
void clone_close(Arena *arena, Clone *clone);
