// The changes that `undo` can take back, and the edits that do so.
#pragma once

#include "change/staging.h"

typedef struct {
    size_t number; // Of its record
    int64_t time;
    Str command, summary;
} PastChange;

typedef VEC(PastChange) PastChanges;

// The newest first. With a `limit` of 0, all.
PastChanges history_list(const Context *context, Str base, size_t limit);
// The project whose history counts in `root`. Where nothing marks a project's root, that is the
// nearest folder with a history, below the home folder.
Str history_nearest_base(const Context *context, Str root);
// Whether a command was interrupted after its first rename, so that the history is not yet settled.
bool history_is_unsettled(const Context *context, Str base);

typedef struct {
    ExactEdits edits;
    Strs folders; // That the change made, parents first
    Str checkout; // As it was then
} Reversal;

Error history_reversal(const Context *context, Str base, size_t number, Reversal *reversal);
