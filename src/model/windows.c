// Windows's folders, and its way of finding a program.
#include "model/windows.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/registry.h"

#define USUAL_ENDINGS ".com;.exe;.bat;.cmd"
#define OWN_FOLDERS \
    "/Program Files/;/ProgramData/;/HKLM/;/HKCU/;~/AppData/Roaming/;~/AppData/Local/Packages/"

static Str folder_in_variable(const Context *context, const char *name)
{
    Str folder = with_plain_slashes(context, context_variable(context, str(name)));
    if (!context->on_windows || !path_is_absolute(folder))
        return S("");
    return path_join(context->arena, context->cwd, folder);
}

// A system root holds the registry's values as files, unless it is this machine's own drive.
static bool is_in_registry(const Context *context, Str path)
{
    return is_registry_path(path) && context->on_windows &&
           (!context->system_root.len || str_is(context->system_root, "C:"));
}

// Anyone can make C:\etc, and no agent reads it.
Str machine_folder(const Context *context, Str *path)
{
    bool is_value = is_in_registry(context, *path);
    str_eat(path, "/");
    if (is_value)
        return S("/");
    if (context->system_root.len)
        return context->system_root;
    bool is_windows = str_starts(*path, "Program") || str_starts(*path, "HK");
    if (is_windows != context->on_windows)
        return S("");
    if (!is_windows)
        return S("/");
    Str moved = folder_in_variable(context, "ProgramData");
    if (moved.len && str_eat(path, "ProgramData/"))
        return moved;
    return ON_WINDOWS ? S("C:") : S("");
}

// APPDATA is always set, so it must not lead out of a home folder that was given to loadout.
Str user_folder(const Context *context, Str *path)
{
    str_eat(path, "~/");
    if (!str_starts(*path, "AppData/") || context_setting(context, "HOME").len)
        return context->home;
    Str roaming = folder_in_variable(context, "APPDATA");
    if (roaming.len && str_eat(path, "AppData/Roaming/"))
        return roaming;
    Str local = folder_in_variable(context, "LOCALAPPDATA");
    if (local.len && str_eat(path, "AppData/Local/"))
        return local;
    return context->home;
}

Str home_variable(const Context *context)
{
    return context->on_windows ? S("USERPROFILE") : S("HOME");
}

bool is_in_windows_folder(const Context *context, Str path)
{
    FOR_EACH_FIELD (rest, S(OWN_FOLDERS), ';') {
        Str base =
            str_starts(rest, "/") ? machine_folder(context, &rest) : user_folder(context, &rest);
        if (base.len && path_within(path, path_join(context->arena, base, rest)))
            return true;
    }
    return false;
}

Str with_plain_slashes(const Context *context, Str path)
{
    if (!context->on_windows)
        return path;
    path = str_swap(context->arena, path, "\\", '/');
    if (str_eat(&path, "//?/UNC/"))
        return fmt(context->arena, "//{}", path);
    str_eat(&path, "//?/");
    return path;
}

Str without_quotes(Str path)
{
    Str bare = path;
    if (str_eat(&bare, "\"") && str_eat_end(&bare, "\"") && !str_has(bare, "\""))
        return bare;
    return path;
}

bool has_ending(Str program, const char *endings)
{
    size_t dot = str_find_last(program, '.');
    return dot != NOT_FOUND && str_in_nocase(str_skip(program, dot + 1), endings);
}

// A bare "npx" beside npx.cmd is a script for Git Bash, which Windows itself cannot start.
static Str with_windows_ending(const Context *context, const Overlay *overlay, Str path)
{
    Str endings = str_lower(context->arena, context_variable(context, S("PATHEXT")));
    FOR_EACH_FIELD (ending, endings.len ? endings : S(USUAL_ENDINGS), ';') {
        Str whole = fmt(context->arena, "{}{}", path, ending);
        if (ending.len && file_kind(overlay, whole) == FILE_REGULAR)
            return whole;
    }
    return S("");
}

static Str program_by_path(const Context *context, Str program)
{
    Str path = path_join(context->arena, context->cwd, program);
    if (file_exists(context->overlay, context->on_windows ? path : program))
        return path;
    return context->on_windows ? with_windows_ending(context, context->overlay, path) : S("");
}

Str windows_program_in(const Context *context, const Overlay *overlay, Str folder, Str name)
{
    Str path = path_join(context->arena, folder, name);
    if (str_has(name, ".") && file_kind(overlay, path) == FILE_REGULAR)
        return path;
    return with_windows_ending(context, overlay, path);
}

Str agents_program(const Context *context, Str folders, Str program)
{
    program = with_plain_slashes(context, program);
    if (path_is_absolute(program))
        return program_by_path(context, program);
    if (!context->on_windows)
        return find_program(context->arena, folders, program);
    FOR_EACH_FIELD (folder, folders, LIST_SEPARATOR[0]) {
        folder = without_quotes(folder);
        if (!path_is_absolute(folder))
            continue;
        Str whole = windows_program_in(context, ON_DISK,
                                       path_join(context->arena, context->cwd, folder), program);
        if (whole.len)
            return whole;
    }
    // Elsewhere, this machine's programs stand in for those of a machine with Windows.
    if (!ON_WINDOWS && str_in_nocase(path_stem(program), "cmd powershell wsl"))
        return program;
    return find_program(context->arena, folders, program);
}
