// Repositories as the user's git reaches them, and which commits their refs name. A command asks
// each of them once, and several at a time.
#pragma once

#include "base/revision.h"

#include <stdatomic.h>

// What a ref names.
typedef struct {
    Str name; // In full: HEAD, refs/heads/main
    Str commit;
    bool is_tag;
} Tip;

typedef struct {
    Str address;
    Str folder; // Real and temporary. Git runs there, and clone.c keeps the objects there.
    bool is_listed;
    Map tips;    // Tip, by full name
    Error error; // It could not be reached
    Map clones;  // clone.c's, by the ref that was asked for
    bool has_repository, is_shallow, has_history;
} Remote;

typedef VEC(Remote *) RemoteList;

// `remotes` holds them by address, and starts zeroed. This contacts nothing.
Remote *remote_at(const Context *context, Map *remotes, Str address);

// Runs `git ls-remote` for those that have not been listed. A failure is kept for remote_tip().
void remotes_list(const Context *context, Map *remotes, Strs addresses);
// `ref` is a branch, a tag or a full name; empty for the default branch. A branch comes before a
// tag. The kind of error is ERROR_NO_SUCH_REF if the repository answered.
Error remote_tip(const Context *context, Map *remotes, Str address, Str ref, Tip *tip);

// If the tip is a tag such as v1.2.0 or pdf@1.2.0: the latest release of that form, if that is
// later.
Str remote_later_release(const Remote *remote, Tip tip);

// Whether `ref` spells this very commit, and is not just a name that looks like one.
bool ref_is_commit(Str ref, Str commit);

// The rest is for clone.c.

// Work on one repository, on a thread of its own.
typedef struct {
    Context context;
    Remote *remote;
    Str git;
    int64_t deadline;
    const atomic_bool *cancelled;
} RemoteJob;

void remotes_run(const Context *context, Map *remotes, RemoteList chosen, const char *stage,
                 void (*work)(RemoteJob *job));
void remotes_remove_folders(Arena *arena, const Map *remotes);
// Runs git with these space-separated words, and then `more`. `output` may be NULL.
Error remote_git(RemoteJob *job, const char *words, Strs more, Str *output);
// What git prints about the objects that were fetched; empty if it fails.
Str remote_read(const Context *context, Remote *remote, const char *words, Strs more);
// Fills in the remote's `tips` or its `error`, once.
void remote_list(RemoteJob *job);
Error remote_find_tip(Arena *arena, const Remote *remote, Str ref, Tip *tip);
