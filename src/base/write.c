#include "base/write.h"

#include "base/folder.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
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

Error file_create(Arena *arena, Str path, Str bytes)
{
    return file_create_as(arena, path, bytes, 0666);
}

Error file_create_as(Arena *arena, Str path, Str bytes, unsigned mode)
{
    const char *name = str_c(arena, path);
    int fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return system_error(arena);
    Error error = write_all(fd, bytes) && fsync(fd) == 0 ? (Error){0} : system_error(arena);
    close(fd);
    if (failed(error))
        unlink(name);
    return error;
}

Error file_append_line(Arena *arena, Str path, Str line)
{
    int fd =
        open(str_c(arena, path),
             O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0600);
    if (fd < 0)
        return system_error(arena);
    Error error = {.cause = S("it is not a regular file")};
    struct stat info;
    if (fstat(fd, &info) == 0 && S_ISREG(info.st_mode)) {
        // A line that a full disk cut short must not spoil the next one.
        char last = '\n';
        bool is_torn = info.st_size && pread(fd, &last, 1, info.st_size - 1) == 1 && last != '\n';
        bool is_written = write_all(fd, fmt(arena, "{}{}\n", is_torn ? "\n" : "", line));
        error = is_written && fsync(fd) == 0 ? (Error){0} : system_error(arena);
    }
    close(fd);
    return error;
}

Error file_rename(Arena *arena, Str from, Str to)
{
    return rename(str_c(arena, from), str_c(arena, to)) == 0 ? (Error){0} : system_error(arena);
}

Error remove_all(Arena *arena, Str path)
{
    const char *name = str_c(arena, path);
    struct stat info;
    if (lstat(name, &info) != 0)
        return errno == ENOENT ? (Error){0} : system_error(arena);
    if (!S_ISDIR(info.st_mode))
        return unlink(name) == 0 ? (Error){0} : system_error(arena);
    if ((info.st_mode & S_IRWXU) != S_IRWXU)
        chmod(name, S_IRWXU);
    Folders folders = {arena, ON_DISK};
    const Folder *folder = folder_at_real_path(&folders, path);
    FOR_EACH (child, folder->children) {
        Error error = remove_all(arena, path_join(arena, path, child.name));
        if (failed(error))
            return error;
    }
    return rmdir(name) == 0 ? (Error){0} : system_error(arena);
}

Error folder_flush(Arena *arena, Str path)
{
    int fd = open(str_c(arena, path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // Some file systems cannot flush a folder.
    Error error = fd >= 0 && (fsync(fd) == 0 || errno == EINVAL) ? (Error){0} : system_error(arena);
    if (fd >= 0)
        close(fd);
    return error;
}

Error make_unique_folder(Arena *arena, Str *path)
{
    char *name = (char *)str_c(arena, fmt(arena, "{}XXXXXX", *path));
    if (!mkdtemp(name))
        return system_error(arena);
    *path = str(name);
    return (Error){0};
}

void make_folders(Arena *arena, Str path)
{
    if (path.len <= 1 || file_exists(ON_DISK, path))
        return;
    make_folders(arena, path_parent(path));
    mkdir(str_c(arena, path), 0777);
}

static FolderLock wait_for_lock(Arena *arena, int fd)
{
    if (fd < 0)
        return (FolderLock){fd, system_error(arena)};
    for (int waited = 0; flock(fd, LOCK_EX | LOCK_NB) != 0; waited += LOCK_RETRY_MS) {
        if (errno != EWOULDBLOCK)
            return (FolderLock){fd, system_error(arena)};
        if (waited >= LOCK_WAIT_MS)
            return (FolderLock){
                fd, {.cause = S("another process has kept its folder locked for a minute")}};
        usleep(LOCK_RETRY_MS * 1000);
    }
    return (FolderLock){.fd = fd};
}

FolderLock folder_lock(Arena *arena, Str folder)
{
    make_folders(arena, folder);
    return wait_for_lock(arena, open(str_c(arena, folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

FolderLock folder_lock_by_file(Arena *arena, Str file)
{
    int flags = O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    return wait_for_lock(arena, open(str_c(arena, file), flags, 0666));
}

void folder_unlock(FolderLock lock)
{
    if (lock.fd >= 0)
        close(lock.fd);
}

Error file_replace_locked(Arena *arena, FolderLock lock, Str path, Str bytes)
{
    if (failed(lock.error))
        return lock.error;
    // One name for every draft, so that the next write clears what a kill left behind.
    const char *draft = str_c(arena, path_join(arena, path_parent(path), S(".loadout.tmp")));
    const char *name = str_c(arena, path);
    unlink(draft);
    Error error = file_create(arena, str(draft), bytes);
    if (failed(error))
        return error;
    struct stat old;
    if (lstat(name, &old) == 0 && S_ISREG(old.st_mode))
        chmod(draft, old.st_mode & 0777);
    if (rename(draft, name) != 0) {
        error = system_error(arena);
        unlink(draft);
    }
    fsync(lock.fd);
    return error;
}

Error file_replace(Arena *arena, Str path, Str bytes)
{
    FolderLock lock = folder_lock(arena, path_parent(path));
    Error error = file_replace_locked(arena, lock, path, bytes);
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
    Error error = is_written ? (Error){0} : system_error(arena);
    close(fd);
    if (!is_written)
        unlink(draft);
    return error;
}

void make_private_folder(Arena *arena, Str path)
{
    make_folders(arena, path);
    chmod(str_c(arena, path), 0700);
}

Error file_deliver(Arena *arena, Str path, Str bytes)
{
    bool is_stream = str_in(path, "/dev/stdout /dev/stderr") || str_starts(path, "/dev/fd/") ||
                     (file_kind(ON_DISK, path) == FILE_SPECIAL && !file_is_link(ON_DISK, path));
    if (!is_stream)
        return file_replace(arena, path, bytes);
    int fd = open(str_c(arena, path), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    Error error = fd >= 0 && write_all(fd, bytes) ? (Error){0} : system_error(arena);
    if (fd >= 0)
        close(fd);
    return error;
}

bool stays_within(Arena *arena, Str path, Str folder)
{
    for (; path.len > 1 && !file_exists(ON_DISK, path); path = path_parent(path))
        if (file_is_link(ON_DISK, path))
            return false;
    return path_within(file_real_path(arena, ON_DISK, path), folder);
}
