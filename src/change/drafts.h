// All that a transaction writes before its first rename.
#pragma once

#include "change/journal.h"

// The new content that one rename puts in place.
typedef struct {
    size_t step;   // Of the journal's renames
    Edit content;  // A write, a link or a tree. A write's `before` is the file that it replaces.
    unsigned mode; // That a file must have; 0 for a new file's
    Str original;  // Where the file that it replaces is now
    bool is_link_to_folder;
} Draft;

typedef struct {
    VEC(Draft *) drafts;
    Buf copies;   // For COPIES_FILE
    Map folders;  // The Trees for the record, by their names there
    Strs notices; // Where something else stands in for a link
} Drafts;

// Makes the new folders, writes the drafts on every core, and flushes them.
Error drafts_write(const Journal *journal, const Drafts *drafts);
