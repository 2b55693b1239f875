// Looks at each destination, and turns the difference from what should be there into edits.
// Whatever could not be had again is replaced or removed only into a backup.
#include "install/layout.h"

#include "base/path.h"
#include "base/spelling.h"
#include "base/system.h"
#include "base/write.h"
#include "resolve/install_hash.h"

// What is at a destination now.
typedef struct {
    Str path, real_path;
    Expected expected;
    bool exists, is_link;
    Str target; // Of a link, one step on
    // Of a folder in the scope:
    Str hash;
    bool has_locked_content; // Line ends aside
    bool is_outdated;        // It has what was locked earlier
    bool has_git_folder;     // A hash does not cover it, and it may hold someone's work
} Destination;

static void read_folder(const Installer *installer, const LockEntry *locked, Destination *found)
{
    Arena *arena = installer->arena;
    Tree tree = tree_read(arena, installer->disk, found->real_path, (TreeOptions){0});
    found->hash = tree.hash;
    FOR_EACH (path, tree.omitted)
        found->has_git_folder |= path_enters_git(path);
    if (!locked)
        return;
    found->is_outdated = strs_have(locked->earlier_hashes, tree.hash);
    tree = tree_with_locked_line_ends(arena, installer->disk, found->real_path, tree, locked);
    found->has_locked_content = str_eq(tree.hash, locked->tree_hash);
}

// Links are looked at on the disk itself, since a boundary hides where they lead.
static Destination read_destination(const Installer *installer, Str path, const LockEntry *locked)
{
    Arena *arena = installer->arena;
    Destination found = {.path = path,
                         .real_path = file_real_path(arena, ON_DISK, path),
                         .exists = file_mode(ON_DISK, path) != 0,
                         .is_link = file_is_link(ON_DISK, path)};
    if (path_within(found.real_path, installer->scope->base) &&
        file_kind(installer->disk, found.real_path) == FILE_FOLDER)
        read_folder(installer, locked, &found);
    if (found.is_link)
        found.target = path_join(arena, path_parent(path), spelled_link_target(arena, path));
    if (found.hash.len && !found.is_link)
        found.expected = (Expected){.kind = EXPECT_TREE, .hash = found.hash};
    else if (found.exists)
        found.expected = expect_as_it_is(arena, installer->disk, path);
    return found;
}

static bool is_unedited(const Destination *destination)
{
    return destination->has_locked_content && !destination->has_git_folder;
}

static bool require_destination(Installer *installer, Str harness, Str path)
{
    if (!path.len)
        return installer_fail(installer, "{} has no {} folder for skills", harness,
                              scope_name(installer->scope->level));
    Str folder = path_parent(path);
    if (scope_may_write_in(installer->scope, folder))
        return true;
    if (!installer_require_reach(installer, folder))
        return false;
    return installer_fail(installer,
                          "the skills folder of {} leads to {}, where nothing may be installed",
                          harness, folder);
}

static void add_removal(Plan *plan, const Destination *destination, bool keeps_backup)
{
    PUSH(plan->installer->arena, plan->edits,
         (Edit){.kind = EDIT_REMOVE,
                .path = destination->path,
                .expected = destination->expected,
                .keeps_backup = keeps_backup});
}

typedef struct {
    Plan *plan;
    Installer *installer;
    const Package *package;
    const LockEntry *locked;
    const PlannedInstall *install;
    Str source;      // Its folder, if it is local
    Str link_target; // Empty if it is copied
    bool store_changes;
    bool shares_copy;         // `link_target` is an agent's own copy,
    PlanAction shared_action; // of which no row has told yet
    Map placed;               // The destinations so far
    bool lacks_links;         // They were asked for, and cannot be made
} Layout;

static bool has_package_content(const Layout *l, const Destination *destination)
{
    Str hash = l->package->tree.hash;
    return str_eq(destination->hash, hash) ||
           (destination->hash.len && str_eq(destination->hash, l->package->checkout_hash)) ||
           (destination->has_locked_content && str_eq(l->locked->tree_hash, hash));
}

static bool is_in_order(const Layout *l, const Destination *destination, bool as_link)
{
    bool leads_to_source = str_eq(destination->real_path, l->source);
    if (leads_to_source && !destination->is_link)
        return true;
    if (as_link && l->shares_copy && has_package_content(l, destination))
        return true;
    if (as_link)
        return str_eq(destination->target, l->link_target);
    if (destination->is_link && l->locked && l->locked->strategy == STRATEGY_SYMLINK)
        return false;
    return leads_to_source || has_package_content(l, destination);
}

// A junction holds a whole path, which stays behind when the project is moved or copied.
static bool leads_to_former_place(const Layout *l, const Destination *destination)
{
    if (!ON_WINDOWS || !l->locked || !l->link_target.len)
        return false;
    Str ending = str_skip(l->link_target, l->installer->scope->base.len);
    Str target = destination->target;
    return target.len > ending.len && str_eq(str_skip(target, target.len - ending.len), ending) &&
           path_within(l->link_target, l->installer->scope->base);
}

static bool can_be_discarded(const Layout *l, const Destination *destination)
{
    if (!destination->exists || leads_to_former_place(l, destination))
        return true;
    if (destination->is_link && str_eq(destination->real_path, l->source))
        return true;
    if (destination->has_git_folder)
        return false;
    if (has_package_content(l, destination) ||
        strs_have(l->install->merged_hashes, destination->hash))
        return true;
    return l->install->replaces_unedited && !install_drops_kept_edits(l->install, l->locked) &&
           (destination->has_locked_content || destination->is_outdated);
}

static void add_placement(Layout *l, const Destination *destination, bool as_link)
{
    Arena *arena = l->installer->arena;
    bool is_conflict = !can_be_discarded(l, destination);
    if (is_conflict && !l->plan->force)
        PUSH(arena, l->plan->conflicts,
             fmt(arena, "{} already exists with other content",
                 installer_shown_path(l->installer, destination->path)));
    Edit edit = {.kind = EDIT_ADD_TREE, .path = destination->path, .tree = &l->package->tree};
    if (as_link)
        edit = edit_link(destination->path,
                         path_relative(arena, l->link_target, path_parent(destination->path)));
    if (l->lacks_links)
        installer_notice(l->installer, "no link can be made here, so {} is a copy",
                         installer_shown_path(l->installer, destination->path));
    edit.expected = destination->expected;
    bool loses_edits = l->install->drops_edits && destination->exists &&
                       (!destination->has_locked_content || l->locked->local_edits);
    edit.keeps_backup = (is_conflict || loses_edits) && !destination->is_link;
    PUSH(arena, l->plan->edits, edit);
}

// A tree hash does not cover execute bits. Only an update takes one away. Returns whether any
// changes.
static bool restore_execute_bits(Layout *l, const Destination *destination)
{
    Installer *installer = l->installer;
    if (!HAS_EXECUTE_BITS || destination->is_link || str_eq(destination->real_path, l->source))
        return false;
    size_t earlier_edits = l->plan->edits.len;
    FOR_EACH (file, l->package->tree.files) {
        if (!file.is_executable && !l->install->is_update)
            continue;
        Str path = path_join(installer->arena, destination->path, file.path);
        unsigned mode = file_mode(installer->disk, path);
        if (S_ISREG(mode) && ((mode & S_IXUSR) != 0) != file.is_executable)
            PUSH(installer->arena, l->plan->edits,
                 (Edit){.kind = EDIT_SET_MODE,
                        .path = path,
                        .expected = expect_as_it_is(installer->arena, installer->disk, path),
                        .is_executable = file.is_executable});
    }
    return l->plan->edits.len > earlier_edits;
}

static bool place(Layout *l, Str path, bool as_link, PlanAction *action)
{
    *action = ACTION_UNCHANGED;
    if (!map_add(l->installer->arena, &l->placed, path))
        return true;
    Destination destination = read_destination(l->installer, path, l->locked);
    if (is_in_order(l, &destination, as_link)) {
        if (as_link ? l->store_changes : restore_execute_bits(l, &destination))
            *action = ACTION_UPDATED;
        return true;
    }
    if (l->source.len && (path_within(path, l->source) || path_within(l->source, path)))
        return installer_fail(l->installer, "cannot install {} into {}: one is inside the other",
                              l->package->origin.canonical,
                              installer_shown_path(l->installer, path));
    add_placement(l, &destination, as_link);
    *action = destination.exists ? ACTION_UPDATED : ACTION_CREATED;
    return true;
}

// In the layout of `npx skills`, a copy stays a copy, and anything else leads to the shared one.
static bool is_linked(const Layout *l, Str path)
{
    if (!l->shares_copy)
        return l->link_target.len > 0;
    return !str_eq(path, l->link_target) &&
           (!file_mode(ON_DISK, path) || file_is_link(ON_DISK, path));
}

static bool place_row(Layout *l, Str harness, Str path)
{
    PlanRow row = {.skill = l->package->name, .harness = harness, .destination = path};
    bool is_placed = place(l, path, is_linked(l, path), &row.action);
    if (l->shares_copy && str_eq(path, l->link_target)) {
        row.action = l->shared_action;
        l->shared_action = ACTION_UNCHANGED;
    }
    PUSH(l->installer->arena, l->plan->rows, row);
    return is_placed;
}

// The store stays only while links lead into it.
static bool place_store(Layout *l, Str store)
{
    // Where none can be made, a colleague's still may.
    if (str_eq(l->link_target, store) || (l->lacks_links && file_exists(ON_DISK, store))) {
        PlanAction action;
        bool is_placed = place(l, store, false, &action);
        l->store_changes = action != ACTION_UNCHANGED;
        return is_placed;
    }
    map_add(l->installer->arena, &l->placed, store);
    if (!l->locked || str_eq(l->source, store))
        return true;
    Destination destination = read_destination(l->installer, store, l->locked);
    if (destination.exists)
        add_removal(l->plan, &destination, !is_unedited(&destination));
    return true;
}

static bool place_shared_copy(Layout *l)
{
    if (!l->install->shared_copy.len || l->link_target.len)
        return true;
    l->shares_copy = true;
    l->link_target = l->install->shared_copy;
    bool is_placed = place(l, l->link_target, false, &l->shared_action);
    l->store_changes = l->shared_action != ACTION_UNCHANGED;
    return is_placed;
}

bool layout_install(Plan *plan, const PlannedInstall *install, const LockEntry *locked)
{
    Installer *installer = plan->installer;
    InstallScope *scope = installer->scope;
    const Package *package = &install->package;
    Layout l = {.plan = plan,
                .installer = installer,
                .package = package,
                .locked = locked,
                .install = install};
    Str store = scope_store(scope, package->name);
    if (package->origin.kind == ORIGIN_LOCAL && file_exists(ON_DISK, package->origin.path))
        l.source = package->origin.path;
    bool source_is_in_project = scope->level == LEVEL_PROJECT && path_within(l.source, scope->root);
    l.lacks_links =
        install->strategy == STRATEGY_SYMLINK && link_support(scope->base) == LINKS_NONE;
    if (install->strategy == STRATEGY_SYMLINK && !l.lacks_links)
        l.link_target = source_is_in_project ? l.source : store;
    if (!place_store(&l, store) || !place_shared_copy(&l))
        return false;
    FOR_EACH (harness, install->harnesses) {
        Str path = scope_destination(scope, harness, package->name);
        if (!require_destination(installer, harness, path) || !place_row(&l, harness, path))
            return false;
    }
    if (l.shares_copy && l.shared_action != ACTION_UNCHANGED &&
        !place_row(&l, S(""), l.link_target))
        return false;
    FOR_EACH (path, install->other_copies)
        if (!map_get(&l.placed, path) && !place_row(&l, S(""), path))
            return false;
    return true;
}

typedef struct {
    Plan *plan;
    const LockEntry *entry;
    Origin origin;
    Map needed; // The paths by which the remaining agents reach the skill
    Map removed;
    bool is_preserved; // The locked bytes can still be had: from the source, a copy or a backup
} Removal;

static PlanAction remove_destination(Removal *r, Str path)
{
    Installer *installer = r->plan->installer;
    Destination destination = read_destination(installer, path, r->entry);
    if (!destination.exists)
        return ACTION_NOT_INSTALLED;
    if (map_get(&r->needed, path))
        return ACTION_PRESERVED_SHARED;
    if (!destination.is_link && r->origin.kind == ORIGIN_LOCAL && path_within(r->origin.path, path))
        return ACTION_PRESERVED_SOURCE;
    if (!map_add(installer->arena, &r->removed, path))
        return ACTION_REMOVED;
    bool keeps_backup = !destination.is_link && !(r->is_preserved && is_unedited(&destination));
    add_removal(r->plan, &destination, keeps_backup);
    r->is_preserved |= keeps_backup && destination.has_locked_content;
    return ACTION_REMOVED;
}

static void keep_for(Removal *r, Str harness)
{
    Installer *installer = r->plan->installer;
    Str path = scope_destination(installer->scope, harness, r->entry->name);
    if (!path.len)
        return;
    Destination destination = read_destination(installer, path, r->entry);
    map_add(installer->arena, &r->needed, path);
    map_add(installer->arena, &r->needed, destination.real_path);
    r->is_preserved |= destination.has_locked_content;
}

static void undeclare(Plan *plan, const LockEntry *entry, Strs harnesses, Strs remaining)
{
    Arena *arena = plan->installer->arena;
    InstallScope *scope = plan->installer->scope;
    const Declared *declared = map_get(&scope->manifest->skills, entry->name);
    if (!declared)
        return;
    Strs wanted = scope_expand_harnesses(scope, declared->harnesses);
    if (remaining.len == entry->targets.len && !ids_shared(arena, wanted, harnesses).len)
        return;
    Declared changed = remaining.len ? *declared : (Declared){.name = entry->name};
    changed.harnesses = remaining;
    PUSH(arena, plan->declarations, changed);
}

bool layout_removal(Plan *plan, LockEntry *entry, Strs harnesses)
{
    Installer *installer = plan->installer;
    InstallScope *scope = installer->scope;
    Removal r = {.plan = plan, .entry = entry};
    if (!failed(origin_parse_canonical(scope, entry->source, S(""), &r.origin)) &&
        !entry->local_edits)
        r.is_preserved = origin_has_locked_content(installer, &r.origin, entry);
    Strs remaining = strs_without(installer->arena, entry->targets, harnesses);
    FOR_EACH (harness, remaining)
        keep_for(&r, harness);
    FOR_EACH (harness, harnesses) {
        PlanRow row = {.skill = entry->name,
                       .harness = harness,
                       .destination = scope_destination(scope, harness, entry->name),
                       .action = ACTION_NOT_INSTALLED};
        if (row.destination.len && strs_have(entry->targets, harness)) {
            if (!require_destination(installer, harness, row.destination))
                return false;
            row.action = remove_destination(&r, row.destination);
        }
        PUSH(installer->arena, plan->rows, row);
    }
    if (!remaining.len)
        remove_destination(&r, scope_store(scope, entry->name));
    undeclare(plan, entry, harnesses, remaining);
    plan->changes_lock = remaining.len < entry->targets.len;
    entry->targets = remaining;
    return true;
}
