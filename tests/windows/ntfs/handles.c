// Keeps track of what the program has open. So it can say where a file really is, list links, and
// refuse to move a folder that is in use, none of which Wine does.
#include "layer.h"

#include <stdlib.h>

enum { MOST_OPEN = 256, LINUX_FOLDER = 4, LINUX_LINK = 10 };

static HeldFile files[MOST_OPEN];
static SRWLOCK files_lock = SRWLOCK_INIT;

REAL(CreateFileW);
REAL(CloseHandle);
REAL(GetFileInformationByHandle);
REAL(GetFinalPathNameByHandleW);
REAL(NtQueryDirectoryFile);
REAL(MoveFileExW);
REAL(RemoveDirectoryW);

static HeldFile *slot_of(HANDLE handle)
{
    for (size_t i = 0; i < MOST_OPEN; i++)
        if (files[i].handle == handle)
            return &files[i];
    return NULL;
}

HeldFile *held_file(HANDLE handle)
{
    return handle ? slot_of(handle) : NULL;
}

static LinuxPath with_real_folder(Arena *arena, const char *path)
{
    LinuxPath real = linux_real_path(str_c(arena, path_parent(str(path))));
    Str whole = fmt(arena, "{}/{}", str(real.text), path_name(str(path)));
    lstrcpynA(real.text, str_c(arena, whole), sizeof real.text);
    return real;
}

static HANDLE WINAPI create_file(LPCWSTR name, DWORD access, DWORD sharing,
                                 SECURITY_ATTRIBUTES *rights, DWORD disposition, DWORD flags,
                                 HANDLE template)
{
    LinuxPath path = linux_path(name);
    bool is_link = (flags & FILE_FLAG_OPEN_REPARSE_POINT) && *linux_link_target(path.text).text;
    if (is_link && disposition == CREATE_NEW) {
        SetLastError(ERROR_FILE_EXISTS);
        return INVALID_HANDLE_VALUE;
    }
    HANDLE handle =
        is_link ? CreateEventW(NULL, TRUE, FALSE, NULL)
                : real_CreateFileW(name, access, sharing, rights, disposition, flags, template);
    if (handle == INVALID_HANDLE_VALUE || !*path.text)
        return handle;
    Arena scratch = {0};
    path = is_link ? with_real_folder(&scratch, path.text) : linux_real_path(path.text);
    arena_free(&scratch);
    AcquireSRWLockExclusive(&files_lock);
    *slot_of(NULL) = (HeldFile){.handle = handle, .path = path, .is_link = is_link};
    ReleaseSRWLockExclusive(&files_lock);
    return handle;
}

static BOOL WINAPI close_handle(HANDLE handle)
{
    AcquireSRWLockExclusive(&files_lock);
    HeldFile *file = held_file(handle);
    if (file && file->listing)
        linux_call(LINUX_CLOSE, file->listing, 0, 0);
    if (file)
        file->handle = NULL;
    ReleaseSRWLockExclusive(&files_lock);
    return real_CloseHandle(handle);
}

static BOOL WINAPI examine(HANDLE handle, BY_HANDLE_FILE_INFORMATION *found)
{
    const HeldFile *file = held_file(handle);
    if (!file || !file->is_link)
        return real_GetFileInformationByHandle(handle, found);
    *found = (BY_HANDLE_FILE_INFORMATION){.dwFileAttributes = link_attributes(file->path.text)};
    return TRUE;
}

// Every other drive is a folder of drive Z, as one that `subst` has made.
static DWORD WINAPI final_path(HANDLE handle, LPWSTR into, DWORD room, DWORD flags)
{
    const HeldFile *file = held_file(handle);
    if (!file)
        return real_GetFinalPathNameByHandleW(handle, into, room, flags);
    Arena scratch = {0};
    Str path = str(file->path.text);
    Str shared = str(getenv("NTFS_SHARE"));
    Str name = fmt(&scratch, "//?/Z:{}", path);
    if (path_within(path, shared))
        name = fmt(&scratch, "//?/UNC/files/team/{}", path_below(path, shared));
    lstrcpynW(into, to_wide(&scratch, str_swap(&scratch, name, "/", '\\')), (int)room);
    arena_free(&scratch);
    return (DWORD)lstrlenW(into);
}

typedef struct {
    uint64_t inode, offset;
    uint16_t length;
    uint8_t type;
    char name[];
} LinuxEntry;

static ULONG describe_entry(const LinuxEntry *entry, FILE_DIRECTORY_INFORMATION *into)
{
    *into = (FILE_DIRECTORY_INFORMATION){.FileAttributes = FILE_ATTRIBUTE_NORMAL};
    if (entry->type == LINUX_FOLDER)
        into->FileAttributes = FILE_ATTRIBUTE_DIRECTORY;
    if (entry->type == LINUX_LINK)
        into->FileAttributes = FILE_ATTRIBUTE_REPARSE_POINT;
    int units = MultiByteToWideChar(CP_UTF8, 0, entry->name, -1, into->FileName, MAX_PATH);
    into->FileNameLength = (ULONG)(units - 1) * sizeof(wchar_t);
    return (ULONG)(sizeof *into + into->FileNameLength + 7) & ~7U;
}

static NTSTATUS NTAPI list_folder(HANDLE handle, HANDLE event, PIO_APC_ROUTINE routine, void *state,
                                  IO_STATUS_BLOCK *status, void *into, ULONG room,
                                  FILE_INFORMATION_CLASS class, BOOLEAN is_single,
                                  UNICODE_STRING *mask, BOOLEAN restarts)
{
    HeldFile *folder = held_file(handle);
    if (!folder || class != FileDirectoryInformation)
        return real_NtQueryDirectoryFile(handle, event, routine, state, status, into, room, class,
                                         is_single, mask, restarts);
    if (!folder->listing)
        folder->listing = linux_call(LINUX_OPEN, (intptr_t)folder->path.text, 0, 0);
    uint64_t batch[512] = {0};
    intptr_t size = linux_call(LINUX_GETDENTS, folder->listing, (intptr_t)batch, sizeof batch);
    FILE_DIRECTORY_INFORMATION *next = into;
    for (intptr_t at = 0; at < size;) {
        const LinuxEntry *entry = (const void *)((char *)batch + at);
        ULONG length = describe_entry(entry, next);
        at += entry->length;
        next->NextEntryOffset = at < size ? length : 0;
        next = (void *)((char *)next + length);
    }
    return size > 0 ? 0 : (NTSTATUS)0x80000006; // STATUS_NO_MORE_FILES
}

// The error that a folder's removal or move meets from the program's own handles, or 0.
static DWORD use_of(const wchar_t *name)
{
    LinuxPath path = linux_path(name);
    if (*linux_link_target(path.text).text)
        return 0;
    path = linux_real_path(path.text);
    LinuxPath current = linux_real_path(linux_path(L".").text);
    if (str_eq(str(current.text), str(path.text)))
        return ERROR_SHARING_VIOLATION;
    bool is_used = path_within(str(current.text), str(path.text));
    AcquireSRWLockShared(&files_lock);
    for (size_t i = 0; i < MOST_OPEN; i++)
        is_used |=
            files[i].handle && path_within(path_parent(str(files[i].path.text)), str(path.text));
    ReleaseSRWLockShared(&files_lock);
    return is_used ? ERROR_ACCESS_DENIED : 0;
}

static BOOL WINAPI move(LPCWSTR from, LPCWSTR to, DWORD flags)
{
    DWORD error = use_of(from);
    return error ? refuse(error) : real_MoveFileExW(from, to, flags);
}

static BOOL WINAPI remove_folder(LPCWSTR name)
{
    DWORD error = use_of(name);
    return error == ERROR_SHARING_VIOLATION ? refuse(error) : real_RemoveDirectoryW(name);
}

void hook_handles(void)
{
    HOOK(CreateFileW, create_file);
    HOOK(CloseHandle, close_handle);
    HOOK(GetFileInformationByHandle, examine);
    HOOK(GetFinalPathNameByHandleW, final_path);
    HOOK(NtQueryDirectoryFile, list_folder);
    HOOK(MoveFileExW, move);
    HOOK(RemoveDirectoryW, remove_folder);
}
