// Putting what a transaction discards into its record, and getting it back.
#pragma once

#include "change/staging.h"

Copy copy_file(Drafts *drafts, Str bytes, unsigned mode);
// It has EXPECT_NOTHING if what is at `path` cannot be copied in full.
Copy copy_anything(Drafts *drafts, const Overlay *disk, Str path);

// The edit that puts a copy back at `path`. `copies` is the record's COPIES_FILE.
Error copy_restore(const Journal *journal, Str copies, Copy copy, Str path, ExactEdit *edit);
