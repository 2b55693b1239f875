// Where each skill came from: installers' lockfiles, plugins and provenance keys.
#include "base/parallel.h"
#include "base/tree.h"
#include "resolve/install_hash.h"
#include "resolve/resolver.h"

typedef struct {
    Map by_name; // The entry's Value
    const Value *entries;
} Lock;

static Lock read_lock(Disk *disk, Str path)
{
    Arena *arena = disk->folders.arena;
    Config config = config_read(arena, disk->folders.overlay, path, SYNTAX_BOM);
    if (failed(config.error))
        PUSH(arena, disk->loadout->problems,
             (Problem){.kind = PROBLEM_UNREADABLE, .path = path, .error = config.error});
    const Value *skills = value_get(config.root, "skills");
    Lock lock = {.entries = skills ? skills : config.root};
    FOR_EACH (entry, value_members(lock.entries))
        if (entry.value->kind == VALUE_MAP && entry.key.len)
            *map_slot(arena, &lock.by_name, entry.key) = (void *)entry.value;
    return lock;
}

static Str global_lock_path(const Context *context)
{
    Str state = context_variable(context, S("XDG_STATE_HOME"));
    Str moved = path_join(context->arena, state, S("skills/.skill-lock.json"));
    return state.len && file_exists(context->overlay, moved)
               ? moved
               : path_join(context->arena, context->home, S(".agents/.skill-lock.json"));
}

static bool has_github_provenance(const Value *fields)
{
    FOR_EACH (key, value_members(value_get(fields, "metadata")))
        if (str_is(key.key, "local-path") ||
            str_in(key.key, "github-repo github-path github-ref github-tree-sha github-pinned "
                            "github-owner github-sha"))
            return true;
    return value_get(fields, "source") || value_get(fields, "ref") || value_get(fields, "tree_sha");
}

static const char *source_of(const Asset *skill, bool ours, bool theirs)
{
    if (ours)
        return "loadout-lock";
    if (has_github_provenance(skill->document.fields))
        return "gh-skill";
    if (asset_plugin(skill))
        return "plugin";
    if (theirs)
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

static Str expected_hash(const Value *entry)
{
    FOR_EACH_FIELD (key, S("computedHash hash integrity sha256"), ' ') {
        const Value *value = value_key(entry, key);
        Str hash = value_text(value);
        if (value_is(value, VALUE_STRING))
            return str_eat(&hash, "sha256:") || str_eat(&hash, "sha256-") ? hash : value->text;
    }
    return S("");
}

static void verify(Arena *arena, void *shared, size_t index)
{
    const Loadout *loadout = shared;
    const Overlay *overlay = loadout->context->overlay;
    Locked *locked = &loadout->locked.at[index];
    if (!locked->skill || !locked->hash.len)
        return;
    Str folder =
        locked->skill->folder.len ? locked->skill->folder : path_parent(locked->skill->path);
    if (locked->is_ours)
        locked->found_hash = tree_read(arena, overlay, folder, (TreeOptions){0}).hash;
    bool matches = locked->is_ours
                       ? str_eq(locked->found_hash, locked->hash)
                       : install_hash_matches(overlay, locked->skill,
                                              path_parent(locked->skill->path), locked->hash);
    locked->match = matches ? LOCK_MATCHES : LOCK_DIFFERS;
}

// The lock is about the project's copies. A user's copy of that name only shows that it is not
// missing.
static void check_lock(Disk *disk, const Lock *lock)
{
    Arena *arena = disk->folders.arena;
    Loadout *loadout = disk->loadout;
    Map by_name = {0};
    FOR_EACH (skill, loadout->skills)
        GROUP(arena, &by_name, skill->name, Assets, skill);
    FOR_EACH (entry, value_members(lock->entries)) {
        Locked locked = {.name = entry.key,
                         .source = value_get_text(entry.value, "source"),
                         .hash = expected_hash(entry.value),
                         .line = entry.line};
        const Assets *copies = map_get(&by_name, entry.key);
        if (entry.value->kind == VALUE_MAP && !copies)
            PUSH(arena, loadout->locked, locked);
        for (size_t i = 0; copies && i < copies->len; i++) {
            locked.skill = copies->at[i];
            if (asset_in_project(locked.skill) && !asset_plugin(locked.skill))
                PUSH(arena, loadout->locked, locked);
        }
    }
}

// Our own lock knows a skill by the folder that it was installed as. Empty if it has no such entry.
static Str our_name_for(const Lock *lock, const Asset *asset)
{
    FOR_EACH (item, asset->items) {
        Str name = path_name(path_parent(item->path));
        if (item->kind == ITEM_SKILL && !item->plugin &&
            str_eq(path_parent(path_parent(item->path)), item->root) &&
            map_get(&lock->by_name, name))
            return name;
    }
    return S("");
}

// A skill for a harness that was not resolved is not known to be missing.
static bool is_expected(const Disk *disk, const Value *entry)
{
    const Harness *only = disk->options->harness;
    return !only ||
           strs_have(value_texts(disk->folders.arena, value_get(entry, "installed_targets")),
                     str(only->id));
}

static void check_our_lock(Disk *disk, const Lock *lock)
{
    Arena *arena = disk->folders.arena;
    Loadout *loadout = disk->loadout;
    Map by_name = {0};
    FOR_EACH (skill, loadout->skills)
        if (asset_in_project(skill))
            GROUP(arena, &by_name, our_name_for(lock, skill), Assets, skill);
    FOR_EACH (entry, value_members(lock->entries)) {
        Locked locked = {entry.key, value_get_text(entry.value, "source"),
                         value_get_text(entry.value, "tree_hash"), entry.line, .is_ours = true};
        const Assets *copies = map_get(&by_name, entry.key);
        if (!locked.hash.len || !entry.key.len)
            continue;
        if (!copies && is_expected(disk, entry.value))
            PUSH(arena, loadout->locked, locked);
        for (size_t i = 0; copies && i < copies->len; i++) {
            locked.skill = copies->at[i];
            PUSH(arena, loadout->locked, locked);
        }
    }
}

void trace_provenance(Disk *disk)
{
    Arena *arena = disk->folders.arena;
    Loadout *loadout = disk->loadout;
    bool has_home = !loadout->without_home && loadout->context->home.len;
    loadout->lockfile = path_join(arena, loadout->root, S("skills-lock.json"));
    Lock project = loadout->without_project ? (Lock){0} : read_lock(disk, loadout->lockfile);
    Lock ours = loadout->without_project
                    ? (Lock){0}
                    : read_lock(disk, path_join(arena, loadout->root, S("loadout.lock")));
    Lock user = has_home ? read_lock(disk, global_lock_path(loadout->context)) : (Lock){0};
    Lock our_users =
        has_home
            ? read_lock(disk, path_join(arena, loadout->context->home, S(".loadout/loadout.lock")))
            : (Lock){0};
    Map suites = has_home && disk->options->for_listing ? suites_by_hash(disk) : (Map){0};

    FOR_EACH (asset, loadout->assets) {
        bool in_project = asset_in_project(asset);
        const Value *theirs = map_get(in_project ? &project.by_name : &user.by_name, asset->name);
        const Lock *our_lock = in_project ? &ours : &our_users;
        asset->locked_as = our_name_for(our_lock, asset);
        const Value *our_entry = map_get(&our_lock->by_name, asset->locked_as);
        const Plugin *plugin = asset_plugin(asset);
        const Str *suite = map_get(&suites, asset->content_hash);
        asset->source = source_of(asset, our_entry, theirs);
        asset->suite = plugin  ? plugin->name
                       : suite ? *suite
                               : value_get_text(our_entry ? our_entry : theirs, "source");
    }
    if (!disk->options->for_checks)
        return;
    check_lock(disk, &project);
    check_our_lock(disk, &ours);
    parallel_for(loadout->context, "checking the lockfile", loadout->locked.len, verify, loadout);
}
