// Files and links go into one file of the record. A folder is copied as a folder, with its modes,
// and equal folders share one copy.
#include "change/copies.h"

#include "base/path.h"
#include "base/write.h"

static Copy copy_bytes(Drafts *drafts, Str bytes, Expected identity)
{
    size_t start = drafts->copies.len;
    buf_add(&drafts->copies, bytes);
    return (Copy){.identity = identity, .bytes = {.start = start, .end = drafts->copies.len}};
}

Copy copy_file(Drafts *drafts, Str bytes, unsigned mode)
{
    Copy copy = copy_bytes(drafts, bytes, expect_file(drafts->copies.arena, bytes));
    copy.mode = mode & ALLPERMS;
    return copy;
}

static Tree *read_exactly(Arena *arena, const Overlay *disk, Str path)
{
    Tree *tree = NEW(arena, Tree);
    *tree = tree_read(arena, disk, path, (TreeOptions){.keeps_bytes = true, .is_exact = true});
    return tree;
}

// Windows may not let this user make the link again.
static bool can_be_copied(const TreeFile *file, Str path)
{
    return file->kind != TREE_SPECIAL && file->kind != TREE_UNREADABLE &&
           (file->kind != TREE_LINK || link_support(path) == LINKS_SYMBOLIC) &&
           !path_enters_git(file->path);
}

static Copy copy_folder(Drafts *drafts, const Overlay *disk, Str path)
{
    Arena *arena = drafts->copies.arena;
    Tree *tree = read_exactly(arena, disk, path);
    FOR_EACH (file, tree->files)
        if (!can_be_copied(&file, path))
            return (Copy){0};
    Str name = fmt(arena, "folder-{}", tree->hash);
    *map_slot(arena, &drafts->folders, name) = tree;
    return (Copy){.identity = expect_as_it_is(arena, disk, path), .folder = name};
}

Copy copy_anything(Drafts *drafts, const Overlay *disk, Str path)
{
    Arena *arena = drafts->copies.arena;
    unsigned mode = file_mode(disk, path);
    if (S_ISDIR(mode))
        return copy_folder(drafts, disk, path);
    if (S_ISLNK(mode)) {
        Str target = file_link_target(arena, disk, path);
        return copy_bytes(drafts, target, expect_link(arena, target));
    }
    FileContent file = file_read(arena, disk, path, MAX_TREE_BYTES);
    if (failed(file.error))
        return (Copy){0};
    return copy_file(drafts, file.bytes, mode);
}

Error copy_restore(const Journal *journal, Str copies, Copy copy, Str path, ExactEdit *edit)
{
    Arena *arena = journal->context->arena;
    Str bytes = str_skip(str_take(copies, copy.bytes.end), copy.bytes.start);
    Expected found;
    if (copy.identity.kind == EXPECT_TREE) {
        Str folder = path_join(arena, journal->record, copy.folder);
        Tree *tree = read_exactly(arena, ON_DISK, folder);
        found = expect_as_it_is(arena, ON_DISK, folder);
        // A folder is known by the hash that leaves modes out.
        tree->hash = found.hash;
        edit->edit = (Edit){.kind = EDIT_ADD_TREE, .path = path, .tree = tree};
    } else if (copy.identity.kind == EXPECT_LINK) {
        found = expect_link(arena, bytes);
        edit->edit = edit_link(path, bytes);
    } else {
        found = expect_file(arena, bytes);
        edit->edit = (Edit){.kind = EDIT_WRITE, .path = path, .bytes = bytes};
        edit->mode = copy.mode;
    }
    if (str_eq(found.hash, copy.identity.hash))
        return (Error){0};
    return change_error(journal, "restore", path,
                        new_error(arena, "its copy in {} is damaged", journal->record));
}
