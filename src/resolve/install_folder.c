#include "resolve/install_folder.h"

#include "resolve/profile.h"
#include "resolve/resolver.h"

Strs harness_skill_folders(const Context *context, Str root, const Harness *harness, Level level)
{
    Arena *arena = context->arena;
    Loadout loadout = {.context = context, .root = root};
    Disk disk = {.loadout = &loadout, .folders = {arena, context->overlay}};
    Resolver *r = resolver_new(&disk, &loadout, harness);
    Strs paths = harness_skill_paths(arena, harness, level);
    Strs folders = {0};
    FOR_EACH (path, paths)
        if (!is_pattern(path))
            PUSH(arena, folders,
                 level == LEVEL_PROJECT ? path_join(arena, root, path)
                                        : locate(r, str_c(arena, path)));
    return folders;
}

Str harness_install_folder(const Context *context, Str root, const Harness *harness, Level level)
{
    Strs folders = harness_skill_folders(context, root, harness, level);
    FOR_EACH (folder, folders)
        if (str_ends(folder, "/.agents/skills"))
            return folder;
    return folders.len ? folders.at[0] : S("");
}
