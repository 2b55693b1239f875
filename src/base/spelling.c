// Asks for the real path of each name in turn, up to the first that is a link or is missing.
#include "base/spelling.h"

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"

Str true_spelling(Arena *arena, Str path)
{
    if (!ON_WINDOWS || path_root(path).len < strlen("C:"))
        return path;
    Str root = path_root(path);
    Str known = file_real_path(arena, ON_DISK, path_join(arena, S("/"), root));
    for (Str rest = path_below(path, root); rest.len;) {
        Str next = path_join(arena, known, str_cut(&rest, '/'));
        unsigned mode = file_mode(ON_DISK, next);
        if (!mode || S_ISLNK(mode))
            return rest.len ? fmt(arena, "{}/{}", next, rest) : next;
        known = file_real_path(arena, ON_DISK, next);
    }
    return known;
}

Str spelled_link_target(Arena *arena, Str path)
{
    return true_spelling(arena, file_link_target(arena, ON_DISK, path));
}
