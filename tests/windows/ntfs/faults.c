// Counts the calls that change the disk, and has one of them go wrong. NTFS_FAULT is one of:
//
//   signal=KILL:N    The process ends just before change N.
//   error=ENOSPC:N   The disk is full for change N, and with "N+" for all later ones too.
//   scanner          Another program holds each file for a moment, and so delays its deletion.
#include "layer.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <winioctl.h>

REAL(CreateFileW);
REAL(WriteFile);
REAL(CreateDirectoryW);
REAL(CreateSymbolicLinkW);
REAL(DeviceIoControl);
REAL(MoveFileExW);
REAL(DeleteFileW);
REAL(RemoveDirectoryW);

static Str fault;
static FILE *calls;
static atomic_size_t changes;
static _Thread_local bool was_held;

static bool has_room(const char *call)
{
    size_t number = ++changes;
    if (calls)
        (void)fprintf(calls, "%s %d\n", call, (int)number);
    Str when = fault;
    Str kind = str_cut(&when, ':');
    bool lasts = str_eat_end(&when, "+");
    if (!when.len || (lasts ? number < str_to_count(when) : number != str_to_count(when)))
        return true;
    if (str_is(kind, "signal=KILL"))
        TerminateProcess(GetCurrentProcess(), 137);
    return refuse(ERROR_DISK_FULL);
}

// Every first try fails.
static bool is_free(DWORD error)
{
    was_held = str_is(fault, "scanner") && !was_held;
    return !was_held || refuse(error);
}

static HANDLE WINAPI create_file(LPCWSTR name, DWORD access, DWORD sharing,
                                 SECURITY_ATTRIBUTES *rights, DWORD disposition, DWORD flags,
                                 HANDLE template)
{
    bool rewrites = disposition == OPEN_EXISTING && access == GENERIC_WRITE &&
                    !(flags & FILE_FLAG_OPEN_REPARSE_POINT);
    if ((disposition != OPEN_EXISTING && !has_room("CreateFile")) ||
        (rewrites && !is_free(ERROR_SHARING_VIOLATION)))
        return INVALID_HANDLE_VALUE;
    return real_CreateFileW(name, access, sharing, rights, disposition, flags, template);
}

static BOOL WINAPI write_file(HANDLE handle, const void *bytes, DWORD count, DWORD *written,
                              OVERLAPPED *overlapped)
{
    return (!held_file(handle) || has_room("WriteFile")) &&
           real_WriteFile(handle, bytes, count, written, overlapped);
}

static BOOL WINAPI make_folder(LPCWSTR name, SECURITY_ATTRIBUTES *rights)
{
    return has_room("CreateDirectory") && real_CreateDirectoryW(name, rights);
}

static BOOLEAN WINAPI make_symbolic_link(LPCWSTR name, LPCWSTR target, DWORD flags)
{
    return has_room("CreateSymbolicLink") && real_CreateSymbolicLinkW(name, target, flags);
}

static BOOL WINAPI control(HANDLE handle, DWORD code, void *in, DWORD in_size, void *out,
                           DWORD room, DWORD *size, OVERLAPPED *overlapped)
{
    return (code != FSCTL_SET_REPARSE_POINT || has_room("SetReparsePoint")) &&
           real_DeviceIoControl(handle, code, in, in_size, out, room, size, overlapped);
}

static BOOL WINAPI move(LPCWSTR from, LPCWSTR to, DWORD flags)
{
    return is_free(ERROR_ACCESS_DENIED) && has_room("MoveFile") &&
           real_MoveFileExW(from, to, flags);
}

static BOOL WINAPI remove_file(LPCWSTR name)
{
    return is_free(ERROR_SHARING_VIOLATION) && has_room("DeleteFile") && real_DeleteFileW(name);
}

static BOOL WINAPI remove_folder(LPCWSTR name)
{
    DWORD error =
        link_attributes(linux_path(name).text) ? ERROR_SHARING_VIOLATION : ERROR_DIR_NOT_EMPTY;
    return is_free(error) && has_room("RemoveDirectory") && real_RemoveDirectoryW(name);
}

void hook_faults(void)
{
    fault = str(getenv("NTFS_FAULT"));
    if (getenv("NTFS_CALLS"))
        calls = fopen(getenv("NTFS_CALLS"), "wb");
    HOOK(CreateFileW, create_file);
    HOOK(WriteFile, write_file);
    HOOK(CreateDirectoryW, make_folder);
    HOOK(CreateSymbolicLinkW, make_symbolic_link);
    HOOK(DeviceIoControl, control);
    HOOK(MoveFileExW, move);
    HOOK(DeleteFileW, remove_file);
    HOOK(RemoveDirectoryW, remove_folder);
}
