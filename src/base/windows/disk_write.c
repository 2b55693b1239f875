// Writes, renames and removes. A virus scanner or an indexer may hold any file for a moment, so a
// call that is refused is tried again for a while.
#include "base/folder.h"
#include "base/system.h"
#include "base/windows/win32.h"

#include <wchar.h>

enum { BUSY_WAIT_MS = 2000, BUSY_RETRY_MS = 20, LONGEST_WRITE = 1 << 24 };

static bool is_private(unsigned mode)
{
    return !(mode & 077);
}

// 0 if nothing is there.
static DWORD attributes_of(const Address *at)
{
    DWORD attributes = GetFileAttributesW(at->name.text);
    return attributes == INVALID_FILE_ATTRIBUTES ? 0 : attributes;
}

static int open_named(const Overlay *overlay, Str path, DWORD access, DWORD disposition,
                      unsigned mode)
{
    Address at;
    PrivateRights rights;
    if ((is_private(mode) && !private_rights(&rights, false)) ||
        !address_of_new(overlay, path, &at))
        return -1;
    DWORD flags = mode & S_IWUSR ? FILE_ATTRIBUTE_NORMAL : FILE_ATTRIBUTE_READONLY;
    HANDLE handle =
        CreateFileW(at.name.text, access, SHARE_ALL, is_private(mode) ? &rights.attributes : NULL,
                    disposition, flags | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    address_leave(&at, succeeded(handle != INVALID_HANDLE_VALUE));
    return number_of(handle);
}

int disk_open_stream(Str path)
{
    return number_of(open_existing((ResolvedPath){.path = path}, GENERIC_WRITE, SHARE_ALL, 0));
}

int disk_create(const Overlay *overlay, Str path, unsigned mode)
{
    return open_named(overlay, path, GENERIC_WRITE, CREATE_NEW, mode);
}

int disk_open_log(const Overlay *overlay, Str path, unsigned mode)
{
    return open_named(overlay, path, GENERIC_READ | FILE_APPEND_DATA, OPEN_ALWAYS, mode);
}

bool handle_write(int handle, Str bytes)
{
    for (DWORD written = 0; bytes.len; bytes = str_skip(bytes, written))
        if (!succeeded(WriteFile(handle_of(handle), bytes.ptr, (DWORD)MIN(bytes.len, LONGEST_WRITE),
                                 &written, NULL)))
            return false;
    return true;
}

bool handle_flush(int handle)
{
    return succeeded(FlushFileBuffers(handle_of(handle)));
}

bool disk_make_folder(const Overlay *overlay, Str path, unsigned mode)
{
    Address at;
    PrivateRights rights;
    if ((is_private(mode) && !private_rights(&rights, true)) || !address_of_new(overlay, path, &at))
        return false;
    return address_leave(&at, succeeded(CreateDirectoryW(
                                  at.name.text, is_private(mode) ? &rights.attributes : NULL)));
}

// A program that holds a file open holds all its names, so a second name could not be removed.
bool disk_make_hard_link(const Overlay *overlay, Str path, Str existing)
{
    (void)overlay;
    (void)path;
    (void)existing;
    return fail_as(EPERM);
}

// After a failure. Windows also says "access is denied" of an open file, or a folder with one in
// it.
static bool waits_to_retry(int64_t deadline)
{
    if (errno != EBUSY && errno != EACCES)
        return false;
    if (clock_ms() >= deadline)
        return fail_as(errno == EACCES ? ETXTBSY : EBUSY);
    sleep_ms(BUSY_RETRY_MS);
    return true;
}

static void set_read_only(const Address *at, DWORD attributes, bool is_read_only)
{
    int cause = errno;
    DWORD others = attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY;
    SetFileAttributesW(at->name.text,
                       others | (is_read_only ? FILE_ATTRIBUTE_READONLY : FILE_ATTRIBUTE_NORMAL));
    errno = cause;
}

// A program's current folder can be neither moved nor removed, and nor can one above it.
static void step_out_of(const Address *at)
{
    Arena scratch = {0};
    Str path =
        path_join(&scratch, S("/"), from_wide(&scratch, at->name.text, wcslen(at->name.text)));
    if (path_within(disk_real_path(&scratch, S(".")), path))
        SetCurrentDirectoryW(to_wide(&scratch, windows_spelling(&scratch, path_parent(path))));
    arena_free(&scratch);
}

// A deleted file keeps its name, and cannot be opened, until the last program has closed it.
static bool holds_only_deleted_files(Str path)
{
    Arena scratch = {0};
    Folder folder = folder_read(&scratch, ON_DISK, path);
    bool has_other = failed(folder.error);
    for (size_t i = 0; i < folder.children.len && !has_other; i++)
        has_other = file_mode(ON_DISK, path_join(&scratch, path, folder.children.at[i].name));
    arena_free(&scratch);
    errno = ENOTEMPTY;
    return !has_other;
}

static bool remove_named(const Address *at, Str path)
{
    DWORD attributes = attributes_of(at);
    if (attributes & FILE_ATTRIBUTE_READONLY)
        set_read_only(at, attributes, false);
    bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
    if (is_folder)
        step_out_of(at);
    int64_t deadline = clock_ms() + BUSY_WAIT_MS;
    while (!succeeded(is_folder ? RemoveDirectoryW(at->name.text) : DeleteFileW(at->name.text))) {
        if (errno == ENOTEMPTY && holds_only_deleted_files(path))
            errno = EBUSY;
        if (!waits_to_retry(deadline))
            return false;
    }
    return true;
}

bool disk_remove_file(const Overlay *overlay, Str path)
{
    Address at;
    if (S_ISDIR(file_mode(overlay, path)))
        return fail_as(EISDIR);
    return address_of(overlay, path, &at) && address_leave(&at, remove_named(&at, path));
}

bool disk_remove_folder(const Overlay *overlay, Str path)
{
    Address at;
    unsigned mode = file_mode(overlay, path);
    if (mode && !S_ISDIR(mode))
        return fail_as(ENOTDIR);
    return address_of(overlay, path, &at) && address_leave(&at, remove_named(&at, path));
}

void disk_set_mode(const Overlay *overlay, Str path, unsigned mode)
{
    Address at;
    if (file_is_link(overlay, path) || !address_of(overlay, path, &at))
        return;
    DWORD attributes = attributes_of(&at);
    bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
    bool is_read_only = !(mode & S_IWUSR);
    if (!is_folder && is_read_only != (bool)(attributes & FILE_ATTRIBUTE_READONLY))
        set_read_only(&at, attributes, is_read_only);
    PrivateRights rights;
    if (is_private(mode) && private_rights(&rights, is_folder))
        SetFileSecurityW(at.name.text, DACL_SECURITY_INFORMATION, &rights.descriptor);
    address_leave(&at, true);
}

static bool move(const Address *from, const Address *to)
{
    int64_t deadline = clock_ms() + BUSY_WAIT_MS;
    while (!succeeded(MoveFileExW(from->name.text, to->name.text,
                                  MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)))
        if (!waits_to_retry(deadline))
            return false;
    return true;
}

static bool replace(const Address *from, const Address *to)
{
    DWORD replaced = attributes_of(to);
    bool is_folder = attributes_of(from) & FILE_ATTRIBUTE_DIRECTORY;
    if (is_folder)
        step_out_of(from);
    if (!replaced ||
        CompareStringOrdinal(from->name.text, -1, to->name.text, -1, TRUE) == CSTR_EQUAL)
        return move(from, to);
    if (replaced & FILE_ATTRIBUTE_DIRECTORY)
        return fail_as(EISDIR);
    // Windows would put the folder in the file's place.
    if (is_folder)
        return fail_as(ENOTDIR);
    pass_on_rights(to->name.text, from->name.text);
    if (!(replaced & FILE_ATTRIBUTE_READONLY))
        return move(from, to);
    set_read_only(to, replaced, false);
    if (move(from, to))
        return true;
    set_read_only(to, replaced, true);
    return false;
}

bool disk_rename(const Overlay *overlay, Str from, Str to)
{
    Address old;
    Address new;
    if (!address_of(overlay, from, &old))
        return false;
    return address_leave(&old, address_of_new(overlay, to, &new) &&
                                   address_leave(&new, replace(&old, &new)));
}

// The file system's own journal keeps a folder's names, and renames are written through.
bool disk_flush(Arena *arena, ResolvedPath at, Map *flushed)
{
    (void)arena;
    (void)flushed;
    FileInfo info;
    if (!disk_examine(at, true, &info))
        return false;
    if (S_ISDIR(info.mode) || !(info.mode & S_IWUSR))
        return true;
    int64_t deadline = clock_ms() + BUSY_WAIT_MS;
    int handle;
    do
        handle = number_of(open_existing(at, GENERIC_WRITE, SHARE_ALL, 0));
    while (handle < 0 && waits_to_retry(deadline));
    bool is_flushed = handle >= 0 && handle_flush(handle);
    handle_close(handle);
    return is_flushed;
}

// A folder cannot be locked, so its lock is the existence of a system object that is named for it.
// Like flock(), that leaves no file and ends with the process.
static bool name_lock(ResolvedPath folder, NativePath *name)
{
    FileInfo info;
    if (!disk_examine(folder, true, &info))
        return false;
    Arena scratch = {0};
    lstrcpyW(name->text, to_wide(&scratch, fmt(&scratch, "Global\\loadout-lock-{}", info.version)));
    arena_free(&scratch);
    return true;
}

int disk_lock(ResolvedPath folder)
{
    NativePath name;
    if (!name_lock(folder, &name))
        return -1;
    HANDLE lock = CreateEventW(NULL, TRUE, FALSE, name.text);
    // Another user's lock may not even be opened.
    if (GetLastError() != ERROR_ALREADY_EXISTS && GetLastError() != ERROR_ACCESS_DENIED)
        return succeeded(lock != NULL) ? number_of(lock) : -1;
    if (lock)
        CloseHandle(lock);
    errno = EWOULDBLOCK;
    return -1;
}

bool disk_is_locked(const Overlay *overlay, Str folder)
{
    (void)overlay;
    int lock = disk_lock((ResolvedPath){.path = folder});
    handle_close(lock);
    return lock < 0 && errno == EWOULDBLOCK;
}
