#include "base/tree.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/write.h"

#include <sys/stat.h>

enum { MAX_ENTRIES = 100000, MAX_DEPTH = 64, MAX_LINKS = 40 };

typedef struct {
    Folders folders;
    Str top;
    TreeOptions options;
    Tree tree;
    size_t entries;
} TreeReader;

static void add_unreadable(TreeReader *r, Str path, Str cause)
{
    Arena *arena = r->folders.arena;
    PUSH(arena, r->tree.files, (TreeFile){path, TREE_UNREADABLE});
    if (!failed(r->tree.error))
        r->tree.error.cause = path.len ? fmt(arena, "{}: {}", path, cause) : str_copy(arena, cause);
}

static void add_file(TreeReader *r, Str real_path, Str path)
{
    Arena *arena = r->folders.arena;
    const Overlay *overlay = r->folders.overlay;
    bool keeps = r->options.keeps_bytes;
    Arena scratch = {0};
    size_t room = MAX_TREE_BYTES - r->tree.size;
    FileContent content = file_read(keeps ? arena : &scratch, overlay, real_path, room);
    if (failed(content.error)) {
        add_unreadable(r, path,
                       content.size > room ? S("it takes the folder over the limit of 256 MiB")
                                           : content.error.cause);
    } else {
        r->tree.size += content.bytes.len;
        PUSH(arena, r->tree.files,
             (TreeFile){path, TREE_FILE, keeps && file_mode(overlay, real_path) & S_IXUSR,
                        keeps ? content.bytes : S(""), sha256(arena, content.bytes)});
    }
    arena_free(&scratch);
}

static void add_folder(TreeReader *r, Str real_path, size_t depth)
{
    Arena *arena = r->folders.arena;
    const Folder *folder = folder_at_real_path(&r->folders, real_path);
    if (failed(folder->error))
        add_unreadable(r, path_below(real_path, r->top), folder->error.cause);
    FOR_EACH (child, folder->children) {
        Str whole = path_join(arena, real_path, child.name);
        Str path = path_below(whole, r->top);
        if (++r->entries > MAX_ENTRIES)
            return;
        if (str_in(child.name, ".git __pycache__ .DS_Store .skillporter") ||
            (r->options.omits && r->options.omits(child.name)))
            PUSH(arena, r->tree.omitted, path);
        else if (child.is_link)
            PUSH(arena, r->tree.files,
                 (TreeFile){path, TREE_LINK,
                            .bytes = file_link_target(arena, r->folders.overlay, whole)});
        else if (child.kind == FILE_SPECIAL)
            PUSH(arena, r->tree.files, (TreeFile){path, TREE_SPECIAL});
        else if (child.kind != FILE_FOLDER)
            add_file(r, whole, path);
        else if (depth == MAX_DEPTH)
            add_unreadable(r, path, S("it is deeper than the limit of 64 folder levels"));
        else
            add_folder(r, whole, depth + 1);
    }
}

Tree tree_read(Arena *arena, const Overlay *overlay, Str real_folder, TreeOptions options)
{
    TreeReader r = {{arena, overlay}, real_folder, options};
    add_folder(&r, real_folder, 0);
    if (r.entries > MAX_ENTRIES)
        add_unreadable(&r, S(""), S("it holds more than the limit of 100,000 files and folders"));
    tree_seal(arena, &r.tree);
    return r.tree;
}

static int by_path(const void *a, const void *b)
{
    return str_cmp(((const TreeFile *)a)->path, ((const TreeFile *)b)->path);
}

void tree_seal(Arena *arena, Tree *tree)
{
    SORT(tree->files, by_path);
    Sha256 hash = sha256_start();
    for (size_t i = 0; i < tree->files.len; i++) {
        TreeFile *file = &tree->files.at[i];
        if (!file->digest.len && file->kind <= TREE_LINK)
            file->digest =
                sha256(arena, file->kind == TREE_LINK ? fmt(arena, "symlink:{}", file->bytes)
                                                      : file->bytes);
        // What has no digest still gets a line, so that a tree with it never passes for one
        // without.
        sha256_add(&hash, fmt(arena, "{}:{}\n", file->path, file->digest));
    }
    tree->hash = sha256_hex(arena, &hash);
}

static const TreeFile *first_from(const Tree *tree, Str path)
{
    size_t low = 0;
    for (size_t high = tree->files.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (str_cmp(tree->files.at[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < tree->files.len ? &tree->files.at[low] : NULL;
}

const TreeFile *tree_file(const Tree *tree, Str path)
{
    const TreeFile *file = first_from(tree, path);
    return file && str_eq(file->path, path) ? file : NULL;
}

static bool has_folder(Arena *arena, const Tree *tree, Str path)
{
    const TreeFile *file = first_from(tree, fmt(arena, "{}/", path));
    return !path.len || (file && path_within(file->path, path));
}

static Lead follow(Arena *arena, const Tree *tree, Str rest, Str *at)
{
    for (size_t links = 0; rest.len;) {
        Str name = str_cut(&rest, '/');
        if (str_is(name, "..")) {
            // A name that is missing here may be a link where case does not count.
            if (!at->len || !has_folder(arena, tree, *at))
                return LEADS_OUT;
            *at = str_has(*at, "/") ? path_parent(*at) : S("");
        } else if (name.len && !str_is(name, ".")) {
            if (at->len && !has_folder(arena, tree, *at))
                return str_has(rest, "..") ? LEADS_OUT : LEADS_NOWHERE;
            Str next = at->len ? fmt(arena, "{}/{}", *at, name) : name;
            const TreeFile *file = tree_file(tree, next);
            if (!file || file->kind != TREE_LINK)
                *at = next;
            else if (str_starts(file->bytes, "/") || str_find(file->bytes, S("\0")) != NOT_FOUND)
                return LEADS_OUT;
            else if (++links > MAX_LINKS)
                return LEADS_NOWHERE;
            else
                rest = fmt(arena, "{}/{}", file->bytes, rest);
        }
    }
    return tree_file(tree, *at) || has_folder(arena, tree, *at) ? LEADS_INSIDE : LEADS_NOWHERE;
}

Lead tree_follow(Arena *arena, const Tree *tree, Str path, Str *end)
{
    Arena scratch = {0};
    Str at = {0};
    Lead lead = follow(&scratch, tree, path, &at);
    if (end)
        *end = str_copy(arena, at);
    arena_free(&scratch);
    return lead;
}

static Error fetch_held(Arena *arena, void *state, const OverlayEntry *entry, Str *bytes)
{
    (void)arena;
    (void)state;
    *bytes = entry->id;
    return (Error){0};
}

Overlay tree_overlay(Str folder)
{
    return (Overlay){.folder = folder, .fetch = fetch_held};
}

void tree_mount(Arena *arena, Overlay *overlay, Str folder, const Tree *tree)
{
    overlay_add(arena, overlay, folder, (OverlayEntry){.mode = S_IFDIR});
    FOR_EACH (file, tree->files) {
        bool is_link = file.kind == TREE_LINK;
        mode_t mode = is_link ? S_IFLNK : file.is_executable ? S_IFREG | S_IXUSR : S_IFREG;
        if (is_link ? tree_follow(arena, tree, file.path, NULL) == LEADS_INSIDE
                    : file.kind == TREE_FILE)
            overlay_add(arena, overlay, path_join(arena, folder, file.path),
                        (OverlayEntry){mode, file.bytes.len, file.bytes});
    }
}

// Each folder is made here, so that no file is ever written through a link.
static Error make_new_folders(Arena *arena, const Overlay *overlay, Map *made, Str top, Str folder)
{
    if (!map_add(arena, made, folder))
        return (Error){0};
    Error error = folder.len > top.len
                      ? make_new_folders(arena, overlay, made, top, path_parent(folder))
                      : (Error){0};
    return TRY(error, folder_create(arena, overlay, folder));
}

Error tree_write(Arena *arena, const Overlay *overlay, const Tree *tree, Str folder)
{
    Map made = {0};
    Error error = {0};
    FOR_EACH (file, tree->files) {
        Str path = path_join(arena, folder, file.path);
        TRY(error, make_new_folders(arena, overlay, &made, folder, path_parent(path)));
        TRY(error, file.kind == TREE_LINK ? link_create(arena, overlay, path, file.bytes)
                                          : file_create(arena, overlay, path, file.bytes,
                                                        file.is_executable ? 0755 : 0644));
    }
    FOR_EACH (entry, made.items)
        TRY(error, folder_flush(arena, overlay, entry.key));
    return error;
}
