// A check may offer an edit that a person could make, though loadout must not: it would not last,
// it is not the user's to make, or a stranger's link has led to it.
#include "ops/fix_bounds.h"

#include "base/file.h"
#include "base/path.h"
#include "project/project.h"

#define IN_STORE "is in a plugin's cache; update the plugin, or tell its author"
#define MANAGED "is managed for this machine; ask whoever manages it"
#define SHIPPED "comes with the agent; update the agent"
#define LOCKED "is a copy that a lockfile owns; mend it at its source and install it again"
#define LINKED_OUT "is outside the project, and only a link in the project leads to it"
#define ELSEWHERE "is neither in the project nor among your own files"

typedef struct {
    const Loadout *loadout;
    Arena *arena;
    Str checkout;
    Map barred; // Why, by the path of a file or a folder
    Map own;    // Real paths that the user's own set-up leads to
} Bounds;

static void bar(Bounds *b, Str path, const char *why)
{
    if (path.len)
        *map_slot(b->arena, &b->barred, path) = (void *)why;
}

static Str asset_extent(const Asset *asset)
{
    return asset->folder.len ? asset->folder : asset->path;
}

static void note_item(Bounds *b, const Item *item)
{
    if (item->level == LEVEL_MACHINE)
        bar(b, item->asset ? asset_extent(item->asset) : item->path, MANAGED);
    if (item->level != LEVEL_USER)
        return;
    if (item->asset)
        map_add(b->arena, &b->own, asset_extent(item->asset));
    map_add(b->arena, &b->own, item->path);
}

static void note_asset(Bounds *b, const Asset *asset)
{
    if (asset->locked_as.len || asset->in_skills_lock)
        bar(b, asset_extent(asset), LOCKED);
    if (asset_is_system(asset))
        bar(b, asset_extent(asset), SHIPPED);
    if (path_within(asset->path, b->checkout) || map_get(&b->own, asset_extent(asset)))
        return;
    FOR_EACH (item, asset->items)
        if (item->level == LEVEL_PROJECT)
            bar(b, asset_extent(asset),
                path_within(item->path, b->checkout) ? LINKED_OUT : ELSEWHERE);
}

static Bounds find_bounds(const Loadout *loadout)
{
    Str git_root = loadout->is_authored ? loadout->project->git_root : loadout->git_root;
    Bounds b = {.loadout = loadout,
                .arena = loadout->context->arena,
                .checkout = git_root.len ? git_root : loadout->project->root};
    FOR_EACH (agent, loadout->agents) {
        Items items = agent_items(b.arena, agent);
        FOR_EACH (item, items)
            note_item(&b, item);
        FOR_EACH (plugin, agent->plugins)
            if (plugin_is_stored(plugin))
                bar(&b, plugin->folder, IN_STORE);
    }
    FOR_EACH (asset, loadout->assets)
        note_asset(&b, asset);
    return b;
}

static const void *find_above(const Map *map, Str path)
{
    for (; !path_is_root(path); path = path_parent(path))
        if (map_get(map, path))
            return map_get(map, path);
    return NULL;
}

static const char *obstacle_at(const Bounds *b, Str path, bool follows_link)
{
    const Context *context = b->loadout->context;
    Str real =
        file_eventual_path(b->arena, context->overlay, follows_link ? path : path_parent(path));
    if (!follows_link)
        real = path_join(b->arena, real, path_name(path));
    const char *why = find_above(&b->barred, path);
    if (!why)
        why = find_above(&b->barred, real);
    if (why || find_above(&b->own, path))
        return why;
    bool in_home = context->home.len && path_within(path, context->home);
    if (path_within(path, b->checkout) && !str_eq(b->checkout, context->home))
        return path_within(real, b->checkout) ? NULL : LINKED_OUT;
    return in_home ? NULL : ELSEWHERE;
}

static Str find_obstacle(const Bounds *b, Fix fix)
{
    FOR_EACH (edit, fix.edits) {
        Str path = edit.path;
        const char *why =
            obstacle_at(b, path, edit_changes_text(&edit) || edit.kind == EDIT_SET_MODE);
        if (!why && edit.kind == EDIT_MOVE) {
            path = edit.target;
            why = obstacle_at(b, path, false);
        }
        if (why)
            return fmt(b->arena, "{} {}", shown(b->loadout, path), why);
    }
    return S("");
}

// As when a project's hook names a script in the home folder: a stranger may have chosen that file.
static bool reaches_out(const Bounds *b, const Finding *finding, Fix fix)
{
    FOR_EACH (file, finding->files)
        if (!path_within(file, b->checkout))
            return false;
    FOR_EACH (edit, fix.edits)
        if (finding->files.len && !path_within(edit.path, b->checkout))
            return true;
    return false;
}

static void bound_fix(const Loadout *loadout, Bounds *bounds, const Finding *finding, Fix *fix)
{
    if (!fix->edits.len)
        return;
    if (!bounds->loadout)
        *bounds = find_bounds(loadout);
    fix->obstacle = find_obstacle(bounds, *fix);
    if (fix->obstacle.len || (fix->is_certain && reaches_out(bounds, finding, *fix)))
        fix->is_certain = false;
}

void bound_fixes(const Loadout *loadout, Findings findings)
{
    Bounds bounds = {0};
    bool may_be_fixed = loadout->is_linted || (!loadout->is_authored && !loadout->is_catalog);
    for (size_t at = 0; may_be_fixed && at < findings.len; at++) {
        Finding *finding = findings.at[at];
        for (size_t i = 0; i < finding->fixes.len; i++)
            bound_fix(loadout, &bounds, finding, &finding->fixes.at[i]);
        for (size_t i = 0; i < finding->choices.len; i++)
            bound_fix(loadout, &bounds, finding, &finding->choices.at[i]);
    }
}
