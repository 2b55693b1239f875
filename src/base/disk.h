// What the file layer asks of the operating system. base/posix and base/windows each answer all of
// it, and nothing outside base calls it. A call that fails returns false or -1, with errno set.
#pragma once

#include "base/file.h"
#include "base/write.h"

typedef struct {
    unsigned mode;
    size_t size;
    int64_t modified;             // Seconds since 1970
    int64_t modified_nanoseconds; // Within that second
    uint64_t version; // Tells apart two files that agree in the rest, where the system can
} FileInfo;

// Under a boundary, no link is followed: `at` has none left.
bool disk_examine(ResolvedPath at, bool follows, FileInfo *info);
// Empty if it is no link.
Str disk_link_target(Arena *arena, ResolvedPath at);
// The path as given if it leads nowhere.
Str disk_real_path(Arena *arena, Str path);
// On Windows, that takes one of these endings.
#define PROGRAM_ENDINGS ".com .exe .bat .cmd"
bool disk_may_run(Str path);
bool disk_may_write(Str path);

// `kind` is FILE_REGULAR or FILE_FOLDER where the listing shows that, and otherwise FILE_SPECIAL.
typedef void NameVisitor(void *state, Str name, FileKind kind);
bool disk_list(Arena *arena, ResolvedPath at, NameVisitor *visit, void *state);

// These return a handle. The first never waits, even if a pipe has taken the file's place.
int disk_open(ResolvedPath at);
int disk_open_folder(ResolvedPath at);
// A device or a pipe that the user named, to write to.
int disk_open_stream(Str path);
// These two refuse a link. The first fails if anything is there, and the second appends.
int disk_create(const Overlay *overlay, Str path, unsigned mode);
int disk_open_log(const Overlay *overlay, Str path, unsigned mode);

bool handle_examine(int handle, FileInfo *info);
// These return how many bytes they read, which is 0 at the end.
ptrdiff_t handle_read(int handle, char *into, size_t count);
ptrdiff_t handle_read_at(int handle, char *into, size_t count, size_t offset);
bool handle_write(int handle, Str bytes);
bool handle_flush(int handle);
// Accepts -1, and keeps errno.
void handle_close(int handle);

// None of these follows a link at the last name.
bool disk_make_folder(const Overlay *overlay, Str path, unsigned mode);
bool disk_make_link(const Overlay *overlay, Str path, Str target, bool is_to_folder);
bool disk_make_hard_link(const Overlay *overlay, Str path, Str existing);
bool disk_remove_file(const Overlay *overlay, Str path);
bool disk_remove_folder(const Overlay *overlay, Str path);
void disk_set_mode(const Overlay *overlay, Str path, unsigned mode);
// Fails with ENODEV from one file system to another, since EXDEV stands for the boundary.
bool disk_rename(const Overlay *overlay, Str from, Str to);

LinkSupport disk_link_support(Str folder);

// Makes a file, or the names in a folder, survive a crash. Given `flushed`, it may flush the whole
// file system instead, and note that there.
bool disk_flush(Arena *arena, ResolvedPath at, Map *flushed);

// Returns a handle that holds a folder's lock until it is closed, or fails with EWOULDBLOCK.
int disk_lock(ResolvedPath folder);
bool disk_is_locked(const Overlay *overlay, Str folder);
