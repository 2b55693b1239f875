// Reading, hashing and writing trees. The hash is the SHA-256 of the lines "path:digest" in path
// order. Links are never followed on the disk; tree_follow() works out where they would lead.
#include "base/tree.h"

#include "base/memo.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/system.h"
#include "base/walk.h"
#include "base/write.h"

enum { MAX_ENTRIES = 100000, MAX_LINKS = 40 };

typedef struct {
    Folders folders;
    TreeOptions options;
    Tree tree;
} TreeReader;

static void add_unreadable(TreeReader *r, Str path, Str cause)
{
    Arena *arena = r->folders.arena;
    PUSH(arena, r->tree.files,
         (TreeFile){.path = path, .kind = TREE_UNREADABLE, .bytes = str_copy(arena, cause)});
    if (!failed(r->tree.error))
        r->tree.error.cause = path.len ? fmt(arena, "{}: {}", path, cause) : str_copy(arena, cause);
}

typedef struct {
    Str digest;
    size_t size;
} FileDigest;

static void add_file(TreeReader *r, Str real_path, Str path)
{
    Arena *arena = r->folders.arena;
    const Overlay *overlay = r->folders.overlay;
    bool keeps = r->options.keeps_bytes;
    Arena scratch = {0};
    size_t room = MAX_TREE_BYTES - r->tree.size;
    FileDigest known = {0};
    Memo memo = MEMO(keeps || r->options.is_exact ? ON_DISK : overlay, real_path, "tree digest",
                     arena, &known);
    if (memo_recall(memo) && known.size <= room) {
        r->tree.size += known.size;
        PUSH(arena, r->tree.files,
             (TreeFile){.path = path, .kind = TREE_FILE, .digest = known.digest});
        return;
    }
    FileContent content = file_read(keeps ? arena : &scratch, overlay, real_path, room);
    if (content.size > room) {
        add_unreadable(r, path, S("it takes the folder over the limit of 256 MiB"));
    } else if (failed(content.error)) {
        add_unreadable(r, path, content.error.cause);
    } else {
        known =
            (FileDigest){.digest = sha256(memo.arena, content.bytes), .size = content.bytes.len};
        memo_keep(memo);
        TreeFile file = {.path = path, .kind = TREE_FILE, .digest = known.digest};
        if (keeps) {
            file.bytes = content.bytes;
            // With no execute bit to go by, a script counts, as it does for Git for Windows.
            file.is_executable = (file_mode(overlay, real_path) & S_IXUSR) ||
                                 (ON_WINDOWS && str_starts(file.bytes, "#!"));
        }
        if (r->options.is_exact)
            file.mode = file_mode(overlay, real_path) & ALLPERMS;
        r->tree.size += content.bytes.len;
        PUSH(arena, r->tree.files, file);
    }
    arena_free(&scratch);
}

bool tree_omits(TreeOptions options, Str name)
{
    if (options.is_exact)
        return false;
    return str_in(name, ".git __pycache__ .DS_Store Icon\r .skillporter") ||
           (options.omits && options.omits(name));
}

static void add_entry(TreeReader *r, const WalkEntry *entry)
{
    Arena *arena = r->folders.arena;
    if (entry->is_link)
        PUSH(arena, r->tree.files,
             (TreeFile){.path = entry->relative,
                        .kind = TREE_LINK,
                        .bytes = file_link_target(arena, r->folders.overlay, entry->path)});
    else if (entry->kind == FILE_SPECIAL)
        PUSH(arena, r->tree.files, (TreeFile){.path = entry->relative, .kind = TREE_SPECIAL});
    else if (entry->kind != FILE_FOLDER)
        add_file(r, entry->path, entry->relative);
    else if (r->options.is_exact)
        PUSH(arena, r->tree.files,
             (TreeFile){.path = entry->relative,
                        .kind = TREE_FOLDER,
                        .mode = file_mode(r->folders.overlay, entry->path) & ALLPERMS});
}

Tree tree_read(Arena *arena, const Overlay *overlay, Str real_folder, TreeOptions options)
{
    TreeReader r = {.folders = {.arena = arena, .overlay = overlay}, .options = options};
    FolderWalk walk =
        folder_walk(&r.folders, real_folder,
                    (WalkOptions){.includes_top = options.is_exact, .most_entries = MAX_ENTRIES});
    for (WalkEntry entry; walk_next(&walk, &entry);) {
        if (tree_omits(options, entry.name)) {
            PUSH(arena, r.tree.omitted, entry.relative);
            walk_skip(&walk);
        } else {
            add_entry(&r, &entry);
        }
    }
    FOR_EACH (folder, walk.unread)
        add_unreadable(&r, path_below(folder.path, real_folder), folder.error.cause);
    if (walk.is_cut_short)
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
        if (!file->digest.len && file->kind == TREE_FILE)
            file->digest = sha256(arena, file->bytes);
        else if (!file->digest.len && file->kind == TREE_LINK)
            file->digest = sha256(arena, fmt(arena, "symlink:{}", file->bytes));
        // What has no digest still gets a line, so that a tree with it never passes for one
        // without.
        sha256_add(&hash, fmt(arena, "{}:{}\n", file->path, file->digest));
        if (file->mode)
            sha256_add(&hash, fmt(arena, "mode {}\n", file->mode));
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

static LinkEnd follow(Arena *arena, const Tree *tree, Str rest, Str *at)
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
            else if (path_is_absolute(file->bytes) || (ON_WINDOWS && str_any(file->bytes, "\\:")) ||
                     str_find(file->bytes, S("\0")) != NOT_FOUND)
                return LEADS_OUT;
            else if (++links > MAX_LINKS)
                return LEADS_NOWHERE;
            else
                rest = fmt(arena, "{}/{}", file->bytes, rest);
        }
    }
    return tree_file(tree, *at) || has_folder(arena, tree, *at) ? LEADS_INSIDE : LEADS_NOWHERE;
}

LinkEnd tree_follow(Arena *arena, const Tree *tree, Str path, Str *end)
{
    Arena scratch = {0};
    Str at = {0};
    LinkEnd lead = follow(&scratch, tree, path, &at);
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
        OverlayEntry entry = {.size = file.bytes.len, .id = file.bytes};
        if (file.kind == TREE_FILE)
            entry.mode = file.is_executable ? S_IFREG | S_IXUSR : S_IFREG;
        else if (file.kind == TREE_LINK &&
                 tree_follow(arena, tree, file.path, NULL) == LEADS_INSIDE)
            entry.mode = S_IFLNK;
        if (entry.mode)
            overlay_add(arena, overlay, path_join(arena, folder, file.path), entry);
    }
}

// Each folder is made here, so that no file is ever written through a link.
static Error make_new_folders(Arena *arena, const Overlay *overlay, Map *made, Str top, Str folder)
{
    if (!map_add(arena, made, folder))
        return (Error){0};
    Error error = {0};
    if (folder.len > top.len)
        error = make_new_folders(arena, overlay, made, top, path_parent(folder));
    return TRY(error, folder_create(arena, overlay, folder));
}

static Error write_entry(Arena *arena, const Overlay *overlay, const TreeFile *file, Str path)
{
    if (file->kind == TREE_FOLDER) {
        file_set_mode(overlay, path, file->mode | S_IRWXU);
        return (Error){0};
    }
    unsigned usual_mode = file->is_executable ? 0755 : 0644;
    return file_create(arena, overlay, path, file->bytes, file->mode ? file->mode : usual_mode);
}

// Windows must know whether it leads to a folder, perhaps by way of a link that is yet to be made.
static Error write_link(Arena *arena, const Overlay *overlay, const Tree *tree,
                        const TreeFile *link, Str folder)
{
    Str path = path_join(arena, folder, link->path);
    Str end;
    if (ON_WINDOWS && tree_follow(arena, tree, link->path, &end) == LEADS_INSIDE)
        return link_create_ahead(arena, overlay, path, link->bytes,
                                 file_kind(overlay, path_join(arena, folder, end)) == FILE_FOLDER);
    return link_create(arena, overlay, path, link->bytes);
}

Error tree_write(Arena *arena, const Overlay *overlay, const Tree *tree, Str folder)
{
    Map made = {0};
    Error error = {0};
    FOR_EACH (file, tree->files) {
        Str path = path_join(arena, folder, file.path);
        Str needed = file.kind == TREE_FOLDER ? path : path_parent(path);
        TRY(error, make_new_folders(arena, overlay, &made, folder, needed));
        if (file.kind != TREE_LINK)
            TRY(error, write_entry(arena, overlay, &file, path));
    }
    // Links come last, so that nothing is written through one.
    FOR_EACH (file, tree->files)
        if (file.kind == TREE_LINK)
            TRY(error, write_link(arena, overlay, tree, &file, folder));
    FOR_EACH (entry, made.items)
        TRY(error, folder_flush(arena, overlay, entry.key));
    // The umask may have taken bits away, and a folder is closed only once it is full.
    FOR_EACH (file, tree->files)
        if (file.mode && !failed(error))
            file_set_mode(overlay, path_join(arena, folder, file.path), file.mode);
    return error;
}
