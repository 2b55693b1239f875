// Where each skill came from: installers' lockfiles, plugins and provenance keys.
#include "base/parallel.h"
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
        if (entry.value->kind == VALUE_MAP)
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
    if (has_github_provenance(skill->document.fields))
        return "gh-skill";
    if (asset_plugin(skill))
        return "plugin";
    if (ours)
        return "loadout-lock";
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
    (void)arena;
    const Loadout *loadout = shared;
    Locked *locked = &loadout->locked.at[index];
    if (locked->skill && locked->hash.len)
        locked->match = install_hash_matches(loadout->context->overlay, locked->skill,
                                             path_parent(locked->skill->path), locked->hash)
                            ? LOCK_MATCHES
                            : LOCK_DIFFERS;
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
    parallel_for(loadout->context, "checking the lockfile", loadout->locked.len, verify, loadout);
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
    Map suites = has_home && disk->options->for_listing ? suites_by_hash(disk) : (Map){0};

    FOR_EACH (asset, loadout->assets) {
        bool in_project = asset_in_project(asset);
        const Value *theirs = map_get(in_project ? &project.by_name : &user.by_name, asset->name);
        const Value *our_entry = in_project ? map_get(&ours.by_name, asset->name) : NULL;
        const Plugin *plugin = asset_plugin(asset);
        const Str *suite = map_get(&suites, asset->content_hash);
        asset->source = source_of(asset, our_entry, theirs);
        asset->suite = plugin  ? plugin->name
                       : suite ? *suite
                               : value_get_text(our_entry ? our_entry : theirs, "source");
    }
    if (disk->options->for_checks)
        check_lock(disk, &project);
}
