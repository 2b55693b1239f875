// Picks the paths out of git's index, where each stands between a NUL and its length, and a NUL.
#include "resolve/tracked.h"

#include "base/utf8.h"
#include "format/limits.h"

enum { LONGEST_POINTER = 4096 };

Map tracked_files(Arena *arena, const Overlay *overlay, Str git_root)
{
    Str folder = path_join(arena, git_root, S(".git"));
    // In a linked work tree or a submodule, it is a file that names the folder.
    Str pointer = utf8_trim(file_read(arena, overlay, folder, LONGEST_POINTER).bytes);
    if (str_eat(&pointer, "gitdir: "))
        folder = path_join(arena, git_root, pointer);
    Str file = path_join(arena, folder, S("index"));
    Map paths = {0};
    FOR_EACH_FIELD (field, file_read(arena, overlay, file, MAX_CONFIG_BYTES).bytes, '\0')
        if (field.len > 1 && (unsigned char)field.ptr[0] == field.len - 1)
            map_add(arena, &paths, str_skip(field, 1));
    return paths;
}
