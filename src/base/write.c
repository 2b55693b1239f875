#include "base/write.h"

#include "base/file.h"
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
    const char *name = str_c(arena, path);
    int fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return system_error(arena);
    Error error = write_all(fd, bytes) && fsync(fd) == 0 ? (Error){0} : system_error(arena);
    close(fd);
    if (failed(error))
        unlink(name);
    return error;
}

void make_folders(Arena *arena, Str path)
{
    if (path.len <= 1 || file_exists(ON_DISK, path))
        return;
    make_folders(arena, path_parent(path));
    mkdir(str_c(arena, path), 0777);
}

FolderLock folder_lock(Arena *arena, Str folder)
{
    make_folders(arena, folder);
    int fd = open(str_c(arena, folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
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
