// Gemini CLI sends a tree of the files below the starting folder: breadth first, a folder's files
// before its folders, up to a limit. The lines for the set-up's own files are part of its cost.
#include "resolve/listing_tree.h"
#include "format/tokens.h"
#include "model/rules/listing.h"
#include "resolve/bill.h"
#include "resolve/ignore_file.h"

// In rising order of precedence, for a folder that leads to several things.
typedef enum { OWNER_PROJECT, OWNER_SETUP, OWNER_SKILL } Owner;

typedef struct {
    Str path;
    Str indent;  // Of its children's lines
    Owner owner; // Of all that it holds
    const GitIgnore *ignore;
} Branch;

typedef struct {
    Resolver *r;
    Map skill_paths, setup_paths; // Each with the folders above it
    VEC(Branch) queue;
    size_t room;
} FileTree;

// Outside the dot folders, a file that is not sent at start is just one of the project's.
static void add_paths(const Resolver *r, Map *paths, Items items)
{
    Str root = r->loadout->root;
    FOR_EACH (item, items) {
        Str path = item->path;
        if (!path_within(path, root) ||
            (!str_starts(path_below(path, root), ".") && !item_is_billed(item, true)))
            continue;
        while (path.len > root.len && map_add(r->arena, paths, path))
            path = path_parent(path);
    }
}

static Owner owner_of(const FileTree *tree, const Branch *parent, Str path)
{
    if (map_get(&tree->skill_paths, path))
        return OWNER_SKILL;
    if (parent->owner == OWNER_PROJECT && map_get(&tree->setup_paths, path))
        return OWNER_SETUP;
    return parent->owner;
}

// An agent's dot folder is all set-up. Another, such as docs, may only lead to an import.
static Owner owner_of_contents(const Branch *parent, Str name, Owner owner)
{
    if (parent->owner == OWNER_PROJECT)
        return owner != OWNER_PROJECT && str_starts(name, ".") ? OWNER_SETUP : OWNER_PROJECT;
    return owner;
}

static void charge(Resolver *r, Owner owner, Str line)
{
    if (owner == OWNER_SKILL)
        r->agent->file_tree_tokens.skills += count_tokens(line);
    else if (owner == OWNER_SETUP)
        r->agent->file_tree_tokens.other += count_tokens(line);
}

// An ignored file has no line, and an ignored folder has one but is not entered.
static void add_line(FileTree *tree, const Branch *parent, const Child *child, bool is_last)
{
    Resolver *r = tree->r;
    Str path = path_join(r->arena, parent->path, child->name);
    bool is_folder = child->kind == FILE_FOLDER;
    size_t tries = 0;
    bool is_ignored = parent->ignore && git_ignores(parent->ignore, path, is_folder, &tries);
    if (is_ignored && !is_folder)
        return;
    tree->room--;
    Owner owner = owner_of(tree, parent, path);
    charge(r, owner,
           fmt(r->arena, "{}{}{}{}\n", parent->indent, is_last ? "└───" : "├───", child->name,
               is_folder ? "/" : ""));
    if (!is_folder || is_ignored || str_in(child->name, r->harness->listing->file_tree.skips))
        return;
    PUSH(r->arena, tree->queue,
         (Branch){.path = path,
                  .indent = fmt(r->arena, "{}{}", parent->indent, is_last ? "    " : "│   "),
                  .owner = owner_of_contents(parent, child->name, owner),
                  .ignore = parent->ignore});
}

static void add_children(FileTree *tree, Branch branch)
{
    Resolver *r = tree->r;
    const Folder *folder = folder_at(&r->disk->folders, branch.path);
    const Child *rules = folder_child(folder, S(".gitignore"));
    if (rules && r->loadout->git_root.len)
        branch.ignore =
            git_ignore_with(r->arena, r->overlay, rules->real_path, branch.path, branch.ignore);
    VEC(const Child *) shown = {0};
    for (int wants_folders = 0; wants_folders <= 1; wants_folders++)
        FOR_EACH (child, folder->children)
            if (!child.is_link && (child.kind == FILE_FOLDER) == wants_folders)
                PUSH(r->arena, shown, &folder->children.at[child_index]);
    for (size_t i = 0; i < shown.len && tree->room; i++)
        add_line(tree, &branch, shown.at[i], i + 1 == shown.len);
}

void price_file_tree(Resolver *r)
{
    FileTree tree = {.r = r, .room = r->harness->listing->file_tree.most_lines};
    if (!tree.room || r->loadout->without_project || r->loadout->is_authored)
        return;
    add_paths(r, &tree.skill_paths, r->agent->skills);
    add_paths(r, &tree.setup_paths, agent_items(r->arena, r->agent));
    if (!tree.setup_paths.items.len)
        return;
    PUSH(r->arena, tree.queue, (Branch){.path = r->loadout->root});
    for (size_t next = 0; next < tree.queue.len && tree.room; next++)
        add_children(&tree, tree.queue.at[next]);
}
