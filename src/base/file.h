// Reading single files, through an overlay or ON_DISK. Reads are bounded and never open a pipe or
// a device.
#pragma once

#include "base/overlay.h"

enum { MIB = 1024 * 1024 };

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
    Str bytes;
    size_t size; // On disk
    int64_t modified;
    Error error;
    bool missing; // The error is that nothing is there
} FileContent;

// These follow links.
FileKind file_kind(const Overlay *overlay, Str path);
bool file_exists(const Overlay *overlay, Str path);
// The path with every link resolved, or the path as given if it leads nowhere.
Str file_real_path(Arena *arena, const Overlay *overlay, Str path);

// The same for a path that may not exist yet: the links in the part that does exist are resolved.
Str file_eventual_path(Arena *arena, const Overlay *overlay, Str path);

// As lstat() gives it; 0 with errno set if that fails.
unsigned file_mode(const Overlay *overlay, Str path);
bool file_is_link(const Overlay *overlay, Str path);
Str file_link_target(Arena *arena, const Overlay *overlay, Str path);
// A link on the way leads out of the workspace.
bool file_leaves_workspace(const Overlay *overlay, Str path);
bool file_link_loops(const Overlay *overlay, Str path);
bool file_is_program(Str path);
bool folder_is_writable(Str path);

// Fails for a file of more than `limit` bytes.
FileContent file_read(Arena *arena, const Overlay *overlay, Str path, size_t limit);
// The same for one that a listing has shown to be regular, which saves looking before opening.
FileContent file_read_listed(Arena *arena, const Overlay *overlay, Str path, size_t limit);
// Reads at most the first `count` bytes.
FileContent file_read_start(Arena *arena, const Overlay *overlay, Str path, size_t count);

// errno as an Error, in lower case.
Error system_error(Arena *arena);
