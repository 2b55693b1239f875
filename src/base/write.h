// Writing files so that a kill at any moment leaves the old content or the new.
#pragma once

#include "base/error.h"

// Writes a file that must not exist yet.
Error file_create(Arena *arena, Str path, Str bytes);
// The same with these permissions, less the umask.
Error file_create_as(Arena *arena, Str path, Str bytes, unsigned mode);
// Adds a line to a log that only its owner may read. A link is refused.
Error file_append_line(Arena *arena, Str path, Str line);

Error file_rename(Arena *arena, Str from, Str to);
// Like rm -rf: a link is removed, not followed.
Error remove_all(Arena *arena, Str path);
// Makes the names in a folder survive a crash.
Error folder_flush(Arena *arena, Str path);
// Makes a private folder whose path starts with `*path`, and completes that.
Error make_unique_folder(Arena *arena, Str *path);

// As far as it can, like mkdir -p.
void make_folders(Arena *arena, Str path);
// The same, but only its owner may enter the last one.
void make_private_folder(Arena *arena, Str path);

// The sole right to replace files in one folder. The lock is on the folder itself, so it leaves
// no file behind and ends with the process.
typedef struct {
    int fd;
    Error error;
} FolderLock;

// Makes the folder if need be, and waits up to a minute for its turn.
FolderLock folder_lock(Arena *arena, Str folder);
// The same by way of a lock file, which must not be a link.
FolderLock folder_lock_by_file(Arena *arena, Str file);
void folder_unlock(FolderLock lock);

// Puts a file in place atomically. A link at `path` is replaced, not followed.
Error file_replace_locked(Arena *arena, FolderLock lock, Str path, Str bytes);
// The same, taking the lock for just this write.
Error file_replace(Arena *arena, Str path, Str bytes);

// For a cache that only its owner may read, in a folder of its own. It is atomic, but is not
// flushed: after a crash the file may be torn.
Error file_replace_private(Arena *arena, Str path, Str bytes);

// For a file that the user named: replaces it, unless it is a device or a pipe to write to.
Error file_deliver(Arena *arena, Str path, Str bytes);

// Whether `path`, or the place where it would be made, is still inside `folder` once links are
// followed.
bool stays_within(Arena *arena, Str path, Str folder);
