// From edits to a journal of renames, and the new content that those put in place.
#pragma once

#include "change/journal.h"

// What is written before the first rename.
typedef struct {
    Str path;
    Str destination;  // For messages
    bool is_recorded; // It is a copy in the record, and `path` is its name there
    Edit content;     // A write, a link or a tree
    unsigned mode;    // That a file must have; 0 for a new file's
} Draft;

typedef VEC(Draft) Drafts;

// Checks each edit against the disk, and fills in the journal. It writes nothing.
Error staging_plan(Journal *journal, Edits edits, Drafts *drafts);
// Makes the new folders, and writes the drafts on every core.
Error staging_write(const Journal *journal, Drafts drafts);

// "cannot VERB PATH: cause", unless there is no error.
Error change_error(const Journal *journal, const char *verb, Str path, Error error);
