// The one way in which a user's files change: all of a list of edits, or none.
//
// A transaction locks a project or the home folder, checks that each edit finds what it expects,
// and turns the edits into renames. Everything new is first written on the destination's file
// system. A journal lists the renames, and then they are made. If one fails, those before it are
// reversed; after a kill, the next transaction there does the same.
//
// The journal is kept in the user's home folder (see journal.h), so nothing that arrives in a
// checkout is ever taken for one. Every error is a whole sentence that names its path.
#pragma once

#include "base/context.h"
#include "base/write.h"
#include "model/edit.h"

// Where a change is made from, and what the history calls it.
typedef struct {
    Str base;     // The real path of the project, or under --global of the home folder
    Str checkout; // The repository around the project, if there is one
    Str command, summary;
} ChangeScope;

typedef struct {
    const Context *context;
    Str base; // The real path of the project or the home folder
    FolderLock lock;
    Strs notices; // What was recovered, backed up or left alone
} Transaction;

// Waits up to a minute for the lock, and recovers. Files that are read after this stay as they are
// until transaction_end(), which must follow even on failure. The lock is on `base` itself, so
// file_replace() on a file directly in it would wait for it.
Error transaction_begin(Transaction *transaction, const Context *context, Str base);
// An edit of a file's bytes or mode follows a link at its path. In a project, no path may lead out
// of the project; and nowhere may one lead into a .git folder.
Error transaction_commit(Transaction *transaction, Edits edits);
void transaction_end(Transaction *transaction);

// All three, for edits that were worked out without the lock. It adds to `notices`.
Error transaction_run(const Context *context, Str base, Edits edits, Strs *notices);

// What interrupted commands have left behind.
typedef struct {
    bool awaits_recovery; // The next transaction will finish or undo it
    Strs leftovers; // Folders in .loadout/tmp with no journal in this home. They are left alone.
} Unfinished;

// It writes nothing, and finds nothing while a transaction is running.
Unfinished transaction_unfinished(const Context *context, Str base);
bool transaction_is_unfinished(const Context *context, Str base);
// What to tell the user about one of the leftovers.
Str transaction_leftover_text(const Context *context, Str base, Str folder);

// Writes .loadout/.gitignore, which hides backups and work in progress, unless there is one.
Error transaction_ignore_state(const Context *context, Str base);
