// Symbolic links and junctions, which are both reparse points. Making the first takes a privilege
// or Developer Mode. Anyone may make the second, but only to a local folder, by its whole path.
#include "base/windows/win32.h"

#include <winioctl.h>

// The start of a REPARSE_DATA_BUFFER, which only the drivers' headers declare. A symbolic link has
// a word of flags next, and then come the names.
typedef struct {
    uint32_t tag;
    uint16_t length, reserved;
    uint16_t target_offset, target_length, shown_offset, shown_length;
} ReparseHeader;

enum { COMMON_HEADER = offsetof(ReparseHeader, target_offset), UNPRIVILEGED_LINK = 2 };

Str reparse_target(Arena *arena, Str data)
{
    ReparseHeader header;
    if (data.len < sizeof header)
        return S("");
    memcpy(&header, data.ptr, sizeof header);
    if (header.tag != IO_REPARSE_TAG_SYMLINK && header.tag != IO_REPARSE_TAG_MOUNT_POINT)
        return S("");
    size_t names = sizeof header + (header.tag == IO_REPARSE_TAG_SYMLINK ? sizeof(uint32_t) : 0);
    Str wide = str_copy(
        arena, str_take(str_skip(data, names + header.target_offset), header.target_length));
    Str target = str_swap(
        arena, from_wide(arena, (const void *)wide.ptr, wide.len / sizeof(wchar_t)), "\\", '/');
    if (str_eat(&target, "/?\?/UNC/"))
        return fmt(arena, "//{}", target);
    if (!str_eat(&target, "/?\?/") || path_is_absolute(target))
        return target;
    // A volume that is mounted on a folder has no other path, and so counts as that folder. What
    // leads further into one is a link, or removing it would empty its target.
    Str below = target;
    str_cut(&below, '/');
    return below.len ? fmt(arena, "//./{}", target) : S("");
}

Str handle_link_target(Arena *arena, HANDLE handle)
{
    char data[MAXIMUM_REPARSE_DATA_BUFFER_SIZE];
    DWORD size = 0;
    if (!DeviceIoControl(handle, FSCTL_GET_REPARSE_POINT, NULL, 0, data, sizeof data, &size, NULL))
        return S("");
    return reparse_target(arena, (Str){data, size});
}

// With its NUL.
static Str wide_bytes(Arena *arena, Str text)
{
    const wchar_t *wide = to_wide(arena, text);
    return (Str){(const char *)wide, ((size_t)lstrlenW(wide) + 1) * sizeof *wide};
}

Str junction_data(Arena *arena, Str target)
{
    Str spelled = windows_spelling(arena, target);
    Str whole = wide_bytes(arena, fmt(arena, "\\??\\{}", spelled));
    Str shown = wide_bytes(arena, spelled);
    ReparseHeader header = {
        .tag = IO_REPARSE_TAG_MOUNT_POINT,
        .length = (uint16_t)(sizeof header - COMMON_HEADER + whole.len + shown.len),
        .target_length = (uint16_t)(whole.len - sizeof(wchar_t)),
        .shown_offset = (uint16_t)whole.len,
        .shown_length = (uint16_t)(shown.len - sizeof(wchar_t)),
    };
    return fmt(arena, "{}{}{}", ((Str){(const char *)&header, sizeof header}), whole, shown);
}

static bool make_junction(const Address *at, Str data)
{
    if (!succeeded(CreateDirectoryW(at->name.text, NULL)))
        return false;
    HANDLE folder = CreateFileW(at->name.text, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    DWORD size = 0;
    bool is_made = succeeded(folder != INVALID_HANDLE_VALUE &&
                             DeviceIoControl(folder, FSCTL_SET_REPARSE_POINT, (void *)data.ptr,
                                             (DWORD)data.len, NULL, 0, &size, NULL));
    handle_close(number_of(folder));
    if (!is_made)
        RemoveDirectoryW(at->name.text);
    return is_made;
}

static bool make_link(Arena *arena, const Address *at, Str target, bool is_to_folder)
{
    if (is_to_folder && path_root(target).len == strlen("C:"))
        return make_junction(at, junction_data(arena, target));
    DWORD flags = UNPRIVILEGED_LINK | (is_to_folder ? SYMBOLIC_LINK_FLAG_DIRECTORY : 0);
    const wchar_t *spelled = to_wide(arena, str_swap(arena, target, "/", '\\'));
    // Wine says that it has made the link, and has not.
    return succeeded(CreateSymbolicLinkW(at->name.text, spelled, flags)) &&
           (GetFileAttributesW(at->name.text) != INVALID_FILE_ATTRIBUTES || fail_as(ENOTSUP));
}

bool disk_make_link(const Overlay *overlay, Str path, Str target, bool is_to_folder)
{
    Address at;
    if (!address_of_new(overlay, path, &at))
        return false;
    Arena scratch = {0};
    bool is_made = address_leave(&at, make_link(&scratch, &at, target, is_to_folder));
    int cause = errno;
    arena_free(&scratch);
    return is_made || fail_as(cause);
}

static bool is_in_developer_mode(void)
{
    DWORD value = 0;
    DWORD size = sizeof value;
    RegGetValueW(HKEY_LOCAL_MACHINE,
                 L"SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\AppModelUnlock",
                 L"AllowDevelopmentWithoutDevLicense", RRF_RT_REG_DWORD, NULL, &value, &size);
    return value;
}

static bool has_link_privilege(void)
{
    enum { MOST_PRIVILEGES = 64 };
    union {
        TOKEN_PRIVILEGES held;
        LUID_AND_ATTRIBUTES room[MOST_PRIVILEGES];
    } token;
    DWORD size = 0;
    LUID wanted;
    if (!LookupPrivilegeValueW(NULL, L"SeCreateSymbolicLinkPrivilege", &wanted) ||
        !GetTokenInformation(process_token(), TokenPrivileges, &token, sizeof token, &size))
        return false;
    const LUID_AND_ATTRIBUTES *held = token.held.Privileges;
    for (DWORD i = 0; i < token.held.PrivilegeCount; i++)
        if (held[i].Luid.LowPart == wanted.LowPart && held[i].Luid.HighPart == wanted.HighPart)
            return true;
    return false;
}

LinkSupport disk_link_support(Str folder)
{
    DWORD features = 0;
    HANDLE handle =
        open_existing((ResolvedPath){.path = folder}, FILE_READ_ATTRIBUTES, SHARE_ALL, 0);
    GetVolumeInformationByHandleW(handle, NULL, 0, NULL, NULL, &features, NULL, 0);
    handle_close(number_of(handle));
    if (!(features & FILE_SUPPORTS_REPARSE_POINTS) || str_starts(folder, "//"))
        return LINKS_NONE;
    return is_in_developer_mode() || has_link_privilege() ? LINKS_SYMBOLIC : LINKS_JUNCTIONS;
}
