// Examines and reads files. Each path is first followed through the overlay, which either has the
// answer or says where on the disk it is.
#include "base/file.h"

#include "base/address.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

Error system_error(Arena *arena)
{
    int code = errno;
    if (code == EXDEV)
        return (Error){.cause = S("it " BOUNDARY_ERROR)};
    char text[128] = "";
    // strerror_r returns the text with glibc and a status elsewhere.
    __auto_type result = strerror_r(code, text, sizeof text);
    const char *message = _Generic(result, char * : result, default : text);
    return (Error){.cause = str_lower(arena, str(message))};
}

int file_open(ResolvedPath at, int flags)
{
    Address address;
    if (!address_find(at, &address))
        return -1;
    int fd = openat(address.folder, address.name.text,
                    flags | O_CLOEXEC | (at.boundary ? O_NOFOLLOW : 0));
    address_leave(&address);
    return fd;
}

// stat() or lstat().
static bool examine(const Overlay *overlay, Str path, bool follows, struct stat *info)
{
    Arena scratch = {0};
    ResolvedPath at = overlay_follow(&scratch, overlay, path, follows);
    bool exists = at.entry;
    Address address;
    if (at.entry) {
        *info = (struct stat){.st_mode = at.entry->mode, .st_size = (off_t)at.entry->size};
    } else if (address_find(at, &address)) {
        exists = fstatat(address.folder, address.name.text, info,
                         follows && !at.boundary ? 0 : AT_SYMLINK_NOFOLLOW) == 0;
        address_leave(&address);
    }
    int cause = errno;
    arena_free(&scratch);
    errno = cause;
    return exists;
}

FileKind file_kind(const Overlay *overlay, Str path)
{
    struct stat info;
    if (!examine(overlay, path, true, &info))
        return FILE_MISSING;
    if (S_ISREG(info.st_mode))
        return FILE_REGULAR;
    return S_ISDIR(info.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
}

bool file_exists(const Overlay *overlay, Str path)
{
    return file_kind(overlay, path) != FILE_MISSING;
}

Str file_real_path(Arena *arena, const Overlay *overlay, Str path)
{
    if (overlay && !file_exists(overlay, path))
        return path;
    if (overlay)
        return overlay_follow(arena, overlay, path, true).path;
    SystemPath buffer;
    SystemPath real;
    if (!realpath(system_path(&buffer, path), real.text))
        return path;
    return str_copy(arena, str(real.text));
}

Str file_eventual_path(Arena *arena, const Overlay *overlay, Str path)
{
    if (path.len <= 1 || file_exists(overlay, path))
        return file_real_path(arena, overlay, path);
    return path_join(arena, file_eventual_path(arena, overlay, path_parent(path)), path_name(path));
}

unsigned file_mode(const Overlay *overlay, Str path)
{
    struct stat info;
    return examine(overlay, path, false, &info) ? info.st_mode : 0;
}

bool file_is_link(const Overlay *overlay, Str path)
{
    return S_ISLNK(file_mode(overlay, path));
}

Str file_link_target(Arena *arena, const Overlay *overlay, Str path)
{
    ResolvedPath at = overlay_follow(arena, overlay, path, false);
    Str stored = {0};
    if (at.entry && S_ISLNK(at.entry->mode))
        overlay->fetch(arena, overlay->state, at.entry, &stored);
    Address address;
    if (at.entry || !address_find(at, &address))
        return stored;
    SystemPath target;
    ssize_t len = readlinkat(address.folder, address.name.text, target.text, sizeof target.text);
    address_leave(&address);
    if (len <= 0)
        return S("");
    return str_copy(arena, (Str){target.text, (size_t)len});
}

bool file_leaves_workspace(const Overlay *overlay, Str path)
{
    return overlay && overlay->boundary && !file_exists(overlay, path) && errno == EXDEV;
}

bool file_link_loops(const Overlay *overlay, Str path)
{
    return !file_exists(overlay, path) && errno == ELOOP;
}

bool file_is_program(Str path)
{
    SystemPath buffer;
    return file_kind(ON_DISK, path) == FILE_REGULAR &&
           access(system_path(&buffer, path), X_OK) == 0;
}

static Str describe_irregular(mode_t mode)
{
    if (S_ISDIR(mode))
        return S("it is a folder, not a regular file");
    if (S_ISFIFO(mode))
        return S("it is a named pipe (FIFO), not a regular file");
    return S("it is a device or a socket, not a regular file");
}

static Error read_all(Arena *arena, int fd, size_t count, Str *bytes)
{
    char *data = arena_alloc_unzeroed(arena, count);
    *bytes = (Str){data, 0};
    while (bytes->len < count) {
        ssize_t got = read(fd, data + bytes->len, count - bytes->len);
        if (got == 0)
            break;
        if (got > 0)
            bytes->len += (size_t)got;
        else if (errno != EINTR)
            return system_error(arena);
    }
    return (Error){0};
}

// The file may have been swapped for a pipe since it was examined.
enum { FOR_READING = O_RDONLY | O_NONBLOCK | O_NOCTTY };

static Error read_bytes(Arena *arena, const Overlay *overlay, Str path, size_t count, Str *bytes)
{
    ResolvedPath at = overlay_follow(arena, overlay, path, true);
    if (overlay && at.entry) {
        Error error = overlay->fetch(arena, overlay->state, at.entry, bytes);
        *bytes = str_take(*bytes, count);
        return error;
    }
    int fd = file_open(at, FOR_READING);
    if (fd < 0)
        return system_error(arena);
    Error error = read_all(arena, fd, count, bytes);
    close(fd);
    return error;
}

static FileContent read_file(Arena *arena, const Overlay *overlay, Str path, size_t limit,
                             size_t count)
{
    struct stat info;
    if (!examine(overlay, path, true, &info)) {
        bool missing = errno == ENOENT || errno == ENOTDIR;
        return (FileContent){.error = system_error(arena), .missing = missing};
    }
    FileContent content = {.size = (size_t)info.st_size, .modified = info.st_mtime};
    if (!S_ISREG(info.st_mode))
        content.error.cause = describe_irregular(info.st_mode);
    else if (content.size > limit)
        content.error = (Error){.cause = fmt(arena, "it has {n} bytes, over the limit of {} MiB",
                                             content.size, limit / MIB),
                                .kind = ERROR_LIMIT};
    else
        content.error = read_bytes(arena, overlay, path, MIN(content.size, count), &content.bytes);
    return content;
}

FileContent file_read(Arena *arena, const Overlay *overlay, Str path, size_t limit)
{
    return read_file(arena, overlay, path, limit, limit);
}

FileContent file_read_listed(Arena *arena, const Overlay *overlay, Str path, size_t limit)
{
    if (overlay)
        return file_read(arena, overlay, path, limit);
    int fd = file_open((ResolvedPath){.path = path}, FOR_READING);
    if (fd < 0)
        return file_read(arena, overlay, path, limit);
    struct stat info;
    if (fstat(fd, &info) != 0 || !S_ISREG(info.st_mode) || (size_t)info.st_size > limit) {
        close(fd);
        return file_read(arena, overlay, path, limit);
    }
    FileContent content = {.size = (size_t)info.st_size, .modified = info.st_mtime};
    content.error = read_all(arena, fd, content.size, &content.bytes);
    close(fd);
    return content;
}

FileContent file_read_start(Arena *arena, const Overlay *overlay, Str path, size_t count)
{
    return read_file(arena, overlay, path, SIZE_MAX, count);
}
