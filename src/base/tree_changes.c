// Compares by digest, so the trees need not have their bytes.
#include "base/tree_changes.h"

bool tree_files_match(const TreeFile *a, const TreeFile *b)
{
    return a && b ? str_eq(a->digest, b->digest) : a == b;
}

bool tree_file_is_executable(const TreeFile *file)
{
    return file && file->is_executable;
}

Strs tree_paths_united(Arena *arena, const Tree *a, const Tree *b)
{
    Strs paths = {0};
    FOR_EACH (file, a->files)
        PUSH(arena, paths, file.path);
    FOR_EACH (file, b->files)
        PUSH(arena, paths, file.path);
    return strs_unique(arena, paths);
}

Strs tree_changed_paths(Arena *arena, const Tree *before, const Tree *after)
{
    Strs changed = {0};
    Strs paths = tree_paths_united(arena, before, after);
    FOR_EACH (path, paths) {
        const TreeFile *old = tree_file(before, path);
        const TreeFile *now = tree_file(after, path);
        if (!tree_files_match(old, now) ||
            tree_file_is_executable(old) != tree_file_is_executable(now))
            PUSH(arena, changed, path);
    }
    return changed;
}
