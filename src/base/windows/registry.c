// Reads a text from the registry.
#include "base/registry.h"

#include "base/windows/win32.h"

#include <wchar.h>

bool is_registry_path(Str path)
{
    return str_starts(path, "/HKLM/") || str_starts(path, "/HKCU/");
}

bool registry_read(Arena *arena, Str path, Str *text)
{
    *text = S("");
    if (!is_registry_path(path))
        return false;
    HKEY hive = str_starts(path, "/HKLM/") ? HKEY_LOCAL_MACHINE : HKEY_CURRENT_USER;
    Str below = str_skip(path_parent(path), strlen("/HKLM/"));
    const wchar_t *key = to_wide(arena, str_swap(arena, below, "/", '\\'));
    const wchar_t *name = to_wide(arena, path_name(path));
    const DWORD any_as_stored = RRF_RT_ANY | RRF_NOEXPAND;
    DWORD type = REG_NONE;
    DWORD size = 0;
    if (RegGetValueW(hive, key, name, any_as_stored, &type, NULL, &size) != ERROR_SUCCESS)
        return false;
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, size / sizeof *wide + 1);
    if ((type == REG_SZ || type == REG_EXPAND_SZ) &&
        RegGetValueW(hive, key, name, any_as_stored, NULL, wide, &size) == ERROR_SUCCESS)
        *text = from_wide(arena, wide, wcslen(wide));
    return true;
}
