// Converts texts, errors and paths between loadout's forms and those of Windows.
#include "base/windows/win32.h"

#include <wchar.h>

wchar_t *to_wide(Arena *arena, Str text)
{
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, text.len + 1);
    MultiByteToWideChar(CP_UTF8, 0, text.ptr, (int)text.len, wide, (int)text.len);
    return wide;
}

Str from_wide(Arena *arena, const wchar_t *text, size_t count)
{
    char *bytes = arena_alloc_unzeroed(arena, 3 * count);
    int len =
        WideCharToMultiByte(CP_UTF8, 0, text, (int)count, bytes, (int)(3 * count), NULL, NULL);
    return (Str){bytes, (size_t)len};
}

static const struct {
    DWORD windows;
    int posix;
} ERRORS[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_NAME, ENOENT},
    {ERROR_BAD_PATHNAME, ENOENT},
    {ERROR_INVALID_DRIVE, ENOENT},
    {ERROR_BAD_NET_NAME, ENOENT},
    {ERROR_DIRECTORY, ENOTDIR},
    {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_PRIVILEGE_NOT_HELD, ENOTSUP},
    {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_SHARING_VIOLATION, EBUSY},
    {ERROR_LOCK_VIOLATION, EBUSY},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
    {ERROR_NOT_SAME_DEVICE, ENODEV},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_CANT_RESOLVE_FILENAME, ELOOP},
    {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_BROKEN_PIPE, EPIPE},
    {ERROR_NO_DATA, EPIPE},
    {ERROR_PIPE_NOT_CONNECTED, EPIPE},
    {ERROR_BAD_EXE_FORMAT, ENOEXEC},
    {ERROR_INVALID_PARAMETER, EINVAL},
    {WSAEADDRINUSE, EADDRINUSE},
};

bool fail_as(int code)
{
    errno = code;
    return false;
}

bool succeeded(BOOL result)
{
    if (result)
        return true;
    DWORD code = GetLastError();
    for (size_t i = 0; i < COUNT_OF(ERRORS); i++)
        if (ERRORS[i].windows == code)
            return fail_as(ERRORS[i].posix);
    // system_error_text() asks Windows about these.
    return fail_as(-(int)(code & 0xFFFF));
}

static Str current_folder(Arena *arena)
{
    NativePath folder;
    DWORD count = GetCurrentDirectoryW(COUNT_OF(folder.text), folder.text);
    return path_join(arena, S("/"),
                     from_wide(arena, folder.text, count < COUNT_OF(folder.text) ? count : 0));
}

Str system_folder(Arena *arena)
{
    wchar_t folder[MAX_PATH];
    UINT count = GetSystemDirectoryW(folder, COUNT_OF(folder));
    return path_join(arena, S("/"), from_wide(arena, folder, count < COUNT_OF(folder) ? count : 0));
}

static bool names_server(Arena *arena, const wchar_t *text, Str slashed_name)
{
    Str plain = str_swap(arena, from_wide(arena, text, wcslen(text)), "\\", '/');
    return str_find(str_lower(arena, plain), slashed_name) != NOT_FOUND;
}

static bool is_on_a_drive(Arena *arena, Str slashed_name)
{
    NativePath device;
    for (wchar_t drive[] = L"A:"; drive[0] <= L'Z'; drive[0]++)
        if (QueryDosDeviceW(drive, device.text, COUNT_OF(device.text)) &&
            wcschr(device.text, L';') && names_server(arena, device.text, slashed_name))
            return true;
    return false;
}

// Merely to look at \\host\share offers the user's credentials to that host, and a scanned file may
// name any. So only those count that the user has named: by the current folder, an argument, a
// variable or a mapped drive.
static bool is_users_server(Arena *arena, Str path)
{
    Str rest = str_skip(path, 2);
    Str server = str_lower(arena, str_cut(&rest, '/'));
    if (str_in(server, ". ?"))
        return false;
    Str start = fmt(arena, "//{}/", server);
    bool is_named = names_server(arena, to_wide(arena, current_folder(arena)), start) ||
                    names_server(arena, GetCommandLineW(), start);
    wchar_t *variables = GetEnvironmentStringsW();
    for (const wchar_t *next = variables; next && *next && !is_named; next += wcslen(next) + 1)
        is_named = names_server(arena, next, start);
    FreeEnvironmentStringsW(variables);
    return is_named || is_on_a_drive(arena, str_skip(start, 1));
}

Str windows_spelling(Arena *arena, Str path)
{
    if (path.len > 1 && path_is_root(path))
        path = fmt(arena, "{}/", path);
    return str_swap(arena, path, "/", '\\');
}

static bool convert_path(Arena *arena, Str path, NativePath *native)
{
    if (!path.len || str_find(path, S("\0")) != NOT_FOUND)
        return fail_as(ENOENT);
    path = path_join(arena, path_root(path).len > 1 ? S("/") : current_folder(arena), path);
    // A further colon would name a stream that is hidden behind a file.
    if (str_has(str_skip(path, 2), ":"))
        return fail_as(ENOENT);
    bool is_shared = str_starts(path, "//");
    if (is_shared && !is_users_server(arena, path))
        return fail_as(EHOSTUNREACH);
    Str spelled = windows_spelling(arena, path);
    Str whole = is_shared ? fmt(arena, "\\\\?\\UNC{}", str_skip(spelled, 1))
                          : fmt(arena, "\\\\?\\{}", spelled);
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, whole.ptr, (int)whole.len,
                                    native->text, COUNT_OF(native->text) - 1);
    native->text[count] = L'\0';
    return count || fail_as(ENOENT);
}

bool native_path(Str path, NativePath *native)
{
    Arena scratch = {0};
    bool is_converted = convert_path(&scratch, path, native);
    int cause = errno;
    arena_free(&scratch);
    return is_converted || fail_as(cause);
}

Str handle_path(Arena *arena, HANDLE handle)
{
    NativePath real;
    DWORD count = GetFinalPathNameByHandleW(handle, real.text, COUNT_OF(real.text), 0);
    if (!count || count >= COUNT_OF(real.text))
        return S("");
    return path_join(arena, S("/"), from_wide(arena, real.text, count));
}

static bool is_inside(HANDLE handle, const Boundary *boundary)
{
    Arena scratch = {0};
    bool is_within = path_within(handle_path(&scratch, handle), boundary->workspace);
    arena_free(&scratch);
    return is_within;
}

HANDLE open_existing(ResolvedPath at, DWORD access, DWORD sharing, DWORD flags)
{
    NativePath native;
    errno = at.failure;
    if (at.failure || !native_path(at.path, &native))
        return INVALID_HANDLE_VALUE;
    HANDLE handle = CreateFileW(native.text, access, sharing, NULL, OPEN_EXISTING,
                                flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (!succeeded(handle != INVALID_HANDLE_VALUE) || !at.boundary ||
        is_inside(handle, at.boundary))
        return handle;
    CloseHandle(handle);
    errno = EXDEV;
    return INVALID_HANDLE_VALUE;
}

static bool find_address(ResolvedPath at, Address *address)
{
    address->folder = -1;
    if (at.failure)
        return fail_as(at.failure);
    if (!native_path(at.path, &address->name))
        return false;
    if (!at.boundary || at.path.len == at.boundary->workspace.len)
        return true;
    at.path = path_parent(at.path);
    address->folder =
        number_of(open_existing(at, FILE_LIST_DIRECTORY, FILE_SHARE_READ | FILE_SHARE_WRITE, 0));
    return address->folder >= 0;
}

bool address_of(const Overlay *overlay, Str path, Address *address)
{
    Arena scratch = {0};
    bool is_found = find_address(overlay_follow(&scratch, overlay, path, false), address);
    int cause = errno;
    arena_free(&scratch);
    return is_found || fail_as(cause);
}

bool address_of_new(const Overlay *overlay, Str path, Address *address)
{
    Str name = path_name(path);
    if (is_windows_device(name) || str_any(name, "<>:\"|?*") || str_ends(name, ".") ||
        str_ends(name, " "))
        return fail_as(EILSEQ);
    return address_of(overlay, path, address);
}

bool address_leave(const Address *address, bool result)
{
    handle_close(address->folder);
    return result;
}
