// A node for each path that was asked about, even a missing one, so that a refresh knows all that
// an answer can have depended on. Nodes and their memos share one arena. An unsaved text has its
// own, for its memos too, since it changes with every keystroke.
#include "base/mirror.h"

#include "base/disk.h"
#include "base/memo.h"
#include "base/path.h"
#include "base/spelling.h"

#include <errno.h>

// A larger file is read from the disk itself, which can give just its start.
enum { LARGEST_MIRRORED = 4 * MIB };
enum { ADDRESS_SLOTS = 4096 };

typedef struct {
    const char *name;
    uint64_t variant;
    const void *value;
} Kept;

struct MemoList {
    VEC(Kept) kept;
};

typedef struct Text {
    Arena arena; // Holds this, too
    Str path, bytes;
    int64_t modified;
    MemoList memos;
    struct Text *next;
} Text;

typedef struct {
    Str name;
    FileKind kind;
} Name;

typedef struct {
    OverlayEntry entry; // As readers see it; `id` is the path
    FileInfo info;      // On disk
    int failure;        // Why there is no `info`, as an errno value
    Text *text;
    Strs unsaved; // Names in it that are, or lead to, texts
    bool is_listed;
    int listing_failure;
    VEC(Name) names;
    Str link_target;
    MemoList memos;
} Node;

struct Mirror {
    Arena home; // Holds this
    Overlay overlay;
    Text *texts;
    Arena arena;
    Map nodes;
    Node *by_address[ADDRESS_SLOTS]; // Most memos are asked for with a node's own copy of its path
    size_t filled_size;              // Of the arena at the first refresh
};

static bool is_missing(const Node *node)
{
    return node->failure == ENOENT || node->failure == ENOTDIR;
}

static void update_entry(Node *node)
{
    OverlayEntry *entry = &node->entry;
    *entry = (OverlayEntry){.id = entry->id};
    if (node->text) {
        entry->mode = S_ISREG(node->info.mode) ? (mode_t)node->info.mode : S_IFREG;
        entry->size = node->text->bytes.len;
        entry->modified = node->text->modified;
    } else if (is_missing(node) && node->unsaved.len) {
        entry->mode = S_IFDIR;
    } else if (!S_ISREG(node->info.mode) || node->info.size <= LARGEST_MIRRORED) {
        entry->mode = (mode_t)node->info.mode;
        entry->size = node->info.size;
        entry->modified = node->info.modified;
    }
}

// Returns the failure.
static int look(Str path, FileInfo *info)
{
    if (disk_examine((ResolvedPath){.path = path}, false, info))
        return 0;
    *info = (FileInfo){0};
    return errno;
}

static Node *node_at(Mirror *mirror, Str path)
{
    Node *node = map_get(&mirror->nodes, path);
    if (node)
        return node;
    path = str_copy(&mirror->arena, path);
    node = OBTAIN(&mirror->arena, &mirror->nodes, path, Node);
    node->entry.id = path;
    node->failure = look(path, &node->info);
    update_entry(node);
    return node;
}

static const OverlayEntry *entry_of(const Node *node)
{
    return node && (node->entry.mode || !is_missing(node)) ? &node->entry : NULL;
}

const OverlayEntry *mirror_entry(Mirror *mirror, Str path)
{
    return entry_of(node_at(mirror, path));
}

const OverlayEntry *mirror_known_entry(const Mirror *mirror, Str path)
{
    return entry_of(map_get(&mirror->nodes, path));
}

static Error fetch(Arena *arena, void *state, const OverlayEntry *entry, Str *bytes)
{
    Mirror *mirror = state;
    Node *node = node_at(mirror, entry->id);
    if (node->text) {
        *bytes = node->text->bytes;
        return (Error){0};
    }
    if (S_ISLNK(entry->mode)) {
        if (!node->link_target.len)
            node->link_target = spelled_link_target(&mirror->arena, entry->id);
        *bytes = node->link_target;
        return (Error){0};
    }
    FileContent content = file_read_start(arena, ON_DISK, entry->id, LARGEST_MIRRORED);
    *bytes = content.bytes;
    return content.error;
}

typedef struct {
    Arena *arena;
    Node *node;
} Lister;

static void add_name(void *state, Str name, FileKind kind)
{
    const Lister *lister = state;
    PUSH(lister->arena, lister->node->names,
         (Name){.name = str_copy(lister->arena, name), .kind = kind});
}

static int by_name(const void *a, const void *b)
{
    return str_cmp(((const Name *)a)->name, ((const Name *)b)->name);
}

static void list_node(Mirror *mirror, Node *node)
{
    Arena scratch = {0};
    Lister lister = {.arena = &mirror->arena, .node = node};
    node->is_listed = true;
    node->names.len = 0;
    node->listing_failure = 0;
    if (!is_missing(node) &&
        !disk_list(&scratch, (ResolvedPath){.path = node->entry.id}, add_name, &lister))
        node->listing_failure = errno;
    SORT(node->names, by_name);
    arena_free(&scratch);
}

bool mirror_list(Mirror *mirror, Str path, NameVisitor *visit, void *state)
{
    Node *node = node_at(mirror, path);
    if (!node->is_listed)
        list_node(mirror, node);
    FOR_EACH (name, node->names)
        if (!strs_have(node->unsaved, name.name))
            visit(state, name.name, name.kind);
    FOR_EACH (name, node->unsaved)
        visit(state, name, FILE_SPECIAL);
    errno = node->listing_failure;
    return !node->listing_failure;
}

static void attach_text(Mirror *mirror, Text *text)
{
    Node *node = node_at(mirror, text->path);
    node->text = text;
    update_entry(node);
    for (Str path = node->entry.id; !path_is_root(path); path = path_parent(path)) {
        Node *parent = node_at(mirror, path_parent(path));
        if (!strs_have(parent->unsaved, path_name(path)))
            PUSH(&mirror->arena, parent->unsaved, path_name(path));
        update_entry(parent);
    }
}

static void start_afresh(Mirror *mirror)
{
    arena_free(&mirror->arena);
    mirror->nodes = (Map){0};
    memset(mirror->by_address, 0, sizeof mirror->by_address);
    mirror->filled_size = 0;
    for (Text *text = mirror->texts; text; text = text->next)
        attach_text(mirror, text);
}

// False if there is none.
static bool free_text(Mirror *mirror, Str path)
{
    Text **link = &mirror->texts;
    while (*link && !str_eq((*link)->path, path))
        link = &(*link)->next;
    if (!*link)
        return false;
    Arena arena = (*link)->arena;
    *link = (*link)->next;
    arena_free(&arena);
    return true;
}

void mirror_set_text(Mirror *mirror, Str path, Str bytes, int64_t modified)
{
    const Text *old = node_at(mirror, path)->text;
    if (old && str_eq(old->bytes, bytes))
        return;
    Arena arena = {0};
    Text *text = NEW(&arena, Text);
    *text = (Text){
        .path = str_copy(&arena, path), .bytes = str_copy(&arena, bytes), .modified = modified};
    text->arena = arena;
    free_text(mirror, text->path);
    text->next = mirror->texts;
    mirror->texts = text;
    attach_text(mirror, text);
}

void mirror_drop_text(Mirror *mirror, Str path)
{
    if (!free_text(mirror, path))
        return;
    FOR_EACH (item, mirror->nodes.items) {
        Node *node = item.value;
        node->text = NULL;
        node->unsaved.len = 0;
        update_entry(node);
    }
    for (Text *text = mirror->texts; text; text = text->next)
        attach_text(mirror, text);
}

// A folder's time changes with its names, which matter only if it was listed.
static bool has_changed(const Node *node, const FileInfo *now, int failure)
{
    const FileInfo *then = &node->info;
    if (failure != node->failure || now->mode != then->mode)
        return true;
    if (S_ISDIR(now->mode) && !node->is_listed)
        return false;
    return now->size != then->size || now->modified != then->modified ||
           now->modified_nanoseconds != then->modified_nanoseconds || now->version != then->version;
}

// What is known of files that have changed, or of paths that were only half typed, stays behind.
static bool is_overgrown(Mirror *mirror)
{
    if (!mirror->filled_size)
        mirror->filled_size = mirror->arena.size;
    return mirror->arena.size > mirror->filled_size + mirror->filled_size / 4 + 2 * (size_t)MIB;
}

bool mirror_refresh(Mirror *mirror)
{
    if (is_overgrown(mirror)) {
        start_afresh(mirror);
        return true;
    }
    bool any_changed = false;
    FOR_EACH (item, mirror->nodes.items) {
        Node *node = item.value;
        FileInfo info;
        int failure = look(item.key, &info);
        bool is_changed = has_changed(node, &info, failure);
        // The paths of the nodes below a new link are no longer real.
        if (S_ISLNK(info.mode) && !S_ISLNK(node->info.mode)) {
            start_afresh(mirror);
            return true;
        }
        node->info = info;
        node->failure = failure;
        if (!is_changed)
            continue;
        any_changed = true;
        node->is_listed = false;
        node->link_target = S("");
        node->memos.kept.len = 0;
        update_entry(node);
    }
    return any_changed;
}

Mirror *mirror_new(void)
{
    Arena home = {0};
    Mirror *mirror = NEW(&home, Mirror);
    *mirror =
        (Mirror){.home = home,
                 .overlay = {.folder = S("/"), .fetch = fetch, .state = mirror, .mirror = mirror}};
    return mirror;
}

void mirror_free(Mirror *mirror)
{
    while (mirror->texts)
        free_text(mirror, mirror->texts->path);
    arena_free(&mirror->arena);
    Arena home = mirror->home;
    arena_free(&home);
}

const Overlay *mirror_overlay(const Mirror *mirror)
{
    return &mirror->overlay;
}

// NULL unless the path is real.
static Node *node_for_memo(Mirror *mirror, Str path)
{
    Node **slot = &mirror->by_address[hash_mix((uintptr_t)path.ptr) % ADDRESS_SLOTS];
    if (*slot && (*slot)->entry.id.ptr == path.ptr && (*slot)->entry.id.len == path.len)
        return *slot;
    Node *node = map_get(&mirror->nodes, path);
    if (!node && file_exists(&mirror->overlay, path))
        node = map_get(&mirror->nodes, path);
    if (node && node->entry.id.ptr == path.ptr)
        *slot = node;
    return node;
}

Memo memo_open(const Overlay *overlay, Memo memo)
{
    if (!overlay || !overlay->mirror)
        return memo;
    Node *node = node_for_memo(overlay->mirror, memo.path);
    if (node && node->text) {
        memo.arena = &node->text->arena;
        memo.path = node->text->path;
        memo.list = &node->text->memos;
    } else if (node && S_ISREG(node->info.mode)) {
        memo.arena = &overlay->mirror->arena;
        memo.path = node->entry.id;
        memo.list = &node->memos;
    }
    return memo;
}

bool memo_recall(Memo memo)
{
    if (!memo.list)
        return false;
    FOR_EACH (kept, memo.list->kept) {
        if (kept.name == memo.name && kept.variant == memo.variant) {
            memcpy(memo.value, kept.value, memo.size);
            return true;
        }
    }
    return false;
}

void memo_keep(Memo memo)
{
    if (!memo.list)
        return;
    const void *value = memcpy(arena_alloc(memo.arena, 1, memo.size), memo.value, memo.size);
    PUSH(memo.arena, memo.list->kept,
         (Kept){.name = memo.name, .variant = memo.variant, .value = value});
}

typedef struct {
    Mirror *mirror;
    Arena scratch;
    Str folder;
    uint64_t version;
    size_t entries;
} Versioner;

static void add_to_version(void *state, Str name, FileKind kind)
{
    // No hash of a folder goes further.
    enum { MOST_ENTRIES = 100000 };
    (void)kind;
    Versioner *v = state;
    Str folder = v->folder;
    if (++v->entries > MOST_ENTRIES)
        return;
    const Node *node = node_at(v->mirror, path_join(&v->scratch, folder, name));
    const FileInfo *info = &node->info;
    uint64_t facts[] = {info->mode, info->size, (uint64_t)info->modified,
                        (uint64_t)info->modified_nanoseconds, info->version};
    Str content = node->text ? node->text->bytes : (Str){(const char *)facts, sizeof facts};
    v->version = hash_bytes(content, hash_bytes(node->entry.id, v->version));
    if (!S_ISDIR(node->entry.mode))
        return;
    v->folder = node->entry.id;
    mirror_list(v->mirror, v->folder, add_to_version, v);
    v->folder = folder;
}

uint64_t memo_folder_version(const Overlay *overlay, Memo memo, Str real_folder)
{
    if (!memo.list)
        return 0;
    Versioner v = {.mirror = overlay->mirror, .folder = real_folder};
    mirror_list(v.mirror, real_folder, add_to_version, &v);
    arena_free(&v.scratch);
    return v.version;
}
