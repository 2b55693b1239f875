// Examines and reads files. Each path is first followed through the overlay, which either has the
// answer or says where on the disk it is.
#include "base/file.h"

#include "base/disk.h"
#include "base/path.h"
#include "base/system.h"

#include <errno.h>

Error system_error(Arena *arena)
{
    int code = errno;
    if (code == EXDEV)
        return (Error){.cause = S("it " BOUNDARY_ERROR)};
    return (Error){.cause = str_lower(arena, system_error_text(arena, code))};
}

// stat() or lstat().
static bool examine(const Overlay *overlay, Str path, bool follows, FileInfo *info)
{
    Arena scratch = {0};
    ResolvedPath at = overlay_follow(&scratch, overlay, path, follows);
    bool exists = at.entry;
    if (at.entry)
        *info = (FileInfo){
            .mode = at.entry->mode, .size = at.entry->size, .modified = at.entry->modified};
    else
        exists = disk_examine(at, follows, info);
    int cause = errno;
    arena_free(&scratch);
    errno = cause;
    return exists;
}

FileKind file_kind(const Overlay *overlay, Str path)
{
    FileInfo info;
    if (!examine(overlay, path, true, &info))
        return FILE_MISSING;
    if (S_ISREG(info.mode))
        return FILE_REGULAR;
    return S_ISDIR(info.mode) ? FILE_FOLDER : FILE_SPECIAL;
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
    return disk_real_path(arena, path);
}

Str file_eventual_path(Arena *arena, const Overlay *overlay, Str path)
{
    if (path_is_root(path) || file_exists(overlay, path))
        return file_real_path(arena, overlay, path);
    return path_join(arena, file_eventual_path(arena, overlay, path_parent(path)), path_name(path));
}

unsigned file_mode(const Overlay *overlay, Str path)
{
    FileInfo info;
    return examine(overlay, path, false, &info) ? info.mode : 0;
}

bool file_is_link(const Overlay *overlay, Str path)
{
    return S_ISLNK(file_mode(overlay, path));
}

Str file_link_target(Arena *arena, const Overlay *overlay, Str path)
{
    ResolvedPath at = overlay_follow(arena, overlay, path, false);
    if (!at.entry)
        return disk_link_target(arena, at);
    Str stored = {0};
    if (S_ISLNK(at.entry->mode))
        overlay->fetch(arena, overlay->state, at.entry, &stored);
    return stored;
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
    return file_kind(ON_DISK, path) == FILE_REGULAR && disk_may_run(path);
}

bool folder_is_writable(Str path)
{
    return file_kind(ON_DISK, path) == FILE_FOLDER && disk_may_write(path);
}

static Str describe_irregular(unsigned mode)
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
        ptrdiff_t got = handle_read(fd, data + bytes->len, count - bytes->len);
        if (got < 0)
            return system_error(arena);
        if (got == 0)
            break;
        bytes->len += (size_t)got;
    }
    return (Error){0};
}

static Error read_bytes(Arena *arena, const Overlay *overlay, Str path, size_t count, Str *bytes)
{
    ResolvedPath at = overlay_follow(arena, overlay, path, true);
    if (overlay && at.entry) {
        Error error = overlay->fetch(arena, overlay->state, at.entry, bytes);
        *bytes = str_take(*bytes, count);
        return error;
    }
    int fd = disk_open(at);
    if (fd < 0)
        return system_error(arena);
    Error error = read_all(arena, fd, count, bytes);
    handle_close(fd);
    return error;
}

static FileContent read_file(Arena *arena, const Overlay *overlay, Str path, size_t limit,
                             size_t count)
{
    FileInfo info;
    if (!examine(overlay, path, true, &info)) {
        bool missing = errno == ENOENT || errno == ENOTDIR;
        return (FileContent){.error = system_error(arena), .missing = missing};
    }
    FileContent content = {.size = info.size, .modified = info.modified};
    if (!S_ISREG(info.mode))
        content.error.cause = describe_irregular(info.mode);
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
    int fd = disk_open((ResolvedPath){.path = path});
    if (fd < 0)
        return file_read(arena, overlay, path, limit);
    FileInfo info;
    if (!handle_examine(fd, &info) || !S_ISREG(info.mode) || info.size > limit) {
        handle_close(fd);
        return file_read(arena, overlay, path, limit);
    }
    FileContent content = {.size = info.size, .modified = info.modified};
    content.error = read_all(arena, fd, content.size, &content.bytes);
    handle_close(fd);
    return content;
}

FileContent file_read_start(Arena *arena, const Overlay *overlay, Str path, size_t count)
{
    return read_file(arena, overlay, path, SIZE_MAX, count);
}
