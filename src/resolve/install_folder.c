// Picks, from an agent's skill folders in the table, the one that the installer writes to.
#include "resolve/install_folder.h"

#include "resolve/resolver.h"

static Str place(const Context *context, Str root, const Harness *harness, Level level, Str path)
{
    Arena *arena = context->arena;
    if (level == LEVEL_PROJECT)
        return path_join(arena, root, path);
    return locate(resolver_alone(context, root, harness), str_c(arena, path));
}

static Strs plain_paths(Arena *arena, const Harness *harness, Level level)
{
    Strs all = harness_skill_paths(arena, harness, level);
    Strs plain = {0};
    FOR_EACH (path, all)
        if (!is_pattern(path))
            PUSH(arena, plain, path);
    return plain;
}

Str harness_install_path(Arena *arena, const Harness *harness, Level level)
{
    Str shared = level == LEVEL_PROJECT ? S(".agents/skills") : S("~/.agents/skills");
    Strs paths = plain_paths(arena, harness, level);
    if (strs_have(paths, shared))
        return shared;
    return paths.len ? paths.at[0] : S("");
}

Strs harness_skill_folders(const Context *context, Str root, const Harness *harness, Level level)
{
    Strs folders = plain_paths(context->arena, harness, level);
    for (size_t i = 0; i < folders.len; i++)
        folders.at[i] = place(context, root, harness, level, folders.at[i]);
    return folders;
}

Str harness_install_folder(const Context *context, Str root, const Harness *harness, Level level)
{
    Str path = harness_install_path(context->arena, harness, level);
    return path.len ? place(context, root, harness, level, path) : path;
}
