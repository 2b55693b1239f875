// Finds LFS pointers by their first line, and submodules as the only empty folders that git has.
#include "install/gaps.h"

#include "base/path.h"

enum { MOST_NAMED = 3, LONGEST_POINTER = 1024 };

Strs submodules_below(Arena *arena, const Overlay *commit, Str folder)
{
    Strs paths = {0};
    Strs pending = {0};
    PUSH(arena, pending, folder);
    FOR_EACH (path, pending) {
        const OverlayEntry *entry = map_get(&commit->entries, path);
        if (entry && S_ISDIR(entry->mode) && !entry->children.len)
            PUSH(arena, paths, path_below(path, path_index ? folder : commit->folder));
        for (size_t i = 0; entry && i < entry->children.len; i++)
            PUSH(arena, pending, fmt(arena, "{}/{}", path, entry->children.at[i]));
    }
    return strs_sorted(arena, paths);
}

Strs describe_gaps(Arena *arena, Str name, const Tree *tree, Strs submodules)
{
    Strs pointers = {0};
    FOR_EACH (file, tree->files)
        if (file.kind == TREE_FILE && file.bytes.len < LONGEST_POINTER &&
            str_starts(file.bytes, "version https://git-lfs.github.com/spec/"))
            PUSH(arena, pointers, file.path);
    Strs sentences = {0};
    if (pointers.len)
        PUSH(arena, sentences,
             fmt(arena,
                 "'{}' has only a Git LFS pointer for {}; loadout does not fetch LFS content", name,
                 strs_sentence(arena, pointers, MOST_NAMED)));
    if (submodules.len)
        PUSH(arena, sentences,
             fmt(arena, "'{}' lacks the files of {}; loadout does not fetch submodules", name,
                 strs_sentence(arena, submodules, MOST_NAMED)));
    return sentences;
}
