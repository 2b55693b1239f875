// What the files of the Windows back end share: UTF-16, errors as errno, and paths as the system
// takes them.
#pragma once

#include "base/disk.h"
#include "base/path.h"

#include <errno.h>

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>
#include <winternl.h>

// Only the drivers' headers declare it.
__declspec(dllimport) NTSTATUS NTAPI
    NtQueryDirectoryFile(HANDLE folder, HANDLE event, PIO_APC_ROUTINE routine, void *state,
                         IO_STATUS_BLOCK *status, void *into, ULONG room,
                         FILE_INFORMATION_CLASS class, BOOLEAN is_single, UNICODE_STRING *mask,
                         BOOLEAN restarts);

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

// A handle has only 32 bits that count, and INVALID_HANDLE_VALUE is -1.
static inline int number_of(HANDLE handle)
{
    return (int)(intptr_t)handle;
}

static inline HANDLE handle_of(int number)
{
    return (HANDLE)(intptr_t)number; // NOLINT(performance-no-int-to-ptr)
}

// GetCurrentProcessToken(), which older headers lack.
static inline HANDLE process_token(void)
{
    return handle_of(-4);
}

// It ends in a NUL.
wchar_t *to_wide(Arena *arena, Str text);
Str from_wide(Arena *arena, const wchar_t *text, size_t count);

// Both return false unless a call succeeded, with errno set: the first from GetLastError().
bool succeeded(BOOL result);
bool fail_as(int code);

// In the form \\?\C:\a\b, which has no limit of 260 characters and never names a device.
typedef struct {
    wchar_t text[SYSTEM_PATH_LIMIT];
} NativePath;

// False with errno set for a path that loadout does not follow.
bool native_path(Str path, NativePath *native);
Str system_folder(Arena *arena);
// With backslashes, for another program.
Str windows_spelling(Arena *arena, Str path);
// Where an open file really is, in loadout's form. Empty if the system cannot say.
Str handle_path(Arena *arena, HANDLE handle);
// Opens a file or a folder that exists, and holds what was opened to the boundary.
HANDLE open_existing(ResolvedPath at, DWORD access, DWORD sharing, DWORD flags);

// A name to write at. Under a boundary its folder is held open, so that it cannot be swapped.
typedef struct {
    NativePath name;
    int folder;
} Address;

// If this returns true, address_leave() must follow. That passes `result` on, and keeps errno.
bool address_of(const Overlay *overlay, Str path, Address *address);
bool address_leave(const Address *address, bool result);
// The same for a new name, which must be one that other programs can use.
bool address_of_new(const Overlay *overlay, Str path, Address *address);

// Rights for the user alone, which what is made in a folder inherits.
typedef struct {
    SECURITY_ATTRIBUTES attributes;
    SECURITY_DESCRIPTOR descriptor;
    DWORD list[(sizeof(ACL) + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE) / sizeof(DWORD)];
} PrivateRights;

bool private_rights(PrivateRights *rights, bool is_folder);
// Gives a file that is about to replace another that one's rights, unless it has its own.
void pass_on_rights(const wchar_t *replaced, const wchar_t *file);

// The data of a reparse point. The target is empty for one that is no symbolic link or junction.
Str reparse_target(Arena *arena, Str data);
Str junction_data(Arena *arena, Str target);
Str handle_link_target(Arena *arena, HANDLE handle);

// One text from which the program gets those arguments back. False if it cannot.
bool command_line(Arena *arena, Strs arguments, Str *program, Str *line);
