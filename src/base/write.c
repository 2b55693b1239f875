// A file is replaced by writing a draft, flushing it and renaming it.
#include "base/write.h"

#include "base/disk.h"
#include "base/path.h"
#include "base/system.h"
#include "base/walk.h"

#include <errno.h>

enum { LOCK_WAIT_MS = 60000, LOCK_RETRY_MS = 2 };

static Error error_unless(Arena *arena, bool has_succeeded)
{
    return has_succeeded ? (Error){0} : system_error(arena);
}

static Error remove_file(Arena *arena, const Overlay *overlay, Str path)
{
    return error_unless(arena, disk_remove_file(overlay, path));
}

void file_set_mode(const Overlay *overlay, Str path, unsigned mode)
{
    disk_set_mode(overlay, path, mode);
}

static Error create(Arena *arena, const Overlay *overlay, Str path, Str bytes, unsigned mode,
                    bool flushes)
{
    int fd = disk_create(overlay, path, mode);
    if (fd < 0)
        return system_error(arena);
    Error error = error_unless(arena, handle_write(fd, bytes) && (!flushes || handle_flush(fd)));
    handle_close(fd);
    if (failed(error))
        disk_remove_file(overlay, path);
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
    return error_unless(arena, disk_make_hard_link(overlay, path, existing));
}

Error link_create(Arena *arena, const Overlay *overlay, Str path, Str target)
{
    bool is_to_folder = ON_WINDOWS && file_kind(overlay, path_join(arena, path_parent(path),
                                                                   target)) == FILE_FOLDER;
    return link_create_ahead(arena, overlay, path, target, is_to_folder);
}

Error link_create_ahead(Arena *arena, const Overlay *overlay, Str path, Str target,
                        bool is_to_folder)
{
    return error_unless(arena, disk_make_link(overlay, path, target, is_to_folder));
}

LinkSupport link_support(Str path)
{
    while (ON_WINDOWS && !path_is_root(path) && !S_ISDIR(file_mode(ON_DISK, path)))
        path = path_parent(path);
    return disk_link_support(path);
}

Error folder_create(Arena *arena, const Overlay *overlay, Str path)
{
    return error_unless(arena, disk_make_folder(overlay, path, 0777));
}

Error file_append_line(Arena *arena, const Overlay *overlay, Str path, Str line)
{
    int fd = disk_open_log(overlay, path, 0600);
    if (fd < 0)
        return system_error(arena);
    Error error = {.cause = S("it is not a regular file")};
    FileInfo info;
    if (handle_examine(fd, &info) && S_ISREG(info.mode)) {
        // A line that a full disk cut short must not spoil the next one.
        char last = '\n';
        bool is_torn =
            info.size && handle_read_at(fd, &last, 1, info.size - 1) == 1 && last != '\n';
        bool is_written = handle_write(fd, fmt(arena, "{}{}\n", is_torn ? "\n" : "", line));
        error = error_unless(arena, is_written && handle_flush(fd));
    }
    handle_close(fd);
    return error;
}

Error file_rename(Arena *arena, const Overlay *overlay, Str from, Str to)
{
    if (disk_rename(overlay, from, to))
        return (Error){0};
    return errno == ENODEV ? (Error){.cause = S("it is on another file system")}
                           : system_error(arena);
}

Error remove_all(Arena *arena, const Overlay *overlay, Str path)
{
    unsigned mode = file_mode(overlay, path);
    if (!mode)
        return error_unless(arena, errno == ENOENT);
    if (!S_ISDIR(mode))
        return remove_file(arena, overlay, path);
    Folders folders = {.arena = arena, .overlay = overlay};
    FolderWalk walk =
        folder_walk(&folders, path, (WalkOptions){.includes_top = true, .most_levels = SIZE_MAX});
    Strs emptied = {0};
    Error error = {0};
    for (WalkEntry entry; !failed(error) && walk_next(&walk, &entry);) {
        if (entry.is_link || entry.kind != FILE_FOLDER) {
            error = remove_file(arena, overlay, entry.path);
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
    return error_unless(arena, disk_remove_folder(overlay, path));
}

static Error flush(Arena *arena, const Overlay *overlay, Str path, Map *flushed)
{
    return error_unless(arena,
                        disk_flush(arena, overlay_follow(arena, overlay, path, true), flushed));
}

Error folder_flush(Arena *arena, const Overlay *overlay, Str path)
{
    return flush(arena, overlay, path, NULL);
}

// A whole file system also waits for what other programs have written, so a few go one by one.
Error flush_all(Arena *arena, const Overlay *overlay, Strs paths)
{
    enum { FEW = 32 };
    Map flushed = {0};
    Error error = {0};
    FOR_EACH (path, paths)
        TRY(error, flush(arena, overlay, path, paths.len > FEW ? &flushed : NULL));
    return error;
}

Str temporary_folder(const Context *context)
{
    Str folder = context_variable(context, str(ON_WINDOWS ? "TEMP" : "TMPDIR"));
    return file_real_path(context->arena, ON_DISK, path_is_absolute(folder) ? folder : S("/tmp"));
}

static Error add_random_ending(Arena *arena, Str *path)
{
    size_t noise = 0;
    if (!random_bytes(&noise, sizeof noise))
        return system_error(arena);
    *path = fmt(arena, "{}{}", *path, noise);
    return (Error){0};
}

Error make_unique_folder(Arena *arena, const Overlay *overlay, Str *path)
{
    Str unique = *path;
    Error error = add_random_ending(arena, &unique);
    if (!failed(TRY(error, error_unless(arena, disk_make_folder(overlay, unique, S_IRWXU)))))
        *path = unique;
    return error;
}

Error make_folders(Arena *arena, const Overlay *overlay, Str path)
{
    if (path_is_root(path) || file_exists(overlay, path))
        return (Error){0};
    Error error = make_folders(arena, overlay, path_parent(path));
    if (!failed(error))
        error = folder_create(arena, overlay, path);
    // Another process may have made it meanwhile.
    return failed(error) && !file_exists(overlay, path) ? error : (Error){0};
}

static FolderLock wait_for_lock(Arena *arena, ResolvedPath folder)
{
    for (int64_t deadline = clock_ms() + LOCK_WAIT_MS; clock_ms() < deadline;
         sleep_ms(LOCK_RETRY_MS)) {
        int fd = disk_lock(folder);
        if (fd >= 0 || errno != EWOULDBLOCK)
            return (FolderLock){.fd = fd, .error = error_unless(arena, fd >= 0)};
    }
    return (FolderLock){
        .fd = -1, .error.cause = S("another process has kept its folder locked for a minute")};
}

FolderLock folder_lock(Arena *arena, const Overlay *overlay, Str folder)
{
    Error error = make_folders(arena, overlay, folder);
    if (failed(error))
        return (FolderLock){.fd = -1, .error = error};
    return wait_for_lock(arena, overlay_follow(arena, overlay, folder, true));
}

bool file_is_locked(const Overlay *overlay, Str file)
{
    return disk_is_locked(overlay, file);
}

void folder_unlock(FolderLock lock)
{
    handle_close(lock.fd);
}

static Error replace_by_draft(Arena *arena, const Overlay *overlay, Str path, Str bytes)
{
    // One name for every draft, so that the next write clears what a kill left behind.
    Str draft = path_join(arena, path_parent(path), S(".loadout.tmp"));
    disk_remove_file(overlay, draft);
    Error error = file_create(arena, overlay, draft, bytes, 0666);
    if (failed(error))
        return error;
    unsigned mode = file_mode(overlay, path);
    if (S_ISREG(mode))
        file_set_mode(overlay, draft, mode & 0777);
    error = file_rename(arena, overlay, draft, path);
    if (failed(error))
        disk_remove_file(overlay, draft);
    return error;
}

Error file_replace(Arena *arena, const Overlay *overlay, Str path, Str bytes)
{
    FolderLock lock = folder_lock(arena, overlay, path_parent(path));
    Error error = lock.error;
    if (!failed(TRY(error, replace_by_draft(arena, overlay, path, bytes))))
        folder_flush(arena, overlay, path_parent(path));
    folder_unlock(lock);
    return error;
}

Error file_replace_private(Arena *arena, Str path, Str bytes)
{
    Str draft = fmt(arena, "{}.", path);
    Error error = add_random_ending(arena, &draft);
    if (failed(TRY(error, file_create_unflushed(arena, ON_DISK, draft, bytes, 0600))))
        return error;
    if (failed(TRY(error, file_rename(arena, ON_DISK, draft, path))))
        disk_remove_file(ON_DISK, draft);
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
    int fd = disk_open_stream(path);
    Error error = error_unless(arena, fd >= 0 && handle_write(fd, bytes));
    handle_close(fd);
    return error;
}

bool path_enters_git(Str path)
{
    FOR_EACH_FIELD (name, path, '/')
        if (str_eq_nocase(name, S(".git")) || (ON_WINDOWS && str_eq_nocase(name, S("git~1"))))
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
    for (; !path_is_root(path) && !file_exists(ON_DISK, path); path = path_parent(path))
        if (file_is_link(ON_DISK, path))
            return false;
    return path_within(file_real_path(arena, ON_DISK, path), folder);
}
