// Examines, lists and reads. Every file is opened so that others may still write, rename or delete
// it. Modes are made up: Windows has a read-only flag, and no execute bit.
#include "base/windows/win32.h"

#include <wchar.h>

enum { LONGEST_READ = 1 << 30, LISTING_BYTES = 32 * 1024 };

static bool is_link(HANDLE handle)
{
    Arena scratch = {0};
    bool has_target = handle_link_target(&scratch, handle).len;
    arena_free(&scratch);
    return has_target;
}

static unsigned mode_of(HANDLE handle, DWORD attributes)
{
    if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) && is_link(handle))
        return S_IFLNK | 0777;
    if (attributes & FILE_ATTRIBUTE_DIRECTORY)
        return S_IFDIR | 0755;
    if (GetFileType(handle) != FILE_TYPE_DISK)
        return S_IFIFO | 0644;
    return attributes & FILE_ATTRIBUTE_READONLY ? S_IFREG | 0444 : S_IFREG | 0644;
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

bool handle_examine(int handle, FileInfo *info)
{
    const int64_t ticks_a_second = 10000000;
    const int64_t seconds_before_1970 = 11644473600;
    BY_HANDLE_FILE_INFORMATION found;
    if (!succeeded(GetFileInformationByHandle(handle_of(handle), &found)))
        return false;
    int64_t ticks =
        (int64_t)joined(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime);
    *info = (FileInfo){
        .mode = mode_of(handle_of(handle), found.dwFileAttributes),
        .size = joined(found.nFileSizeHigh, found.nFileSizeLow),
        .modified = ticks / ticks_a_second - seconds_before_1970,
        .modified_nanoseconds = ticks % ticks_a_second * 100,
        .version = joined(found.nFileIndexHigh ^ found.dwVolumeSerialNumber, found.nFileIndexLow),
    };
    return true;
}

static int open_to_examine(ResolvedPath at, bool follows)
{
    return number_of(open_existing(at, FILE_READ_ATTRIBUTES, SHARE_ALL,
                                   follows ? 0 : FILE_FLAG_OPEN_REPARSE_POINT));
}

bool disk_examine(ResolvedPath at, bool follows, FileInfo *info)
{
    int handle = open_to_examine(at, follows && !at.boundary);
    // A program from the Store, such as python.exe, is a reparse point that only starting it
    // follows.
    if (handle < 0 && errno == -ERROR_CANT_ACCESS_FILE)
        handle = open_to_examine(at, false);
    bool exists = handle >= 0 && handle_examine(handle, info);
    handle_close(handle);
    return exists;
}

Str disk_link_target(Arena *arena, ResolvedPath at)
{
    int handle = open_to_examine(at, false);
    Str target = handle < 0 ? S("") : handle_link_target(arena, handle_of(handle));
    handle_close(handle);
    return target;
}

Str disk_real_path(Arena *arena, Str path)
{
    int handle = open_to_examine((ResolvedPath){.path = path}, true);
    if (handle < 0)
        return path;
    Str real = handle_path(arena, handle_of(handle));
    handle_close(handle);
    NativePath native;
    // Some drives, such as those in memory, cannot say where a file is.
    if (!real.len && native_path(path, &native))
        return path_join(arena, S("/"), from_wide(arena, native.text, wcslen(native.text)));
    return real;
}

bool disk_may_run(Str path)
{
    return str_in_nocase(str_skip(path, str_find_last(path, '.')), PROGRAM_ENDINGS);
}

bool disk_may_write(Str path)
{
    int handle =
        number_of(open_existing((ResolvedPath){.path = path}, FILE_ADD_FILE, SHARE_ALL, 0));
    handle_close(handle);
    return handle >= 0;
}

int disk_open(ResolvedPath at)
{
    return number_of(open_existing(at, GENERIC_READ, SHARE_ALL, 0));
}

static FileKind listed_kind(DWORD attributes)
{
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT)
        return FILE_SPECIAL;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
}

static void visit_batch(Arena *arena, const char *next, NameVisitor *visit, void *state)
{
    for (DWORD step = 1; step; next += step) {
        const FILE_DIRECTORY_INFORMATION *entry = (const void *)next;
        Str name = from_wide(arena, entry->FileName, entry->FileNameLength / sizeof(wchar_t));
        if (!str_is(name, ".") && !str_is(name, ".."))
            visit(state, name, listed_kind(entry->FileAttributes));
        step = entry->NextEntryOffset;
    }
}

// Not every file system can list ids as well, and this is the one call that does not ask for them.
static bool read_batch(int handle, void *batch)
{
    NTSTATUS status =
        NtQueryDirectoryFile(handle_of(handle), NULL, NULL, NULL, &(IO_STATUS_BLOCK){0}, batch,
                             LISTING_BYTES, FileDirectoryInformation, FALSE, NULL, FALSE);
    SetLastError(RtlNtStatusToDosError(status));
    return status >= 0;
}

bool disk_list(Arena *arena, ResolvedPath at, NameVisitor *visit, void *state)
{
    int handle = disk_open(at);
    FileInfo info;
    bool is_listed =
        handle >= 0 && handle_examine(handle, &info) && (S_ISDIR(info.mode) || fail_as(ENOTDIR));
    if (is_listed) {
        uint64_t batch[LISTING_BYTES / sizeof(uint64_t)];
        while (read_batch(handle, batch))
            visit_batch(arena, (const char *)batch, visit, state);
        // An empty drive has not even ".".
        is_listed = succeeded(GetLastError() == ERROR_NO_MORE_FILES ||
                              GetLastError() == ERROR_FILE_NOT_FOUND);
    }
    handle_close(handle);
    return is_listed;
}

static ptrdiff_t read_some(int handle, char *into, size_t count, OVERLAPPED *place)
{
    DWORD got = 0;
    BOOL is_read = ReadFile(handle_of(handle), into, (DWORD)MIN(count, LONGEST_READ), &got, place);
    if (!succeeded(is_read || GetLastError() == ERROR_HANDLE_EOF ||
                   GetLastError() == ERROR_BROKEN_PIPE))
        return -1;
    return got;
}

ptrdiff_t handle_read(int handle, char *into, size_t count)
{
    return read_some(handle, into, count, NULL);
}

ptrdiff_t handle_read_at(int handle, char *into, size_t count, size_t offset)
{
    return read_some(handle, into, count,
                     &(OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)});
}

void handle_close(int handle)
{
    if (handle >= 0)
        CloseHandle(handle_of(handle));
}
