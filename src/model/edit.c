// Making edits, and testing what they expect against the disk.
#include "model/edit.h"

#include "base/sha256.h"

Expected expect_file(Arena *arena, Str bytes)
{
    return (Expected){.kind = EXPECT_FILE, .hash = sha256(arena, bytes)};
}

Expected expect_link(Arena *arena, Str target)
{
    return (Expected){.kind = EXPECT_LINK, .hash = sha256(arena, target)};
}

Expected expect_as_it_is(Arena *arena, const Overlay *overlay, Str path)
{
    unsigned mode = file_mode(overlay, path);
    if (!mode)
        return (Expected){.kind = EXPECT_NOTHING};
    if (S_ISLNK(mode))
        return expect_link(arena, file_link_target(arena, overlay, path));
    if (S_ISDIR(mode))
        return (Expected){.kind = EXPECT_TREE,
                          .hash = tree_read(arena, overlay, path, (TreeOptions){0}).hash};
    FileContent file = file_read(arena, overlay, path, MAX_TREE_BYTES);
    if (failed(file.error))
        return (Expected){.kind = EXPECT_ANYTHING};
    return expect_file(arena, file.bytes);
}

bool expectation_holds(Arena *arena, const Overlay *overlay, Str path, Expected expected)
{
    if (expected.kind == EXPECT_ANYTHING)
        return file_mode(overlay, path) != 0;
    Expected found = expect_as_it_is(arena, overlay, path);
    return found.kind == expected.kind && str_eq(found.hash, expected.hash);
}

Edit edit_splices(Arena *arena, Str path, Str before, Splices splices)
{
    return (Edit){.kind = EDIT_SPLICE,
                  .path = path,
                  .expected = expect_file(arena, before),
                  .before = before,
                  .splices = splices};
}

Edit edit_splice(Arena *arena, Str path, Str before, Span span, Str replacement)
{
    Splices splices = {0};
    PUSH(arena, splices, (Splice){.span = span, .text = replacement});
    return edit_splices(arena, path, before, splices);
}

Edit edit_move(Str path, Str target)
{
    return (Edit){
        .kind = EDIT_MOVE, .path = path, .expected.kind = EXPECT_ANYTHING, .target = target};
}

Edit edit_link(Str path, Str target)
{
    return (Edit){.kind = EDIT_LINK, .path = path, .target = target};
}

Edit edit_remove(Str path)
{
    return (Edit){
        .kind = EDIT_REMOVE, .path = path, .expected.kind = EXPECT_ANYTHING, .keeps_backup = true};
}

bool edit_changes_text(const Edit *edit)
{
    return edit->kind == EDIT_SPLICE || edit->kind == EDIT_CONVERT || edit->kind == EDIT_WRITE;
}

Str edit_result(Arena *arena, const Edit *edit)
{
    if (edit->kind == EDIT_SPLICE)
        return splices_apply(arena, edit->before, edit->splices);
    return edit->bytes;
}

const char *edit_kind_name(EditKind kind)
{
    static const char *const names[] = {
        [EDIT_SPLICE] = "splice",     [EDIT_CONVERT] = "convert", [EDIT_WRITE] = "write",
        [EDIT_ADD_TREE] = "add_tree", [EDIT_LINK] = "link",       [EDIT_MOVE] = "move",
        [EDIT_SET_MODE] = "set_mode", [EDIT_REMOVE] = "remove",
    };
    return names[kind];
}
