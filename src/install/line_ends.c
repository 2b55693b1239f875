// Asks the user's git which files it has converted. A file that was committed with CRLF keeps them.
#include "install/line_ends.h"

#include "base/revision.h"
#include "resolve/install_hash.h"

static bool has_crlf_text(const Tree *tree)
{
    FOR_EACH (file, tree->files)
        if (file.kind == TREE_FILE && str_has(file.bytes, "\r\n") && !str_count(file.bytes, '\0'))
            return true;
    return false;
}

// Each record is "i/lf w/crlf attr/…", a tab, and a path. Outside a repository there is none.
static Map converted_files(const Context *context, Str folder)
{
    Map paths = {0};
    FOR_EACH_FIELD (record, git_answer(context, folder, "ls-files --eol -z"), '\0') {
        Str ends = str_cut(&record, '\t');
        if (str_starts(ends, "i/lf ") && str_has(ends, " w/crlf "))
            map_add(context->arena, &paths, record);
    }
    return paths;
}

Tree tree_with_shared_line_ends(const Context *context, const Overlay *overlay, Str folder,
                                Tree tree, const LockEntry *locked)
{
    Arena *arena = context->arena;
    if (locked)
        tree = tree_with_locked_line_ends(arena, overlay, folder, tree, locked);
    if ((locked && str_eq(tree.hash, locked->tree_hash)) || !has_crlf_text(&tree))
        return tree;
    Map converted = converted_files(context, folder);
    Tree shared = {.omitted = tree.omitted, .size = tree.size, .error = tree.error};
    FOR_EACH (file, tree.files) {
        if (file.kind == TREE_FILE && map_get(&converted, file.path)) {
            file.bytes = str_replace(arena, file.bytes, "\r\n", S("\n"));
            file.digest = S("");
        }
        PUSH(arena, shared.files, file);
    }
    tree_seal(arena, &shared);
    return shared;
}
