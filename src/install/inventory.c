#include "install/inventory.h"

#include "base/parallel.h"
#include "base/path.h"
#include "install/origin.h"
#include "install/targets.h"
#include "resolve/resolve.h"

enum { SHOWN_HASH = 8 };

typedef struct {
    Site *site;
    Map copies; // By real folder
    Map holdings;
} Stocktaker;

static Copy *add_copy(Stocktaker *s, Str name, Str folder)
{
    Arena *arena = s->site->arena;
    Copy *copy = OBTAIN(arena, &s->copies, folder, Copy);
    if (!copy->name.len) {
        *copy = (Copy){name, folder};
        Holding *holding = OBTAIN(arena, &s->holdings, name, Holding);
        holding->name = name;
        PUSH(arena, holding->copies, copy);
    }
    return copy;
}

// These come first, since a source goes by its entry's name whatever its folder is called.
static void add_source(Stocktaker *s, Str name, Str folder)
{
    const Site *site = s->site;
    if (folder.len && site_may_reach(site, folder) &&
        file_exists(site->disk, path_join(site->arena, folder, S("SKILL.md"))))
        add_copy(s, name, file_real_path(site->arena, site->disk, folder));
}

static void add_sources(Stocktaker *s)
{
    Site *site = s->site;
    Origin origin;
    FOR_EACH (item, site->lock.entries.items) {
        const LockEntry *entry = item.value;
        if (!failed(origin_parse_canonical(site, entry->source, S(""), &origin)) &&
            origin.kind == ORIGIN_LOCAL)
            add_source(s, entry->name, origin.path);
        if (str_is(entry->strategy, "symlink"))
            add_source(s, entry->name, site_store(site, entry->name));
    }
    FOR_EACH (item, site->manifest.skills.items) {
        const Declared *entry = item.value;
        if (!failed(origin_parse(site, entry->source, S(""), site->base, &origin)) &&
            origin.kind == ORIGIN_LOCAL)
            add_source(s, entry->name, origin.path);
    }
}

static bool is_sites_skill(const Site *site, const Item *item)
{
    return item->kind == ITEM_SKILL && item->level == site->level && !item->plugin &&
           !item->source->system && item->status.state != STATE_IGNORED &&
           str_is(path_name(item->path), "SKILL.md") &&
           !str_eq(path_parent(item->path), item->root) &&
           (site->level == LEVEL_USER || path_within(item->path, site->root));
}

// Some harnesses list a skill's own examples as skills. They are still part of that one.
static bool is_nested(const Site *site, const Item *item)
{
    for (Str above = path_parent(path_parent(item->path)); above.len > item->root.len;
         above = path_parent(above))
        if (file_exists(site->disk, path_join(site->arena, above, S("SKILL.md"))))
            return true;
    return false;
}

static void add_once(Arena *arena, Strs *ids, Str id)
{
    if (!strs_have(*ids, id))
        PUSH(arena, *ids, id);
}

static void add_item(Stocktaker *s, const Item *item)
{
    const Site *site = s->site;
    if (!is_sites_skill(site, item) || is_nested(site, item))
        return;
    Str path = path_parent(item->path);
    Str folder = item->link_count ? file_real_path(site->arena, site->disk, path) : path;
    if (item->link_count && !site_may_reach(site, folder))
        return;
    Copy *copy = add_copy(s, path_name(path), folder);
    Holding *holding = map_get(&s->holdings, copy->name);
    Str id = str(item->agent->harness->id);
    copy->skill = item->asset;
    if (item->status.state <= STATE_SHADOWED)
        add_once(site->arena, &copy->readers, id);
    if (item->status.state <= STATE_UNTRUSTED)
        add_once(site->arena, &holding->reached_by, id);
}

static void hash_copy(Arena *arena, void *shared, size_t index)
{
    const Stocktaker *s = shared;
    Copy *copy = s->copies.items.at[index].value;
    copy->tree = tree_read(arena, s->site->disk, copy->folder, (TreeOptions){0});
}

static int by_folder(const void *a, const void *b)
{
    return str_cmp((*(Copy *const *)a)->folder, (*(Copy *const *)b)->folder);
}

Inventory take_inventory(Site *site)
{
    Arena *arena = site->arena;
    ResolveOptions options = {.project = site->project,
                              .root = site->root,
                              .every_harness = true,
                              .without_project = site->level == LEVEL_USER,
                              .without_home = site->level == LEVEL_PROJECT,
                              .count_bodies_over = SIZE_MAX};
    Inventory inventory = {resolve(site->context, &options)};
    Stocktaker s = {site};
    add_sources(&s);
    FOR_EACH (agent, inventory.loadout->agents)
        FOR_EACH (item, agent->skills)
            add_item(&s, item);
    parallel_for(site->context, "hashing skills", s.copies.items.len, hash_copy, &s);
    Strs names = {0};
    FOR_EACH (entry, s.holdings.items)
        PUSH(arena, names, entry.key);
    SORT(names, str_compare);
    FOR_EACH (name, names) {
        Holding *holding = map_get(&s.holdings, name);
        SORT(holding->copies, by_folder);
        SORT(holding->reached_by, str_compare);
        *map_slot(arena, &inventory.holdings, name) = holding;
    }
    return inventory;
}

bool copies_differ(const Holding *holding)
{
    FOR_EACH (copy, holding->copies)
        if (!str_eq(copy->tree.hash, holding->copies.at[0]->tree.hash))
            return true;
    return false;
}

const Copy *copy_with_hash(const Holding *holding, Str hash)
{
    FOR_EACH (copy, holding->copies)
        if (str_eq(copy->tree.hash, hash))
            return copy;
    return NULL;
}

Str describe_copies(const Site *site, const Holding *holding)
{
    Strs parts = {0};
    FOR_EACH (copy, holding->copies)
        PUSH(site->arena, parts,
             fmt(site->arena, "{} ({})", site_shown(site, copy->folder),
                 str_take(copy->tree.hash, SHOWN_HASH)));
    return strs_join(site->arena, parts, ", ");
}

Strs recorded_harnesses(Site *site, const Holding *holding, Strs selected)
{
    const LockEntry *locked = map_get(&site->lock.entries, holding->name);
    const Declared *declared = map_get(&site->manifest.skills, holding->name);
    if (locked)
        return locked->targets;
    return declared && declared->harnesses.len
               ? expand_harnesses(site, declared->harnesses)
               : ids_shared(site->arena, selected, holding->reached_by);
}
