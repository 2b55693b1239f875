// Mounts an archive's members, and holds those of one folder to the rules for names and kinds.
#include "install/source_archive.h"

#include "base/path.h"
#include "format/archive.h"
#include "format/file_names.h"

static bool is_apple_double(TreeFile file)
{
    return str_starts(path_name(file.path), "._") &&
           str_eq(str_take(file.bytes, 4), S("\0\5\26\7"));
}

Error source_archive_open(Arena *arena, Str bytes, bool keeps_mac_files, SourceArchive *archive)
{
    Tree all = archive_unpack_leniently(arena, bytes);
    if (failed(all.error))
        return all.error;
    *archive = (SourceArchive){.overlay = tree_overlay(S("/archive"))};
    FOR_EACH (file, all.files)
        if (keeps_mac_files || !is_apple_double(file))
            PUSH(arena, archive->members.files, file);
    tree_mount(arena, &archive->overlay, archive->overlay.folder, &archive->members);
    return (Error){0};
}

static bool is_omitted(Str path, TreeOptions options)
{
    FOR_EACH_FIELD (name, path, '/')
        if (tree_omits(options, name))
            return true;
    return false;
}

Tree source_archive_read(Arena *arena, const SourceArchive *archive, Str folder,
                         TreeOptions options)
{
    Tree tree = tree_read(arena, &archive->overlay, folder, options);
    Str top = path_below(folder, archive->overlay.folder);
    Tree inside = {0};
    Tree unseen = {0};
    FOR_EACH (member, archive->members.files) {
        if (top.len && !path_within(member.path, top))
            continue;
        TreeFile file = member;
        file.path = top.len ? path_below(member.path, top) : member.path;
        if (is_omitted(file.path, options))
            continue;
        PUSH(arena, inside.files, member);
        if (!tree_file(&tree, file.path))
            PUSH(arena, unseen.files, file);
        if (member.kind == TREE_UNREADABLE)
            TRY(tree.error, new_error(arena, "'{}' {}", str_take(member.path, 200), member.bytes));
    }
    TRY(tree.error, check_collisions(arena, &inside));
    FOR_EACH (file, unseen.files)
        PUSH(arena, tree.files, file);
    tree_seal(arena, &tree);
    return tree;
}
