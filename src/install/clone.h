// Commits fetched into a temporary repository. None is ever checked out, so no hook, filter or
// line-end setting touches its files: they are read from git's objects.
#pragma once

#include "install/remote.h"

typedef struct {
    Str address;
    Str ref; // A branch, a tag, a full name or a commit; empty for the default branch
} Wanted;

typedef VEC(Wanted) WantedList;

typedef struct {
    Remote *remote;
    Str folder; // Real; the overlay shows the commit's files there
    Revision *revision;
    bool is_tag;
} Clone;

// Fetches ahead: several repositories at a time, and all that is wanted of one together. A failure
// is kept for clone_open().
void clones_fetch(const Context *context, Map *remotes, WantedList wanted);
// Fetches it unless that was done. The revision may be used until the next call. The kind of error
// is ERROR_NO_SUCH_REF if the repository answered, but lacks the ref or the commit.
Error clone_open(const Context *context, Map *remotes, Wanted wanted, Clone *clone);
// The latest commits, newest first, that changed `path` on the way to what is wanted. They are
// fetched, so clone_open() has them at hand. Empty if that fails.
Strs clone_history(const Context *context, Map *remotes, Wanted wanted, Str path);
// Git's id for a folder of the commit.
Str clone_tree_id(const Context *context, const Clone *clone, Str path);
// Removes all that was fetched.
void clones_close(Arena *arena, Map *remotes);
