// Walks the work tree one level at a time. The folders of a level are listed and held to the ignore
// rules on every core, and then entered in the index in order, so no result depends on the threads.
#include "resolve/work_tree.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/utf8.h"
#include "format/limits.h"
#include "resolve/ignore_file.h"

// Ignore rules times files has no bound of its own. A real tree needs a few tries for each file.
enum { MAX_RULE_TRIES = 100 * 1000 * 1000, MAX_GIT_POINTER_BYTES = 4096 };

typedef struct {
    Folder listing;
    const GitIgnore *ignore; // In force in it
    VEC(TreeEntry) kept;
    bool is_closed; // Unreadable, or another repository
} TreeFolder;

typedef VEC(TreeFolder *) TreeFolders;

typedef struct {
    const Overlay *overlay;
    Str root;
    TreeFolders level;
    atomic_size_t rule_tries;
} TreeWalk;

static bool is_real_folder(const Child *child)
{
    return child->kind == FILE_FOLDER && !child->is_link;
}

static Str name_key(Arena *arena, Str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (is_upper(name.ptr[i]))
            return str_lower(arena, name);
    return name;
}

static void keep_unignored(Arena *arena, TreeWalk *walk, TreeFolder *folder)
{
    size_t tries = 0;
    FOR_EACH (child, folder->listing.children) {
        if (walk->rule_tries + tries > MAX_RULE_TRIES)
            break;
        TreeEntry entry = {.path = child.real_path, .is_folder = is_real_folder(&child)};
        if (child.is_link)
            entry.path = path_join(arena, folder->listing.real_path, child.name);
        if (str_is(child.name, ".git") ||
            git_ignores(folder->ignore, entry.path, entry.is_folder, &tries))
            continue;
        entry.key = name_key(arena, child.name);
        PUSH(arena, folder->kept, entry);
    }
    walk->rule_tries += tries;
}

static void read_folder(Arena *arena, void *shared, size_t index)
{
    TreeWalk *walk = shared;
    TreeFolder *folder = walk->level.at[index];
    Str path = folder->listing.real_path;
    folder->listing = folder_read(arena, walk->overlay, path);
    folder->is_closed = failed(folder->listing.error) ||
                        (folder_child(&folder->listing, S(".git")) && !str_eq(path, walk->root));
    if (folder->is_closed)
        return;
    const Child *rules = folder_child(&folder->listing, S(".gitignore"));
    if (rules && !rules->is_link)
        folder->ignore =
            git_ignore_with(arena, walk->overlay, rules->real_path, path, folder->ignore);
    keep_unignored(arena, walk, folder);
}

static TreeFolder *folder_to_read(Arena *arena, Str path, const GitIgnore *ignore)
{
    TreeFolder *folder = NEW(arena, TreeFolder);
    *folder = (TreeFolder){.listing.real_path = path, .ignore = ignore};
    return folder;
}

// Returns the next level.
static TreeFolders index_level(Arena *arena, WorkTree *tree, TreeFolders level)
{
    TreeFolders next = {0};
    FOR_EACH (folder, level) {
        if (folder->is_closed)
            continue;
        if (tree->entries.len + folder->kept.len > MAX_TREE_ENTRIES) {
            tree->is_cut_short = true;
            break;
        }
        *map_slot(arena, &tree->folders, folder->listing.real_path) = folder;
        FOR_EACH (entry, folder->kept) {
            PUSH(arena, tree->entries, entry);
            // Packages are installed there even in a project that forgot to ignore them.
            if (entry.is_folder && !str_is(entry.key, "node_modules"))
                PUSH(arena, next, folder_to_read(arena, entry.path, folder->ignore));
        }
    }
    return next;
}

static void link_namesakes(Arena *arena, WorkTree *tree)
{
    for (size_t i = tree->entries.len; i-- > 0;) {
        TreeEntry *entry = &tree->entries.at[i];
        TreeEntry **first = (TreeEntry **)map_slot(arena, &tree->namesakes, entry->key);
        if (*first)
            entry->next_namesake = (size_t)(*first - tree->entries.at) + 1;
        *first = entry;
    }
}

// In a linked work tree, ".git" is a file that names a folder, whose "commondir" names the real
// one.
Str git_exclude_file(Arena *arena, const Overlay *overlay, Str root)
{
    Str folder = path_join(arena, root, S(".git"));
    Str pointer = utf8_trim(file_read(arena, overlay, folder, MAX_GIT_POINTER_BYTES).bytes);
    if (str_eat(&pointer, "gitdir: ")) {
        folder = path_join(arena, root, pointer);
        Str file = path_join(arena, folder, S("commondir"));
        Str common = utf8_trim(file_read(arena, overlay, file, MAX_GIT_POINTER_BYTES).bytes);
        folder = path_join(arena, folder, common);
    }
    return path_join(arena, folder, S("info/exclude"));
}

static void walk_tree(const Context *context, const Overlay *overlay, WorkTree *tree)
{
    Arena *arena = context->arena;
    TreeWalk walk = {.overlay = overlay, .root = tree->root};
    Str exclude = git_exclude_file(arena, overlay, tree->root);
    const GitIgnore *ignore = git_ignore_with(arena, overlay, exclude, tree->root, NULL);
    PUSH(arena, walk.level, folder_to_read(arena, tree->root, ignore));
    for (size_t depth = 0; walk.level.len && !tree->is_cut_short; depth++) {
        parallel_for(context, NULL, walk.level.len, read_folder, &walk);
        if (depth > MAX_NESTING || walk.rule_tries > MAX_RULE_TRIES)
            tree->is_cut_short = true;
        else
            walk.level = index_level(arena, tree, walk.level);
    }
    link_namesakes(arena, tree);
}

static bool may_walk(const Context *context, Str root)
{
    if (path_is_root(root) || str_eq(root, context->system_root))
        return false;
    return !path_within(file_real_path(context->arena, ON_DISK, context->home), root);
}

const WorkTree *work_tree(Disk *disk)
{
    const Loadout *loadout = disk->loadout;
    if (disk->work_tree || !may_walk(loadout->context, loadout->git_root))
        return disk->work_tree;
    disk->work_tree = NEW(loadout->context->arena, WorkTree);
    disk->work_tree->root = loadout->git_root;
    walk_tree(loadout->context, disk->folders.overlay, disk->work_tree);
    return disk->work_tree;
}

// The end of the name that follows the first `length` bytes of a path.
static size_t next_name_end(Str path, size_t length)
{
    return length + 1 + str_span_not(str_skip(path, length + 1), "/");
}

static TreeAnswer look_at_missing(const GitIgnore *ignore, Str path, size_t end)
{
    size_t tries = 0;
    for (size_t depth = 0; end <= path.len && depth < MAX_NESTING; depth++) {
        if (git_ignores(ignore, str_take(path, end), true, &tries))
            return TREE_IGNORED;
        end = next_name_end(path, end);
    }
    return git_ignores(ignore, path, false, &tries) ? TREE_IGNORED : TREE_MISSING;
}

TreeAnswer work_tree_look(const WorkTree *tree, Str path)
{
    if (!path_within(path, tree->root))
        return TREE_UNKNOWN;
    size_t tries = 0;
    for (size_t end = tree->root.len; end < path.len;) {
        const TreeFolder *folder = map_get(&tree->folders, str_take(path, end));
        if (!folder)
            return TREE_UNKNOWN;
        end = next_name_end(path, end);
        Str step = str_take(path, end);
        const Child *child = folder_child(&folder->listing, path_name(step));
        if (!child)
            return look_at_missing(folder->ignore, path, end);
        if (git_ignores(folder->ignore, step, is_real_folder(child), &tries))
            return TREE_IGNORED;
        if (end < path.len && child->kind == FILE_REGULAR)
            return TREE_MISSING;
    }
    return TREE_PRESENT;
}

bool work_tree_folder_has(const WorkTree *tree, Str folder, Str name)
{
    const TreeFolder *entered = map_get(&tree->folders, folder);
    return entered && folder_child(&entered->listing, name);
}

static const TreeEntry *first_namesake(Arena *arena, const WorkTree *tree, Str path)
{
    return map_get(&tree->namesakes, name_key(arena, path_name(path)));
}

static const TreeEntry *next_namesake(const WorkTree *tree, const TreeEntry *entry)
{
    return entry->next_namesake ? &tree->entries.at[entry->next_namesake - 1] : NULL;
}

Str work_tree_spelling(Arena *arena, const WorkTree *tree, Str path)
{
    const TreeEntry *entry = first_namesake(arena, tree, path);
    while (entry && !str_eq_nocase(entry->path, path))
        entry = next_namesake(tree, entry);
    return entry ? entry->path : S("");
}

Strs work_tree_ending_in(Arena *arena, const WorkTree *tree, Str names, size_t most)
{
    Strs found = {0};
    const TreeEntry *entry = first_namesake(arena, tree, names);
    for (; entry && found.len < most; entry = next_namesake(tree, entry)) {
        if (entry->path.len <= tree->root.len + names.len)
            continue;
        size_t start = entry->path.len - names.len;
        if (entry->path.ptr[start - 1] == '/' && str_eq(str_skip(entry->path, start), names))
            PUSH(arena, found, entry->path);
    }
    return found;
}

static bool has_any(const WorkTree *tree, const TreeFolder *folder, EntryTest *passes, void *state)
{
    FOR_EACH (entry, folder->kept) {
        const TreeFolder *below = entry.is_folder ? map_get(&tree->folders, entry.path) : NULL;
        if (passes(state, &entry) || (below && has_any(tree, below, passes, state)))
            return true;
    }
    return false;
}

bool work_tree_has_any(const WorkTree *tree, Str folder, EntryTest *passes, void *state)
{
    const TreeFolder *top = map_get(&tree->folders, folder);
    return !top || has_any(tree, top, passes, state);
}
