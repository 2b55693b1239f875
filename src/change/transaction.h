// The one way in which a user's files change: all of a list of edits, or none.
//
// A transaction locks the project, and the home folder too if it writes outside the project. It
// checks that each edit finds what it expects, and turns the edits into renames. Everything new is
// first written on the destination's file system. A journal lists the renames, and then they are
// made. If one fails, those before it are reversed; after a kill, the next transaction from that
// project does the same. A finished one stays in the project's history, for `undo`.
//
// The journal is kept in the user's home folder (see journal.h), so nothing that arrives in a
// checkout is ever taken for one. Every error is a whole sentence that names its path.
#pragma once

#include "base/write.h"
#include "change/scope.h"
#include "model/edit.h"

typedef struct {
    const Context *context;
    ChangeScope scope;
    FolderLock lock, home_lock;
    Strs notices; // What was recovered, backed up or left alone
} Transaction;

// Waits up to a minute for the lock, and recovers. Files that are read after this stay as they are
// until transaction_end(), which must follow even on failure. The lock is on the base itself, so
// file_replace() on a file directly in it would wait for it.
Error transaction_begin(Transaction *transaction, const Context *context, ChangeScope scope);
// For reading the home folder's files under its lock. A commit that writes there takes it anyway.
Error transaction_lock_home(Transaction *transaction);
// Each edit applies to what those before it leave. One of a file's bytes or mode follows a link at
// its path. No link in the checkout may lead out of it, and no path into a .git folder.
Error transaction_commit(Transaction *transaction, Edits edits);
void transaction_end(Transaction *transaction);

// Begins, commits and ends, for edits that were worked out without the lock. It adds to `notices`.
Error transaction_run(const Context *context, ChangeScope scope, Edits edits, Strs *notices);
// The same, to take back the change of this number, which must still be the last. With 0 it only
// recovers.
Error transaction_undo(const Context *context, ChangeScope scope, size_t number, Strs *notices);
// What that would do, or why it would refuse. It writes nothing.
Error transaction_preview_undo(const Context *context, ChangeScope scope, size_t number,
                               Edits *edits);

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
