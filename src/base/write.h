// Writing files so that a kill at any moment leaves the old content or the new. Of an overlay, only
// the boundary counts here.
#pragma once

#include "base/context.h"

// Writes a file that must not exist yet, with these permissions less the umask.
Error file_create(Arena *arena, const Overlay *overlay, Str path, Str bytes, unsigned mode);
// The same, for a caller that goes on to flush_all().
Error file_create_unflushed(Arena *arena, const Overlay *overlay, Str path, Str bytes,
                            unsigned mode);
Error hard_link_create(Arena *arena, const Overlay *overlay, Str path, Str existing);
// On Windows a link is to a file or to a folder. The first of these looks at what the target is
// now.
Error link_create(Arena *arena, const Overlay *overlay, Str path, Str target);
Error link_create_ahead(Arena *arena, const Overlay *overlay, Str path, Str target,
                        bool is_to_folder);
Error folder_create(Arena *arena, const Overlay *overlay, Str path);
// Adds a line to a log that only its owner may read. A link is refused.
Error file_append_line(Arena *arena, const Overlay *overlay, Str path, Str line);
// Some file systems have no permissions, so a failure is not reported.
void file_set_mode(const Overlay *overlay, Str path, unsigned mode);

// A junction is what a link to a folder by its whole path becomes on Windows.
typedef enum { LINKS_SYMBOLIC, LINKS_JUNCTIONS, LINKS_NONE } LinkSupport;

// What this user can make at a path, which need not exist yet.
LinkSupport link_support(Str path);

Error file_rename(Arena *arena, const Overlay *overlay, Str from, Str to);
// Like rm -rf: a link is removed, not followed.
Error remove_all(Arena *arena, const Overlay *overlay, Str path);
Error remove_empty_folder(Arena *arena, const Overlay *overlay, Str path);
// Makes the names in a folder survive a crash.
Error folder_flush(Arena *arena, const Overlay *overlay, Str path);
// Makes these files and folders survive a crash. For many, it waits once for each file system.
Error flush_all(Arena *arena, const Overlay *overlay, Strs paths);
// Real.
Str temporary_folder(const Context *context);
// Makes a private folder whose path starts with `*path`, and completes that.
Error make_unique_folder(Arena *arena, const Overlay *overlay, Str *path);

// Like mkdir -p.
Error make_folders(Arena *arena, const Overlay *overlay, Str path);
// The same, but only its owner may enter the last one.
void make_private_folder(Arena *arena, Str path);

// The sole right to replace files in one folder. The lock is on the folder itself, so it leaves
// no file behind and ends with the process.
typedef struct {
    int fd;
    Error error;
} FolderLock;

// Makes the folder if need be, and waits up to a minute for its turn.
FolderLock folder_lock(Arena *arena, const Overlay *overlay, Str folder);
void folder_unlock(FolderLock lock);
// Whether someone holds that lock now. It writes nothing.
bool file_is_locked(const Overlay *overlay, Str file);

// Puts a file in place atomically, under that lock. A link at `path` is replaced, not followed.
Error file_replace(Arena *arena, const Overlay *overlay, Str path, Str bytes);

// For a cache that only its owner may read, in a folder of its own. It is atomic, but is not
// flushed: after a crash the file may be torn.
Error file_replace_private(Arena *arena, Str path, Str bytes);

// For a file that the user named: replaces it, unless it is a device or a pipe to write to.
Error file_deliver(Arena *arena, Str path, Str bytes);

// Whether any name in the path is .git, in any case. Nothing is ever written there.
bool path_enters_git(Str path);
// For messages about a project or the home folder: relative to `base`, from "~", or absolute.
Str path_shown_from(const Context *context, Str base, Str path);

// Whether `path`, or the place where it would be made, is still inside `folder` once links are
// followed.
bool stays_within(Arena *arena, Str path, Str folder);
