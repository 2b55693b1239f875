// Each edit is laid over the result of those before it. A folder whose listing changes gets an
// entry that names all its children; those that no edit touches let the disk show through.
#include "model/edit_overlay.h"

#include "base/folder.h"
#include "base/path.h"

typedef struct {
    Arena *arena;
    Overlay *overlay;
} Layer;

static void set_entry(Layer layer, Str path, OverlayEntry entry);

// Takes over the listing of a folder, and makes the folder if it is missing.
static OverlayEntry *open_folder(Layer layer, Str path)
{
    OverlayEntry *known = map_get(&layer.overlay->entries, path);
    if (known && S_ISDIR(known->mode))
        return known;
    if (file_kind(layer.overlay, path) != FILE_FOLDER && !path_is_root(path)) {
        set_entry(layer, path, (OverlayEntry){.mode = S_IFDIR});
        return map_get(&layer.overlay->entries, path);
    }
    Folders folders = {.arena = layer.arena, .overlay = layer.overlay};
    OverlayEntry *entry = NEW(layer.arena, OverlayEntry);
    entry->mode = S_IFDIR;
    const Folder *folder = folder_at_real_path(&folders, path);
    FOR_EACH (child, folder->children) {
        PUSH(layer.arena, entry->children, child.name);
        OBTAIN(layer.arena, &layer.overlay->entries, path_join(layer.arena, path, child.name),
               OverlayEntry);
    }
    *map_slot(layer.arena, &layer.overlay->entries, path) = entry;
    return entry;
}

static void forget(Layer layer, Str path)
{
    const OverlayEntry *entry = map_get(&layer.overlay->entries, path);
    if (!entry)
        return;
    FOR_EACH (name, entry->children)
        forget(layer, path_join(layer.arena, path, name));
    *map_slot(layer.arena, &layer.overlay->entries, path) = NULL;
}

static void remove_entry(Layer layer, Str path)
{
    OverlayEntry *parent = open_folder(layer, path_parent(path));
    Strs kept = {0};
    FOR_EACH (name, parent->children)
        if (!str_eq(name, path_name(path)))
            PUSH(layer.arena, kept, name);
    parent->children = kept;
    forget(layer, path);
}

static void set_entry(Layer layer, Str path, OverlayEntry entry)
{
    OverlayEntry *parent = open_folder(layer, path_parent(path));
    if (!map_get(&layer.overlay->entries, path))
        PUSH(layer.arena, parent->children, path_name(path));
    forget(layer, path);
    *OBTAIN(layer.arena, &layer.overlay->entries, path, OverlayEntry) = entry;
}

static void set_file(Layer layer, Str path, Str bytes, bool is_executable)
{
    mode_t mode = is_executable ? S_IFREG | S_IXUSR : S_IFREG;
    set_entry(layer, path, (OverlayEntry){.mode = mode, .size = bytes.len, .id = bytes});
}

static void set_link(Layer layer, Str path, Str target)
{
    set_entry(layer, path, (OverlayEntry){.mode = S_IFLNK, .size = target.len, .id = target});
}

static void set_tree(Layer layer, Str folder, const Tree *tree)
{
    set_entry(layer, folder, (OverlayEntry){.mode = S_IFDIR});
    FOR_EACH (file, tree->files) {
        Str path = path_join(layer.arena, folder, file.path);
        if (file.kind == TREE_LINK)
            set_link(layer, path, file.bytes);
        else if (file.kind == TREE_FILE)
            set_file(layer, path, file.bytes, file.is_executable);
    }
}

static Str read_bytes(Layer layer, Str path)
{
    return file_read(layer.arena, layer.overlay, path, MAX_TREE_BYTES).bytes;
}

static void move(Layer layer, Str from, Str to)
{
    unsigned mode = file_mode(layer.overlay, from);
    if (S_ISLNK(mode)) {
        set_link(layer, to, file_link_target(layer.arena, layer.overlay, from));
    } else if (S_ISDIR(mode)) {
        Tree tree = tree_read(layer.arena, layer.overlay, from, (TreeOptions){.keeps_bytes = true});
        set_tree(layer, to, &tree);
    } else if (S_ISREG(mode)) {
        set_file(layer, to, read_bytes(layer, from), mode & S_IXUSR);
    }
    remove_entry(layer, from);
}

// With the links above it resolved, but not a link of that name.
static Str real_name(Layer layer, Str path)
{
    return path_join(layer.arena, file_eventual_path(layer.arena, layer.overlay, path_parent(path)),
                     path_name(path));
}

static void lay_over(Layer layer, const Edit *edit)
{
    Str name = real_name(layer, edit->path);
    Str file = file_eventual_path(layer.arena, layer.overlay, name);
    switch (edit->kind) {
    case EDIT_SPLICE:
    case EDIT_CONVERT:
    case EDIT_WRITE:
        set_file(layer, file, edit_result(layer.arena, edit),
                 edit->is_executable || file_mode(layer.overlay, file) & S_IXUSR);
        break;
    case EDIT_SET_MODE:
        set_file(layer, file, read_bytes(layer, file), edit->is_executable);
        break;
    case EDIT_ADD_TREE:
        set_tree(layer, name, edit->tree);
        break;
    case EDIT_LINK:
        set_link(layer, name, edit->target);
        break;
    case EDIT_MOVE:
        move(layer, name, real_name(layer, edit->target));
        break;
    case EDIT_REMOVE:
        remove_entry(layer, name);
        break;
    }
}

const Context *context_with_edits(const Context *context, Edits edits)
{
    Layer layer = {.arena = context->arena, .overlay = NEW(context->arena, Overlay)};
    *layer.overlay = tree_overlay(S("/"));
    if (context->overlay)
        layer.overlay->boundary = context->overlay->boundary;
    FOR_EACH (edit, edits)
        lay_over(layer, &edit);
    Context *copy = NEW(context->arena, Context);
    *copy = *context;
    copy->overlay = layer.overlay;
    return copy;
}
