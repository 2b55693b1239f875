// Examines, lists and reads with the system calls of the *at() kind.
#include "base/disk.h"

#include "base/posix/address.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static FileInfo info_of(const struct stat *status)
{
    return (FileInfo){.mode = status->st_mode,
                      .size = (size_t)status->st_size,
                      .modified = status->st_mtim.tv_sec,
                      .modified_nanoseconds = status->st_mtim.tv_nsec,
                      .version = ((uint64_t)status->st_ino << 32) ^
                                 ((uint64_t)status->st_ctim.tv_sec * 1000000000 +
                                  (uint64_t)status->st_ctim.tv_nsec)};
}

bool disk_examine(ResolvedPath at, bool follows, FileInfo *info)
{
    Address address;
    if (!address_find(at, &address))
        return false;
    struct stat status;
    bool exists = fstatat(address.folder, address.name.text, &status,
                          follows && !at.boundary ? 0 : AT_SYMLINK_NOFOLLOW) == 0;
    address_leave(&address);
    if (exists)
        *info = info_of(&status);
    return exists;
}

Str disk_link_target(Arena *arena, ResolvedPath at)
{
    Address address;
    if (!address_find(at, &address))
        return S("");
    SystemPath target;
    ssize_t len = readlinkat(address.folder, address.name.text, target.text, sizeof target.text);
    address_leave(&address);
    if (len <= 0)
        return S("");
    return str_copy(arena, (Str){target.text, (size_t)len});
}

Str disk_real_path(Arena *arena, Str path)
{
    SystemPath buffer;
    SystemPath real;
    if (!realpath(system_path(&buffer, path), real.text))
        return path;
    return str_copy(arena, str(real.text));
}

bool disk_may_run(Str path)
{
    SystemPath buffer;
    return access(system_path(&buffer, path), X_OK) == 0;
}

bool disk_may_write(Str path)
{
    SystemPath buffer;
    return access(system_path(&buffer, path), W_OK) == 0;
}

static int open_to_read(ResolvedPath at, int flags)
{
    Address address;
    if (!address_find(at, &address))
        return -1;
    flags |= O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | (at.boundary ? O_NOFOLLOW : 0);
    int fd = openat(address.folder, address.name.text, flags);
    address_leave(&address);
    return fd;
}

int disk_open(ResolvedPath at)
{
    return open_to_read(at, 0);
}

int disk_open_folder(ResolvedPath at)
{
    return open_to_read(at, O_DIRECTORY);
}

static FileKind listed_kind(const struct dirent *entry)
{
    if (entry->d_type == DT_REG)
        return FILE_REGULAR;
    return entry->d_type == DT_DIR ? FILE_FOLDER : FILE_SPECIAL;
}

static DIR *open_listing(ResolvedPath at)
{
    // This takes two system calls fewer.
    if (!at.boundary && !at.failure) {
        SystemPath buffer;
        return opendir(system_path(&buffer, at.path));
    }
    int fd = disk_open_folder(at);
    DIR *dir = fd < 0 ? NULL : fdopendir(fd);
    if (!dir)
        handle_close(fd);
    return dir;
}

bool disk_list(Arena *arena, ResolvedPath at, NameVisitor *visit, void *state)
{
    // Opening "." inside it also needs the right to search it, without which its files are closed.
    if (at.path.len)
        at.path = fmt(arena, "{}/.", at.path);
    DIR *dir = open_listing(at);
    if (!dir)
        return false;
    for (const struct dirent *entry; (entry = readdir(dir));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(state, str(entry->d_name), listed_kind(entry));
    closedir(dir);
    return true;
}

bool handle_examine(int handle, FileInfo *info)
{
    struct stat status;
    if (fstat(handle, &status) != 0)
        return false;
    *info = info_of(&status);
    return true;
}

ptrdiff_t handle_read(int handle, char *into, size_t count)
{
    ssize_t got;
    do
        got = read(handle, into, count);
    while (got < 0 && errno == EINTR);
    return got;
}

ptrdiff_t handle_read_at(int handle, char *into, size_t count, size_t offset)
{
    ssize_t got;
    do
        got = pread(handle, into, count, (off_t)offset);
    while (got < 0 && errno == EINTR);
    return got;
}

void handle_close(int handle)
{
    int cause = errno;
    if (handle >= 0)
        close(handle);
    errno = cause;
}
