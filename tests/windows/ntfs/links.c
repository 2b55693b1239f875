// Reparse points, kept as Linux's symbolic links so that a case can make and see them. One with an
// absolute target that is no file is a junction. If that target starts with two slashes, it is
// reported as another program may have spelled it: in capitals, and with a backslash at the end.
#include "layer.h"

#include <stdlib.h>
#include <winioctl.h>

REAL(DeviceIoControl);
REAL(CreateSymbolicLinkW);
REAL(GetFileAttributesW);
REAL(MoveFileExW);
REAL(DeleteFileW);
REAL(RemoveDirectoryW);
REAL(GetVolumeInformationByHandleW);
REAL(RegGetValueW);
REAL(GetFileSecurityW);

// [MS-FSCC] 2.1.2.4 and 2.1.2.5. In a symbolic link's, the names come after two units of flags.
typedef struct {
    uint32_t tag;
    uint16_t length, reserved, target_offset, target_length, shown_offset, shown_length;
    wchar_t names[];
} Record;

static bool is_in_developer_mode(void)
{
    return str_is(str(getenv("NTFS")), "symbolic");
}

DWORD link_attributes(const char *path)
{
    if (!*linux_link_target(path).text)
        return 0;
    return FILE_ATTRIBUTE_REPARSE_POINT |
           (S_ISREG(linux_mode(path)) ? 0 : FILE_ATTRIBUTE_DIRECTORY);
}

static DWORD read_record(Arena *arena, const char *path, Record *record)
{
    LinuxPath stored = linux_link_target(path);
    Str target = str_swap(arena, str(stored.text), "/", '\\');
    bool is_absolute = str_starts(target, "\\");
    bool is_junction = is_absolute && (link_attributes(path) & FILE_ATTRIBUTE_DIRECTORY);
    bool is_foreign = str_eat(&target, "\\\\");
    if (is_absolute)
        target = fmt(arena, is_foreign ? "\\??\\Z:\\{}\\" : "\\??\\Z:{}", target);
    wchar_t *name = to_wide(arena, target);
    if (is_foreign)
        CharUpperW(name);
    size_t flags = is_junction ? 0 : 2;
    size_t size = sizeof *record + (flags + (size_t)lstrlenW(name)) * sizeof *name;
    *record = (Record){.tag = is_junction ? IO_REPARSE_TAG_MOUNT_POINT : IO_REPARSE_TAG_SYMLINK,
                       .length = (uint16_t)(size - offsetof(Record, target_offset)),
                       .target_length = (uint16_t)((size_t)lstrlenW(name) * sizeof *name)};
    record->names[0] = !is_absolute;
    record->names[1] = 0;
    lstrcpyW(record->names + flags, name);
    return (DWORD)size;
}

static BOOL store_link(const char *path, const wchar_t *target)
{
    Arena scratch = {0};
    Str text = str_swap(&scratch, from_wide(&scratch, target, (size_t)lstrlenW(target)), "\\", '/');
    str_eat(&text, "/?\?/");
    if (str_eat(&text, "Z:") && str_starts(text, "/TMP/"))
        text = fmt(&scratch, "/{}", str_lower(&scratch, str_take(text, text.len - 1)));
    intptr_t result = linux_call(LINUX_SYMLINK, (intptr_t)str_c(&scratch, text), (intptr_t)path, 0);
    arena_free(&scratch);
    return !result || refuse(result == -EEXIST ? ERROR_ALREADY_EXISTS : ERROR_PATH_NOT_FOUND);
}

// Only an empty folder can become a junction, and the record's lengths must add up.
static BOOL write_record(const HeldFile *folder, const Record *record, DWORD size)
{
    size_t names = size - sizeof *record;
    if (record->tag != IO_REPARSE_TAG_MOUNT_POINT ||
        record->length + offsetof(Record, target_offset) != size ||
        record->target_length + record->shown_length + 2 * sizeof(wchar_t) != names ||
        wcsncmp(record->names, L"\\??\\", 4) != 0)
        return refuse(ERROR_INVALID_REPARSE_DATA);
    if (linux_call(LINUX_RMDIR, (intptr_t)folder->path.text, 0, 0))
        return refuse(ERROR_DIR_NOT_EMPTY);
    return store_link(folder->path.text, record->names);
}

static BOOL WINAPI control(HANDLE handle, DWORD code, void *in, DWORD in_size, void *out,
                           DWORD room, DWORD *size, OVERLAPPED *overlapped)
{
    const HeldFile *file = held_file(handle);
    if (file && code == FSCTL_SET_REPARSE_POINT)
        return write_record(file, in, in_size);
    if (!file || code != FSCTL_GET_REPARSE_POINT)
        return real_DeviceIoControl(handle, code, in, in_size, out, room, size, overlapped);
    if (!file->is_link)
        return refuse(ERROR_NOT_A_REPARSE_POINT);
    Arena scratch = {0};
    *size = read_record(&scratch, file->path.text, out);
    arena_free(&scratch);
    return TRUE;
}

static BOOLEAN WINAPI make_symbolic_link(LPCWSTR name, LPCWSTR target, DWORD flags)
{
    (void)flags;
    if (!is_in_developer_mode())
        return (BOOLEAN)refuse(ERROR_PRIVILEGE_NOT_HELD);
    return (BOOLEAN)store_link(linux_path(name).text, target);
}

static DWORD WINAPI attributes_of(LPCWSTR name)
{
    DWORD attributes = link_attributes(linux_path(name).text);
    return attributes ? attributes : real_GetFileAttributesW(name);
}

// A link to a folder is a folder, which no move replaces.
static BOOL WINAPI move(LPCWSTR from, LPCWSTR to, DWORD flags)
{
    LinuxPath old = linux_path(from);
    LinuxPath new = linux_path(to);
    if (!link_attributes(old.text) && !link_attributes(new.text))
        return real_MoveFileExW(from, to, flags);
    DWORD replaced = attributes_of(to);
    if (replaced != INVALID_FILE_ATTRIBUTES && (replaced & FILE_ATTRIBUTE_DIRECTORY))
        return refuse(ERROR_ACCESS_DENIED);
    return !linux_call(LINUX_RENAME, (intptr_t)old.text, (intptr_t) new.text, 0) ||
           refuse(ERROR_PATH_NOT_FOUND);
}

// Each kind of link has its own call.
static BOOL remove_link(const char *path, DWORD kind)
{
    if ((link_attributes(path) & FILE_ATTRIBUTE_DIRECTORY) != kind)
        return refuse(kind ? ERROR_DIRECTORY : ERROR_ACCESS_DENIED);
    return !linux_call(LINUX_UNLINK, (intptr_t)path, 0, 0) || refuse(ERROR_ACCESS_DENIED);
}

static BOOL WINAPI remove_file(LPCWSTR name)
{
    LinuxPath path = linux_path(name);
    return link_attributes(path.text) ? remove_link(path.text, 0) : real_DeleteFileW(name);
}

static BOOL WINAPI remove_folder(LPCWSTR name)
{
    LinuxPath path = linux_path(name);
    return link_attributes(path.text) ? remove_link(path.text, FILE_ATTRIBUTE_DIRECTORY)
                                      : real_RemoveDirectoryW(name);
}

static BOOL WINAPI describe_volume(HANDLE handle, LPWSTR name, DWORD name_room, DWORD *serial,
                                   DWORD *longest, DWORD *features, LPWSTR type, DWORD type_room)
{
    BOOL is_known = real_GetVolumeInformationByHandleW(handle, name, name_room, serial, longest,
                                                       features, type, type_room);
    if (is_known && features)
        *features |= FILE_SUPPORTS_REPARSE_POINTS;
    return is_known;
}

static LSTATUS WINAPI read_setting(HKEY top, LPCWSTR key, LPCWSTR name, DWORD flags, DWORD *type,
                                   void *value, DWORD *size)
{
    if (lstrcmpW(name, L"AllowDevelopmentWithoutDevLicense") != 0)
        return real_RegGetValueW(top, key, name, flags, type, value, size);
    *(DWORD *)value = is_in_developer_mode();
    return ERROR_SUCCESS;
}

// Wine keeps an access list as Linux's permissions, and forgets that it inherits nothing.
static BOOL WINAPI read_rights(LPCWSTR name, SECURITY_INFORMATION parts, void *into, DWORD room,
                               DWORD *size)
{
    if (!real_GetFileSecurityW(name, parts, into, room, size))
        return FALSE;
    if (!(linux_mode(linux_path(name).text) & 077))
        ((SECURITY_DESCRIPTOR *)into)->Control |= SE_DACL_PROTECTED;
    return TRUE;
}

void hook_links(void)
{
    HOOK(DeviceIoControl, control);
    HOOK(CreateSymbolicLinkW, make_symbolic_link);
    HOOK(GetFileAttributesW, attributes_of);
    HOOK(MoveFileExW, move);
    HOOK(DeleteFileW, remove_file);
    HOOK(RemoveDirectoryW, remove_folder);
    HOOK(GetVolumeInformationByHandleW, describe_volume);
    HOOK(RegGetValueW, read_setting);
    HOOK(GetFileSecurityW, read_rights);
}
