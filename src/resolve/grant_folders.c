// Finds the grants in a project's own files. An approval has to hold on any machine, so they are
// read anew for each folder that an agent could be started in: for every agent, whether or not it
// is in use, and without the home folder.
#include "model/rules/hooks.h"
#include "resolve/grants.h"
#include "resolve/hooks.h"
#include "resolve/instructions.h"
#include "resolve/server_definition.h"
#include "resolve/subagents.h"
#include "resolve/work_tree.h"

static void add_servers_of(Collector *c, Resolver *r, GrantSource source, const ServerFile *file)
{
    const Value *root = read_config(r, source.path, file->syntax)->root;
    const Value *servers = setting_look_up(r, root, file->key, S(""));
    if (!servers && file->may_be_bare)
        servers = root;
    FOR_EACH (entry, value_members(servers))
        if (value_is(entry.value, VALUE_MAP) &&
            !server_off_key(entry.value, r->harness->mcp->off_key))
            add_server_grant(c, &source, entry);
}

typedef VEC(const Place *) Places;

static Places grant_places(Arena *arena, const Harness *harness)
{
    Places places = {0};
    FOR_ROWS (file, GRANT_FILES, harness)
        if (str_is(str(file->harness), harness->id))
            PUSH(arena, places, &file->place);
    FOR_ROWS (file, harness->mcp->files, place.paths)
        PUSH(arena, places, &file->place);
    FOR_ROWS (file, harness->hooks ? harness->hooks->files : NULL, place.paths)
        if (!file->belongs_in)
            PUSH(arena, places, &file->place);
    FOR_ROWS (source, harness->subagents ? harness->subagents->sources : NULL, place.paths)
        PUSH(arena, places, &source->place);
    return places;
}

static bool is_in_use(const Loadout *loadout, const Harness *harness)
{
    FOR_EACH (agent, loadout->agents)
        if (agent->harness == harness)
            return true;
    return false;
}

static Resolver *resolver_in(Collector *c, const Harness *harness, Str folder)
{
    ResolveOptions *options = NEW(c->arena, ResolveOptions);
    *options =
        (ResolveOptions){.project = c->loadout->project, .root = folder, .without_home = true};
    Disk *disk = disk_new(c->loadout->context, options);
    disk->work_tree = c->disk->work_tree;
    Resolver *r = resolver_new(disk, disk->loadout, harness);
    r->project_root = folder;
    return r;
}

// Those of the starting folder are in the loadout already. Their hooks are left with the agent.
static void add_subagents(Collector *c, Resolver *r, GrantSource source, Map *owners)
{
    if (!r->harness->subagents || str_eq(source.folder, c->loadout->root))
        return;
    FOR_ROWS (row, r->harness->subagents->sources, place.paths) {
        Locations locations = find_locations_in(r, &row->place, source.folder);
        FOR_EACH (location, locations)
            if (map_add(c->arena, owners, location.path) || is_in_use(c->loadout, r->harness))
                walk_source(r, row, &location, NULL);
    }
    if (!r->disk->assets.items.len)
        return;
    load_assets(r->disk);
    settle_skills(r);
    judge_subagents(r);
    FOR_EACH (item, r->agent->subagents) {
        source.path = item->path;
        source.asset = item->asset;
        if (item_is_active(item) && item->asset)
            add_subagent_grants(c, &source);
    }
}

// Another agent's file counts for this one only where it is in use. `owners` has the first agent
// that reads each file.
static void add_folder(Collector *c, const Harness *harness, Str folder, Map *owners)
{
    Resolver *r = resolver_in(c, harness, folder);
    bool may_borrow = is_in_use(c->loadout, harness);
    GrantSource source = {.harness = harness, .folder = folder};
    load_settings(r);
    resolve_hooks(r);
    add_subagents(c, r, source, owners);
    FOR_EACH (item, r->agent->hooks) {
        source.path = item->path;
        if (item_is_active(item) && path_within(item->path, folder) &&
            item->level == LEVEL_PROJECT && (may_borrow || !item->hook->is_borrowed))
            add_hook_grant(c, &source, item);
    }
    FOR_ROWS (file, harness->mcp->files, place.paths) {
        Locations locations = find_locations_in(r, &file->place, folder);
        FOR_EACH (location, locations) {
            source.path = location.path;
            if (map_add(c->arena, owners, location.path) || may_borrow)
                add_servers_of(c, r, source, file);
        }
    }
    FOR_ROWS (file, GRANT_FILES, harness) {
        if (!str_is(str(file->harness), harness->id))
            continue;
        Locations locations = find_locations_in(r, &file->place, folder);
        FOR_EACH (location, locations) {
            source.path = location.path;
            add_file_grants(c, r, &source, file);
        }
    }
    add_held_marketplaces(c, r, source);
}

// The folders in which the place has something: the project's root, those above it in the
// repository, and those below.
static void add_holders(Collector *c, Resolver *r, const Place *place, Strs *folders)
{
    Str root = r->loadout->root;
    Str top = c->loadout->git_root.len ? c->loadout->git_root : root;
    for (Str folder = root; path_within(folder, top); folder = path_parent(folder)) {
        if (find_locations_in(r, place, folder).len)
            PUSH(c->arena, *folders, folder);
        if (folder.len == top.len)
            break;
    }
    const WorkTree *tree = place->climb == CLIMB_ROOT_ALONE ? NULL : work_tree(c->disk);
    Str start = c->loadout->root;
    if (start.len > root.len && place->climb != CLIMB_ROOT_ALONE &&
        find_locations_in(r, place, start).len)
        PUSH(c->arena, *folders, start);
    FOR_EACH_FIELD (path, str(tree ? place->paths : NULL), ';') {
        if (!place_path_is_relative(path))
            continue;
        Strs found = work_tree_ending_in(c->arena, tree, str_cut(&path, '/'), SIZE_MAX);
        FOR_EACH (entry, found)
            if (is_own_subfolder(r, tree, path_parent(entry)) &&
                find_locations_in(r, place, path_parent(entry)).len)
                PUSH(c->arena, *folders, path_parent(entry));
    }
}

void add_project_grants(Collector *c)
{
    Resolver *any = resolver_in(c, HARNESSES, c->loadout->project->root);
    Map owners = {0};
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        Places places = grant_places(c->arena, harness);
        Resolver *r = resolver_new(any->disk, any->loadout, harness);
        Strs folders = {0};
        FOR_EACH (place, places)
            add_holders(c, r, place, &folders);
        folders = strs_unique(c->arena, folders);
        FOR_EACH (folder, folders)
            if (!str_eq(folder, c->loadout->context->home))
                add_folder(c, harness, folder, &owners);
    }
}
