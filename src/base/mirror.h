// The disk as a long-running process has seen it, with an editor's unsaved texts laid over it. Each
// path is examined, and each folder listed, once; and what has been worked out from a file is kept
// until that file changes. So a second scan costs only what is different.
//
// It serves one thread. Setting or dropping a text, and refreshing, end the life of
// whatever was read through it.
#pragma once

#include "base/file.h"

Mirror *mirror_new(void);
void mirror_free(Mirror *mirror);
const Overlay *mirror_overlay(const Mirror *mirror);

// The path is real. Neither the file nor its folders need exist.
void mirror_set_text(Mirror *mirror, Str path, Str bytes, int64_t modified);
void mirror_drop_text(Mirror *mirror, Str path);
// Looks again at every path that has been asked about. True if an answer may now differ.
bool mirror_refresh(Mirror *mirror);

// For overlay.c and folder.c. The paths have no link above their last name.

// NULL if nothing is there.
const OverlayEntry *mirror_entry(Mirror *mirror, Str path);
// The same, but also NULL if it has not been asked about. The path may be any.
const OverlayEntry *mirror_known_entry(const Mirror *mirror, Str path);
// As disk_list().
bool mirror_list(Mirror *mirror, Str path, void (*visit)(void *state, Str name, FileKind kind),
                 void *state);
