// Each folder's rules are its parent's and those of its own .gitignore, worked out when it is first
// asked about. A repository starts afresh.
#include "resolve/ignored_paths.h"

#include "resolve/ignore_file.h"
#include "resolve/tracked.h"
#include "resolve/work_tree.h"

// Past this, nothing more is ignored, which errs on the side of checking.
enum { MOST_RULE_TRIES = 100 * 1000 * 1000 };

typedef struct {
    Str root;
    bool has_read_index;
    Map tracked; // Files, and the folders that hold them, from the root
} Repository;

typedef struct {
    Repository *repository; // NULL outside one
    const GitIgnore *rules;
    bool obeys_ignore_files;
    bool is_excluded; // By a rule for it or for a folder above
    bool is_spared;
} FolderRules;

struct IgnoredPaths {
    const Context *context;
    Folders *folders;
    Map named, spared;
    Map by_folder; // FolderRules
    size_t tries;
};

IgnoredPaths *ignored_paths_new(const Context *context, Folders *folders)
{
    IgnoredPaths *ignored = NEW(context->arena, IgnoredPaths);
    *ignored = (IgnoredPaths){.context = context, .folders = folders};
    return ignored;
}

static bool is_excluded_in(IgnoredPaths *ignored, const FolderRules *folder, Str path,
                           bool is_folder)
{
    if (folder->is_spared || ignored->tries > MOST_RULE_TRIES || map_get(&ignored->spared, path))
        return false;
    return folder->is_excluded ||
           (folder->rules && git_ignores(folder->rules, path, is_folder, &ignored->tries));
}

static FolderRules repository_rules(const IgnoredPaths *ignored, Str root)
{
    Arena *arena = ignored->folders->arena;
    const Overlay *overlay = ignored->folders->overlay;
    FolderRules rules = {.repository = NEW(arena, Repository),
                         .rules = git_ignore_with(
                             arena, overlay, git_exclude_file(arena, overlay, root), root, NULL),
                         .obeys_ignore_files = true};
    rules.repository->root = root;
    return rules;
}

static const FolderRules *rules_in(IgnoredPaths *ignored, Str path)
{
    Arena *arena = ignored->folders->arena;
    FolderRules *rules = map_get(&ignored->by_folder, path);
    if (rules)
        return rules;
    rules = OBTAIN(arena, &ignored->by_folder, path, FolderRules);
    if (!path_is_root(path) && !str_eq(path, ignored->context->system_root)) {
        *rules = *rules_in(ignored, path_parent(path));
        rules->is_excluded = is_excluded_in(ignored, rules, path, true);
    }
    const Folder *listing = folder_at(ignored->folders, path);
    if (folder_child(listing, S(".git")))
        *rules = repository_rules(ignored, path);
    rules->is_spared |= map_get(&ignored->spared, path) != NULL;
    rules->obeys_ignore_files |= map_get(&ignored->named, path) != NULL;
    const Child *file = folder_child(listing, S(".gitignore"));
    if (file && !file->is_link && rules->obeys_ignore_files)
        rules->rules =
            git_ignore_with(arena, ignored->folders->overlay, file->real_path, path, rules->rules);
    return rules;
}

static bool is_tracked(const IgnoredPaths *ignored, Repository *repository, Str path)
{
    Arena *arena = ignored->folders->arena;
    if (!repository->has_read_index) {
        repository->has_read_index = true;
        Map files = tracked_files(arena, ignored->folders->overlay, repository->root);
        FOR_EACH (file, files.items) {
            Str holder = file.key;
            while (map_add(arena, &repository->tracked, holder) && str_has(holder, "/"))
                holder.len = str_find_last(holder, '/');
        }
    }
    return map_get(&repository->tracked, path_below(path, repository->root));
}

bool path_is_ignored(IgnoredPaths *ignored, Str path, bool is_folder)
{
    if (!ignored || path_is_root(path))
        return false;
    const FolderRules *folder = rules_in(ignored, path_parent(path));
    if (!is_excluded_in(ignored, folder, path, is_folder))
        return false;
    return !folder->repository || !is_tracked(ignored, folder->repository, path);
}

void ignored_paths_add_named(IgnoredPaths *ignored, Str path, bool is_folder)
{
    Arena *arena = ignored->folders->arena;
    if (is_folder && map_add(arena, &ignored->named, path) && map_get(&ignored->by_folder, path))
        ignored->by_folder = (Map){0};
    if (!path_is_ignored(ignored, path, is_folder))
        return;
    while (path_is_ignored(ignored, path_parent(path), true))
        path = path_parent(path);
    map_add(arena, &ignored->spared, path);
    ignored->by_folder = (Map){0};
}
