// Every write goes through an Address, so that it meets the boundary, and never follows a link at
// the last name. A folder's lock is flock() on the folder itself.
#include "base/disk.h"

#include "base/posix/address.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

// Ends a system call on an address.
static bool outcome(const Address *at, int status)
{
    address_leave(at);
    return status == 0;
}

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

int disk_open_stream(Str path)
{
    SystemPath buffer;
    return open(system_path(&buffer, path), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
}

int disk_create(const Overlay *overlay, Str path, unsigned mode)
{
    return open_named(overlay, path, O_WRONLY | O_CREAT | O_EXCL, mode);
}

int disk_open_log(const Overlay *overlay, Str path, unsigned mode)
{
    return open_named(overlay, path, O_RDWR | O_APPEND | O_CREAT, mode);
}

bool handle_write(int handle, Str bytes)
{
    while (bytes.len) {
        ssize_t written = write(handle, bytes.ptr, bytes.len);
        if (written < 0 && errno != EINTR)
            return false;
        bytes = str_skip(bytes, written < 0 ? 0 : (size_t)written);
    }
    return true;
}

bool handle_flush(int handle)
{
    return fsync(handle) == 0;
}

bool disk_make_folder(const Overlay *overlay, Str path, unsigned mode)
{
    Address at;
    return address_of(overlay, path, &at) &&
           outcome(&at, mkdirat(at.folder, at.name.text, (mode_t)mode));
}

bool disk_make_link(const Overlay *overlay, Str path, Str target, bool is_to_folder)
{
    (void)is_to_folder;
    Address at;
    SystemPath buffer;
    return address_of(overlay, path, &at) &&
           outcome(&at, symlinkat(system_path(&buffer, target), at.folder, at.name.text));
}

LinkSupport disk_link_support(Str folder)
{
    (void)folder;
    return LINKS_SYMBOLIC;
}

bool disk_make_hard_link(const Overlay *overlay, Str path, Str existing)
{
    Address old;
    Address new;
    if (!address_of(overlay, existing, &old))
        return false;
    if (!address_of(overlay, path, &new))
        return outcome(&old, -1);
    int status = linkat(old.folder, old.name.text, new.folder, new.name.text, 0);
    address_leave(&new);
    return outcome(&old, status);
}

bool disk_remove_file(const Overlay *overlay, Str path)
{
    Address at;
    return address_of(overlay, path, &at) && outcome(&at, unlinkat(at.folder, at.name.text, 0));
}

bool disk_remove_folder(const Overlay *overlay, Str path)
{
    Address at;
    return address_of(overlay, path, &at) &&
           outcome(&at, unlinkat(at.folder, at.name.text, AT_REMOVEDIR));
}

void disk_set_mode(const Overlay *overlay, Str path, unsigned mode)
{
    Address at;
    if (!address_of(overlay, path, &at))
        return;
    fchmodat(at.folder, at.name.text, (mode_t)mode, overlay ? AT_SYMLINK_NOFOLLOW : 0);
    address_leave(&at);
}

bool disk_rename(const Overlay *overlay, Str from, Str to)
{
    Address old;
    Address new;
    if (!address_of(overlay, from, &old))
        return false;
    if (!address_of(overlay, to, &new))
        return outcome(&old, -1);
    int status = renameat(old.folder, old.name.text, new.folder, new.name.text);
    if (status != 0 && errno == EXDEV)
        errno = ENODEV;
    address_leave(&new);
    return outcome(&old, status);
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

bool disk_flush(Arena *arena, ResolvedPath at, Map *flushed)
{
    int fd = disk_open(at);
    if (fd < 0)
        return false;
    int status = flushed ? flush_file_system(arena, fd, flushed) : fsync(fd);
    handle_close(fd);
    // Some file systems cannot flush a folder.
    return status == 0 || errno == EINVAL;
}

int disk_lock(ResolvedPath folder)
{
    int fd = disk_open_folder(folder);
    if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) == 0)
        return fd;
    handle_close(fd);
    return -1;
}

bool disk_is_locked(const Overlay *overlay, Str folder)
{
    int fd = open_named(overlay, folder, O_RDONLY, 0);
    bool is_locked = fd >= 0 && flock(fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    handle_close(fd);
    return is_locked;
}
