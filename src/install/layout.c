#include "install/layout.h"

#include "base/path.h"
#include "install/targets.h"

// What is at a destination now.
typedef struct {
    bool exists, is_link;
    Str target; // Of a link, one step on
    Str real;
    Tree tree; // With no hash unless it is a folder in the site
} Occupant;

static Occupant occupant_of(const Site *site, Str dest)
{
    const Overlay *overlay = site->disk;
    Occupant found = {.is_link = file_is_link(ON_DISK, dest),
                      .real = file_real_path(site->arena, ON_DISK, dest)};
    found.exists = found.is_link || file_exists(ON_DISK, dest);
    if (found.is_link)
        found.target =
            path_join(site->arena, path_parent(dest), file_link_target(site->arena, ON_DISK, dest));
    if (path_within(found.real, site->base) && file_kind(overlay, found.real) == FILE_FOLDER)
        found.tree = tree_read(site->arena, overlay, found.real, (TreeOptions){0});
    return found;
}

// A hash does not cover a .git folder, which may hold someone's work.
static bool is_exactly(const Occupant *occupant, Str hash)
{
    FOR_EACH (path, occupant->tree.omitted)
        if (str_is(path_name(path), ".git"))
            return false;
    return str_eq(occupant->tree.hash, hash);
}

static bool check_destination(Site *site, Str harness, Str dest)
{
    if (!dest.len)
        return site_fail(site, "{} has no {} folder for skills", harness, scope_name(site->level));
    return site_may_write_in(site, path_parent(dest)) ||
           (site_require_reach(site, path_parent(dest)) &&
            site_fail(site, "the skills folder of {} leads to {}, where nothing may be installed",
                      harness, path_parent(dest)));
}

typedef struct {
    Plan *plan;
    Site *site;
    const Package *package;
    const LockEntry *locked;
    bool replaces_unedited;
    Str source;      // Its folder, if it is local
    Str link_target; // Empty if it is copied
    bool store_is_stale;
    Map placed; // The destinations so far
} Layout;

static bool is_in_order(const Layout *l, const Occupant *occupant, bool as_link)
{
    if (!occupant->is_link && str_eq(occupant->real, l->source))
        return true;
    if (as_link)
        return str_eq(occupant->target, l->link_target);
    if (occupant->is_link && l->locked && str_is(l->locked->strategy, "symlink"))
        return false;
    return str_eq(occupant->real, l->source) || str_eq(occupant->tree.hash, l->package->tree.hash);
}

static void add_step(Layout *l, Str dest, const Occupant *occupant, bool as_link)
{
    Arena *arena = l->site->arena;
    bool is_unedited = l->locked && is_exactly(occupant, l->locked->tree_hash);
    bool is_expendable = !occupant->exists || is_exactly(occupant, l->package->tree.hash) ||
                         (is_unedited && l->replaces_unedited) ||
                         (occupant->is_link && str_eq(occupant->real, l->source));
    if (!is_expendable && !l->plan->force)
        PUSH(arena, l->plan->conflicts,
             fmt(arena, "{} already exists with other content", site_shown(l->site, dest)));
    PUSH(arena, l->plan->edits,
         (Edit){.kind = as_link ? EDIT_LINK : EDIT_ADD_TREE,
                .path = dest,
                .expected = expect_as_it_is(arena, l->site->disk, dest),
                .tree = &l->package->tree,
                .target = as_link ? path_relative(arena, l->link_target, path_parent(dest)) : S(""),
                .keeps_backup = !is_expendable && !occupant->is_link});
}

// Returns what happens there; NULL on failure.
static const char *place(Layout *l, Str dest, bool as_link)
{
    if (!map_add(l->site->arena, &l->placed, dest))
        return "unchanged";
    Occupant occupant = occupant_of(l->site, dest);
    if (is_in_order(l, &occupant, as_link))
        return as_link && l->store_is_stale ? "updated" : "unchanged";
    if (l->source.len && (path_within(dest, l->source) || path_within(l->source, dest))) {
        site_fail(l->site, "cannot install {} into {}: one is inside the other",
                  l->package->origin.canonical, site_shown(l->site, dest));
        return NULL;
    }
    add_step(l, dest, &occupant, as_link);
    return occupant.exists ? "updated" : "created";
}

static bool place_row(Layout *l, Str harness, Str dest)
{
    const char *action = place(l, dest, l->link_target.len > 0);
    PUSH(l->site->arena, l->plan->rows, (Row){l->package->name, harness, dest, action});
    return action;
}

// The store stays only while links lead into it.
static bool place_store(Layout *l, Str store)
{
    if (str_eq(l->link_target, store)) {
        const char *action = place(l, store, false);
        l->store_is_stale = !str_is(str(action), "unchanged");
        return action;
    }
    Occupant occupant = occupant_of(l->site, store);
    if (occupant.exists && l->locked && !str_eq(l->source, store))
        PUSH(l->site->arena, l->plan->edits,
             (Edit){EDIT_REMOVE, store, expect_as_it_is(l->site->arena, l->site->disk, store),
                    .keeps_backup = !is_exactly(&occupant, l->locked->tree_hash)});
    map_add(l->site->arena, &l->placed, store);
    return true;
}

bool lay_out(Plan *plan, const Install *install, const LockEntry *locked)
{
    Site *site = plan->site;
    const Package *package = &install->package;
    Layout l = {plan, site, package, locked, install->replaces_unedited};
    Str store = site_store(site, package->name);
    if (package->origin.kind == ORIGIN_LOCAL && file_exists(ON_DISK, package->origin.path))
        l.source = package->origin.path;
    if (str_is(install->strategy, "symlink"))
        l.link_target =
            site->level == LEVEL_PROJECT && path_within(l.source, site->root) ? l.source : store;
    if (!place_store(&l, store))
        return false;
    FOR_EACH (harness, install->harnesses) {
        Str dest = site_destination(site, harness, package->name);
        if (!check_destination(site, harness, dest) || !place_row(&l, harness, dest))
            return false;
    }
    FOR_EACH (stray, install->strays)
        if (!map_get(&l.placed, stray) && !place_row(&l, S(""), stray))
            return false;
    return true;
}

typedef struct {
    Plan *plan;
    const LockEntry *entry;
    Origin origin;
    Map needed; // The paths by which the remaining owners reach the skill
    Map removed;
    bool needs_keepsake; // With no upstream, the last copy could not be had again
} Removal;

static const char *take_away(Removal *r, Str dest)
{
    Site *site = r->plan->site;
    Occupant occupant = occupant_of(site, dest);
    if (!occupant.exists)
        return "not-installed";
    if (map_get(&r->needed, dest))
        return "preserved-shared";
    if (!occupant.is_link && r->origin.kind == ORIGIN_LOCAL && path_within(r->origin.path, dest))
        return "preserved-source";
    bool backs_up =
        !occupant.is_link && (r->needs_keepsake || !is_exactly(&occupant, r->entry->tree_hash));
    if (map_add(site->arena, &r->removed, dest))
        PUSH(site->arena, r->plan->edits,
             (Edit){EDIT_REMOVE, dest, expect_as_it_is(site->arena, site->disk, dest),
                    .keeps_backup = backs_up});
    r->needs_keepsake &= !backs_up;
    return "removed";
}

bool plan_removal(Plan *plan, LockEntry *entry, Strs harnesses)
{
    Site *site = plan->site;
    Arena *arena = site->arena;
    Removal r = {plan, entry};
    origin_parse_canonical(site, entry->source, S(""), &r.origin);
    Strs remaining = ids_without(arena, entry->targets, harnesses);
    r.needs_keepsake = r.origin.kind == ORIGIN_NONE && !remaining.len &&
                       !str_eq(entry->tree_hash, self_package(arena).tree.hash);
    FOR_EACH (owner, remaining) {
        Str dest = site_destination(site, owner, entry->name);
        map_add(arena, &r.needed, dest);
        map_add(arena, &r.needed, file_real_path(arena, ON_DISK, dest));
    }
    FOR_EACH (harness, harnesses) {
        Str dest = site_destination(site, harness, entry->name);
        bool is_owner = dest.len && strs_have(entry->targets, harness);
        if (is_owner && !check_destination(site, harness, dest))
            return false;
        PUSH(arena, plan->rows,
             (Row){entry->name, harness, dest, is_owner ? take_away(&r, dest) : "not-installed"});
    }
    if (!remaining.len)
        take_away(&r, site_store(site, entry->name));
    const Declared *declared = map_get(&site->manifest.skills, entry->name);
    Strs wanted = declared ? expand_harnesses(site, declared->harnesses) : (Strs){0};
    if (declared &&
        (remaining.len < entry->targets.len || ids_shared(arena, wanted, harnesses).len)) {
        PUSH(arena, plan->declarations, remaining.len ? *declared : (Declared){entry->name});
        LAST(plan->declarations).harnesses = remaining;
    }
    plan->changes_lock = remaining.len < entry->targets.len;
    entry->targets = remaining;
    return true;
}
