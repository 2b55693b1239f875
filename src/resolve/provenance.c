// Where each skill came from: the lockfiles of `npx skills` and of our own installer, plugins, and
// the keys that `gh skill` writes. For the checks, it also holds the lockfiles against the disk.
#include "base/parallel.h"
#include "resolve/install_hash.h"
#include "resolve/install_inventory.h"
#include "resolve/resolver.h"

static void add_unreadable(Disk *disk, Str path, Error error)
{
    if (failed(error))
        PUSH(disk->folders.arena, disk->loadout->problems,
             (Problem){.kind = PROBLEM_UNREADABLE, .path = path, .error = error});
}

static ForeignLock read_skills_lock(Disk *disk, Str path)
{
    ForeignLock lock = foreign_lock_read(disk->loadout->context, path);
    add_unreadable(disk, path, lock.error);
    return lock;
}

// Authors write a `source` or a `ref` of their own, so one of those alone shows nothing.
static bool has_github_provenance(const Value *fields)
{
    FOR_EACH (key, value_members(value_get(fields, "metadata")))
        if (str_in(key.key, "local-path github-repo github-path github-ref github-tree-sha "
                            "github-pinned github-owner github-sha"))
            return true;
    return value_get(fields, "tree_sha") ||
           (value_get(fields, "source") && value_get(fields, "ref"));
}

static const char *source_of(const Asset *skill)
{
    if (skill->locked_as.len)
        return "loadout-lock";
    if (has_github_provenance(skill->document.fields))
        return "gh-skill";
    if (asset_plugin(skill))
        return "plugin";
    if (skill->in_skills_lock)
        return "skills-lock";
    return str_has(skill->path, "/.agents/skills/") ? "linked" : "unmanaged";
}

// A plain copy of a plugin's skill belongs to that plugin's suite.
static Map suites_by_hash(Disk *disk)
{
    Arena *arena = disk->folders.arena;
    Map suites = {0};
    Str cache = path_join(arena, disk->loadout->context->home, S(".claude/plugins/cache"));
    Strs paths = folder_glob(&disk->folders, cache, S("*/*/*/skills/*/SKILL.md"));
    FOR_EACH (path, paths) {
        Asset *asset = asset_at(disk, file_real_path(arena, disk->folders.overlay, path));
        load_asset(arena, disk->folders.overlay, asset);
        Str below = path_below(path, cache);
        str_cut(&below, '/');
        Str *suite = OBTAIN(arena, &suites, asset->content_hash, Str);
        if (!suite->len && !failed(asset->error))
            *suite = str_cut(&below, '/');
    }
    return suites;
}

static void verify(Arena *arena, void *shared, size_t index)
{
    (void)arena;
    const Loadout *loadout = shared;
    Locked *locked = &loadout->locked.at[index];
    if (!locked->skill || !locked->entry->hash.len)
        return;
    bool matches = install_hash_matches(loadout->context->overlay, path_parent(locked->skill->path),
                                        locked->entry->hash);
    locked->match = matches ? LOCK_MATCHES : LOCK_DIFFERS;
}

// The lock is about the project's copies. A user's copy of that name only shows that it is not
// missing.
static void check_skills_lock(Disk *disk, const ForeignLock *lock)
{
    Arena *arena = disk->folders.arena;
    Loadout *loadout = disk->loadout;
    // An agent that is started further down may not look as far up as the lockfile.
    bool sees_all = str_eq(path_parent(loadout->lockfile), loadout->root);
    Map by_name = {0};
    FOR_EACH (skill, loadout->skills)
        GROUP(arena, &by_name, skill->name, Assets, skill);
    FOR_EACH (item, lock->entries.items) {
        const ForeignEntry *entry = item.value;
        Locked locked = {.entry = entry};
        const Assets *copies = map_get(&by_name, entry->key);
        // Once a skill is adopted, our own lock speaks for it.
        if (loadout->project && map_get(&loadout->project->local.lock.entries, entry->name))
            continue;
        if (!copies && sees_all)
            PUSH(arena, loadout->locked, locked);
        for (size_t i = 0; copies && i < copies->len; i++) {
            locked.skill = copies->at[i];
            if (asset_in_project(locked.skill) && !asset_plugin(locked.skill))
                PUSH(arena, loadout->locked, locked);
        }
    }
    // A complete inventory compares the copies itself.
    if (disk->options->for_checks)
        parallel_for(loadout->context, "checking the lockfile", loadout->locked.len, verify,
                     loadout);
}

// Our own lock knows a skill by the folder that it was installed as.
static const LockEntry *our_entry_for(const Project *project, const Asset *asset)
{
    if (!project)
        return NULL;
    const ProjectFiles *files = asset_in_project(asset) ? &project->local : &project->home;
    FOR_EACH (item, asset->items) {
        Str folder = path_parent(item->path);
        const LockEntry *entry = map_get(&files->lock.entries, path_name(folder));
        if (entry && item->kind == ITEM_SKILL && !item->plugin &&
            str_eq(path_parent(folder), item->skill.root))
            return entry;
    }
    return our_entry_for(project->outer, asset);
}

static void label_asset(const Loadout *loadout, Asset *asset, const ForeignLock *lock,
                        const Map *suites)
{
    const LockEntry *ours = our_entry_for(loadout->project, asset);
    const ForeignEntry *theirs = map_get(&lock->entries, asset->name);
    const Plugin *plugin = asset_plugin(asset);
    const Str *suite = map_get(suites, asset->content_hash);
    asset->locked_as = ours ? ours->name : S("");
    asset->in_skills_lock = theirs && !ours && !plugin;
    asset->source = source_of(asset);
    if (plugin)
        asset->suite = plugin->name;
    else if (suite)
        asset->suite = *suite;
    else if (ours)
        asset->suite = ours->source;
    else if (theirs)
        asset->suite = theirs->source;
}

static void add_inventory(Disk *disk, const Project *project, Level level)
{
    Loadout *loadout = disk->loadout;
    if (!project)
        return;
    InstallScope *scope = scope_new(loadout->context, project, level);
    add_unreadable(disk, scope->files->lock_file, scope->files->lock_error);
    if (!scope->base.len || (!disk->options->for_checks && !disk->options->for_inventory))
        return;
    const Inventory *inventory =
        inventory_take(loadout, &disk->folders, scope, disk->options->for_inventory);
    PUSH(disk->folders.arena, loadout->inventories, inventory);
}

// `npx skills` writes it where it is run, which is mostly the project's root.
static Str project_lock_path(const Loadout *loadout)
{
    const Context *context = loadout->context;
    Str here = path_join(context->arena, loadout->root, S(PROJECT_SKILLS_LOCK));
    if (!loadout->project || file_exists(context->overlay, here))
        return here;
    return path_join(context->arena, loadout->project->root, S(PROJECT_SKILLS_LOCK));
}

void trace_provenance(Disk *disk)
{
    Loadout *loadout = disk->loadout;
    ForeignLock projects = {0};
    ForeignLock users = {0};
    Map suites = {0};
    loadout->lockfile = project_lock_path(loadout);
    if (!loadout->without_project) {
        projects = read_skills_lock(disk, loadout->lockfile);
        for (const Project *project = loadout->project; project; project = project->outer)
            add_inventory(disk, project, LEVEL_PROJECT);
    }
    if (!loadout->without_home && loadout->context->home.len) {
        users = read_skills_lock(disk, foreign_home_lock_path(loadout->context));
        add_inventory(disk, loadout->project, LEVEL_USER);
        if (disk->options->for_listing)
            suites = suites_by_hash(disk);
    }
    FOR_EACH (asset, loadout->assets)
        label_asset(loadout, asset, asset_in_project(asset) ? &projects : &users, &suites);
    if (disk->options->for_checks || disk->options->for_inventory)
        check_skills_lock(disk, &projects);
}

// Only a copy in an agent's folder is installed; one elsewhere may be the source that it comes
// from.
void label_locked_copies(Disk *disk, const Loadout *part)
{
    Arena *arena = disk->folders.arena;
    Str root = part->project->root;
    Assets copies = {0};
    FOR_EACH (skill, part->skills)
        if (path_within(skill->path, root) && str_starts(path_below(skill->path, root), "."))
            PUSH(arena, copies, skill);
    if (!copies.len)
        return;
    ForeignLock lock = read_skills_lock(disk, path_join(arena, root, S("skills-lock.json")));
    FOR_EACH (skill, copies)
        label_asset(part, skill, &lock, &(Map){0});
}
