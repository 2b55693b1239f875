// From edits to a journal of renames, and the drafts that those put in place.
#pragma once

#include "change/drafts.h"

// An edit, and what `undo` knows besides.
typedef struct {
    Edit edit;
    unsigned mode;                // That a written file gets; 0 for the usual
    unsigned expected_mode;       // 0 for any
    const Tree *expected_listing; // To name the file that changed in a folder; may be NULL
} ExactEdit;

typedef VEC(ExactEdit) ExactEdits;

// Writes .loadout/.gitignore, which hides backups and work in progress.
Edit ignore_state_edit(Arena *arena, Str base);
// Checks each edit against what those before it leave, and fills in the journal. It writes nothing.
Error staging_plan(Journal *journal, ExactEdits edits, Drafts *drafts);
