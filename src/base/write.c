// Every write goes through an Address, so that it meets the boundary, and never follows a link at
// the last name. A file is replaced by writing a draft, flushing it and renaming it.
#include "base/write.h"

#include "base/address.h"
#include "base/path.h"
#include "base/walk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOCK_WAIT_MS = 60000, LOCK_RETRY_MS = 2 };

static bool write_all(int fd, Str bytes)
{
    while (bytes.len) {
        ssize_t written = write(fd, bytes.ptr, bytes.len);
        if (written < 0 && errno != EINTR)
            return false;
        bytes = str_skip(bytes, written < 0 ? 0 : (size_t)written);
    }
    return true;
}

// Never through a link.
static int open_named(const Overlay *overlay, Str path, int flags, unsigned mode)
{
    Address at;
    if (!address_of(overlay, path, &at))
        return -1;
    int fd = openat(at.folder, at.name.text, flags | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC,
                    mode);
    address_leave(&at);
    return fd;
}

static Error error_unless(Arena *arena, bool has_succeeded)
{
    return has_succeeded ? (Error){0} : system_error(arena);
}

// Ends a system call on an address.
static Error outcome(Arena *arena, const Address *at, int status)
{
    address_leave(at);
    return error_unless(arena, status == 0);
}

static Error unlink_named(Arena *arena, const Overlay *overlay, Str path, int flags)
{
    Address at;
    if (!address_of(overlay, path, &at))
        return system_error(arena);
    return outcome(arena, &at, unlinkat(at.folder, at.name.text, flags));
}

static Error make_folder(Arena *arena, const Overlay *overlay, Str path, mode_t mode)
{
    Address at;
    if (!address_of(overlay, path, &at))
        return system_error(arena);
    return outcome(arena, &at, mkdirat(at.folder, at.name.text, mode));
}

void file_set_mode(const Overlay *overlay, Str path, unsigned mode)
{
    Address at;
    if (!address_of(overlay, path, &at))
        return;
    fchmodat(at.folder, at.name.text, (mode_t)mode, overlay ? AT_SYMLINK_NOFOLLOW : 0);
    address_leave(&at);
}

static Error create(Arena *arena, const Overlay *overlay, Str path, Str bytes, unsigned mode,
                    bool flushes)
{
    int fd = open_named(overlay, path, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (fd < 0)
        return system_error(arena);
    Error error = error_unless(arena, write_all(fd, bytes) && (!flushes || fsync(fd) == 0));
    close(fd);
    if (failed(error))
        unlink_named(arena, overlay, path, 0);
    return error;
}

Error file_create(Arena *arena, const Overlay *overlay, Str path, Str bytes, unsigned mode)
{
    return create(arena, overlay, path, bytes, mode, true);
}

Error file_create_unflushed(Arena *arena, const Overlay *overlay, Str path, Str bytes,
                            unsigned mode)
{
    return create(arena, overlay, path, bytes, mode, false);
}

Error hard_link_create(Arena *arena, const Overlay *overlay, Str path, Str existing)
{
    Address old;
    Address new;
    if (!address_of(overlay, existing, &old))
        return system_error(arena);
    if (!address_of(overlay, path, &new))
        return outcome(arena, &old, -1);
    int status = linkat(old.folder, old.name.text, new.folder, new.name.text, 0);
    address_leave(&new);
    return outcome(arena, &old, status);
}

Error link_create(Arena *arena, const Overlay *overlay, Str path, Str target)
{
    Address at;
    if (!address_of(overlay, path, &at))
        return system_error(arena);
    return outcome(arena, &at, symlinkat(str_c(arena, target), at.folder, at.name.text));
}

Error folder_create(Arena *arena, const Overlay *overlay, Str path)
{
    return make_folder(arena, overlay, path, 0777);
}

Error file_append_line(Arena *arena, const Overlay *overlay, Str path, Str line)
{
    int fd = open_named(overlay, path, O_RDWR | O_APPEND | O_CREAT, 0600);
    if (fd < 0)
        return system_error(arena);
    Error error = {.cause = S("it is not a regular file")};
    struct stat info;
    if (fstat(fd, &info) == 0 && S_ISREG(info.st_mode)) {
        // A line that a full disk cut short must not spoil the next one.
        char last = '\n';
        bool is_torn = info.st_size && pread(fd, &last, 1, info.st_size - 1) == 1 && last != '\n';
        bool is_written = write_all(fd, fmt(arena, "{}{}\n", is_torn ? "\n" : "", line));
        error = error_unless(arena, is_written && fsync(fd) == 0);
    }
    close(fd);
    return error;
}

Error file_rename(Arena *arena, const Overlay *overlay, Str from, Str to)
{
    Address old;
    Address new;
    if (!address_of(overlay, from, &old))
        return system_error(arena);
    if (!address_of(overlay, to, &new))
        return outcome(arena, &old, -1);
    int status = renameat(old.folder, old.name.text, new.folder, new.name.text);
    address_leave(&new);
    bool crosses = status != 0 && errno == EXDEV;
    Error error = outcome(arena, &old, status);
    return crosses ? (Error){.cause = S("it is on another file system")} : error;
}

Error remove_all(Arena *arena, const Overlay *overlay, Str path)
{
    unsigned mode = file_mode(overlay, path);
    if (!mode)
        return error_unless(arena, errno == ENOENT);
    if (!S_ISDIR(mode))
        return unlink_named(arena, overlay, path, 0);
    Folders folders = {.arena = arena, .overlay = overlay};
    FolderWalk walk =
        folder_walk(&folders, path, (WalkOptions){.includes_top = true, .most_levels = SIZE_MAX});
    Strs emptied = {0};
    Error error = {0};
    for (WalkEntry entry; !failed(error) && walk_next(&walk, &entry);) {
        if (entry.is_link || entry.kind != FILE_FOLDER) {
            error = unlink_named(arena, overlay, entry.path, 0);
            continue;
        }
        if ((file_mode(overlay, entry.path) & S_IRWXU) != S_IRWXU)
            file_set_mode(overlay, entry.path, S_IRWXU);
        PUSH(arena, emptied, entry.path);
    }
    for (size_t i = emptied.len; i-- > 0;)
        TRY(error, remove_empty_folder(arena, overlay, emptied.at[i]));
    return error;
}

Error remove_empty_folder(Arena *arena, const Overlay *overlay, Str path)
{
    return unlink_named(arena, overlay, path, AT_REMOVEDIR);
}

static int open_folder(Arena *arena, const Overlay *overlay, Str path)
{
    return file_open(overlay_follow(arena, overlay, path, true), O_RDONLY | O_DIRECTORY);
}

Error folder_flush(Arena *arena, const Overlay *overlay, Str path)
{
    int fd = open_folder(arena, overlay, path);
    // Some file systems cannot flush a folder.
    Error error = error_unless(arena, fd >= 0 && (fsync(fd) == 0 || errno == EINVAL));
    if (fd >= 0)
        close(fd);
    return error;
}

// Only Linux can flush a file system and wait for it.
static int flush_file_system(Arena *arena, int fd, Map *flushed)
{
#ifdef __linux__
    struct stat info;
    if (fstat(fd, &info) != 0)
        return -1;
    return map_add(arena, flushed, fmt(arena, "{}", (size_t)info.st_dev)) ? syncfs(fd) : 0;
#else
    (void)arena;
    (void)flushed;
    return fsync(fd);
#endif
}

// A whole file system also waits for what other programs have written, so a few go one by one.
Error flush_all(Arena *arena, const Overlay *overlay, Strs paths)
{
    enum { FEW = 32 };
    Map flushed = {0};
    Error error = {0};
    for (size_t i = 0; i < paths.len && !failed(error); i++) {
        int fd = file_open(overlay_follow(arena, overlay, paths.at[i], true), O_RDONLY);
        if (fd < 0)
            return system_error(arena);
        int status = paths.len <= FEW ? fsync(fd) : flush_file_system(arena, fd, &flushed);
        error = error_unless(arena, status == 0 || errno == EINVAL);
        close(fd);
    }
    return error;
}

// mkdtemp() has no form that starts from an open folder.
Error make_unique_folder(Arena *arena, const Overlay *overlay, Str *path)
{
    size_t noise = 0;
    if (getentropy(&noise, sizeof noise) != 0)
        return system_error(arena);
    Str unique = fmt(arena, "{}{}", *path, noise);
    Error error = make_folder(arena, overlay, unique, S_IRWXU);
    if (!failed(error))
        *path = unique;
    return error;
}

Error make_folders(Arena *arena, const Overlay *overlay, Str path)
{
    if (path.len <= 1 || file_exists(overlay, path))
        return (Error){0};
    Error error = make_folders(arena, overlay, path_parent(path));
    if (!failed(error))
        error = folder_create(arena, overlay, path);
    // Another process may have made it meanwhile.
    return failed(error) && !file_exists(overlay, path) ? error : (Error){0};
}

static Error wait_for_lock(Arena *arena, int fd)
{
    for (int waited = 0; flock(fd, LOCK_EX | LOCK_NB) != 0; waited += LOCK_RETRY_MS) {
        if (errno != EWOULDBLOCK)
            return system_error(arena);
        if (waited >= LOCK_WAIT_MS)
            return new_error(arena, "another process has kept its folder locked for a minute");
        usleep(LOCK_RETRY_MS * 1000);
    }
    return (Error){0};
}

FolderLock folder_lock(Arena *arena, const Overlay *overlay, Str folder)
{
    FolderLock lock = {.fd = -1, .error = make_folders(arena, overlay, folder)};
    if (failed(lock.error))
        return lock;
    lock.fd = open_folder(arena, overlay, folder);
    lock.error = lock.fd < 0 ? system_error(arena) : wait_for_lock(arena, lock.fd);
    return lock;
}

bool file_is_locked(const Overlay *overlay, Str file)
{
    int fd = open_named(overlay, file, O_RDONLY, 0);
    bool is_locked = fd >= 0 && flock(fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (fd >= 0)
        close(fd);
    return is_locked;
}

void folder_unlock(FolderLock lock)
{
    if (lock.fd >= 0)
        close(lock.fd);
}

static Error replace_by_draft(Arena *arena, const Overlay *overlay, Str path, Str bytes)
{
    // One name for every draft, so that the next write clears what a kill left behind.
    Str draft = path_join(arena, path_parent(path), S(".loadout.tmp"));
    unlink_named(arena, overlay, draft, 0);
    Error error = file_create(arena, overlay, draft, bytes, 0666);
    if (failed(error))
        return error;
    unsigned mode = file_mode(overlay, path);
    if (S_ISREG(mode))
        file_set_mode(overlay, draft, mode & 0777);
    error = file_rename(arena, overlay, draft, path);
    if (failed(error))
        unlink_named(arena, overlay, draft, 0);
    return error;
}

Error file_replace(Arena *arena, const Overlay *overlay, Str path, Str bytes)
{
    FolderLock lock = folder_lock(arena, overlay, path_parent(path));
    Error error = lock.error;
    if (!failed(TRY(error, replace_by_draft(arena, overlay, path, bytes))))
        fsync(lock.fd);
    folder_unlock(lock);
    return error;
}

Error file_replace_private(Arena *arena, Str path, Str bytes)
{
    char *draft = (char *)str_c(arena, fmt(arena, "{}.XXXXXX", path));
    int fd = mkstemp(draft);
    if (fd < 0)
        return system_error(arena);
    bool is_written = write_all(fd, bytes) && rename(draft, str_c(arena, path)) == 0;
    Error error = error_unless(arena, is_written);
    close(fd);
    if (!is_written)
        unlink(draft);
    return error;
}

void make_private_folder(Arena *arena, Str path)
{
    make_folders(arena, ON_DISK, path);
    file_set_mode(ON_DISK, path, S_IRWXU);
}

Error file_deliver(Arena *arena, Str path, Str bytes)
{
    bool is_stream = str_in(path, "/dev/stdout /dev/stderr") || str_starts(path, "/dev/fd/") ||
                     (file_kind(ON_DISK, path) == FILE_SPECIAL && !file_is_link(ON_DISK, path));
    if (!is_stream)
        return file_replace(arena, ON_DISK, path, bytes);
    int fd = open(str_c(arena, path), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    Error error = error_unless(arena, fd >= 0 && write_all(fd, bytes));
    if (fd >= 0)
        close(fd);
    return error;
}

bool path_enters_git(Str path)
{
    FOR_EACH_FIELD (name, path, '/')
        if (str_eq_nocase(name, S(".git")))
            return true;
    return false;
}

Str path_shown_from(const Context *context, Str base, Str path)
{
    if (str_eq(path, base) || str_eq(path, context->home))
        return path;
    if (path_within(path, base) && !str_eq(base, context->home))
        return path_below(path, base);
    if (path_within(path, context->home))
        return fmt(context->arena, "~/{}", path_below(path, context->home));
    return path;
}

bool stays_within(Arena *arena, Str path, Str folder)
{
    for (; path.len > 1 && !file_exists(ON_DISK, path); path = path_parent(path))
        if (file_is_link(ON_DISK, path))
            return false;
    return path_within(file_real_path(arena, ON_DISK, path), folder);
}
