// Reads a skill's installed copies, merges their edits into the newest commit's files, and hands
// the result to the plan, where it meets the gate and the policy like any other install.
#include "base/path.h"
#include "install/foreign.h"
#include "install/local_edits.h"
#include "install/update.h"
#include "resolve/install_hash.h"

typedef struct {
    Installer *installer;
    Arena *arena;
    Update *update;
    const Map *skill_folders;
    PlannedInstall install;
    VEC(Tree) intact, edited;
} Merger;

// The real folders in which the skill was put. Any other folder of its name may be another skill.
static Strs own_folders(Merger *m)
{
    InstallScope *scope = m->installer->scope;
    const LockEntry *locked = &m->update->locked;
    Strs folders = {0};
    PUSH(m->arena, folders, scope_store(scope, locked->name));
    FOR_EACH (target, locked->targets)
        if (scope_takes_skills(scope, target)) {
            PUSH(m->arena, m->install.harnesses, target);
            PUSH(m->arena, folders, scope_destination(scope, target, locked->name));
        }
    return folders;
}

// A file that only its owner may read stays so when it is written anew.
static void note_private_files(Merger *m, Str folder, Tree *tree)
{
    for (size_t i = 0; HAS_EXECUTE_BITS && i < tree->files.len; i++) {
        TreeFile *file = &tree->files.at[i];
        unsigned mode = file_mode(m->installer->disk, path_join(m->arena, folder, file->path));
        if (S_ISREG(mode) && !(mode & (S_IRWXG | S_IRWXO)))
            file->mode = mode & S_IRWXU;
    }
}

static bool read_copy(Merger *m, Str folder, bool is_own)
{
    const Overlay *disk = m->installer->disk;
    const LockEntry *locked = &m->update->locked;
    if (file_is_link(disk, folder) ||
        !file_exists(disk, path_join(m->arena, folder, S("SKILL.md"))))
        return true;
    Tree raw = tree_read(m->arena, disk, folder, (TreeOptions){.keeps_bytes = true});
    Tree tree = tree_with_locked_line_ends(m->arena, disk, folder, raw, locked);
    bool is_intact = str_eq(tree.hash, locked->tree_hash);
    bool is_outdated = strs_have(locked->earlier_hashes, raw.hash);
    // Another installer does not record where it put its copies.
    is_own |= m->update->foreign != NULL;
    if (m->update->foreign || (!is_own && (is_intact || is_outdated)))
        PUSH(m->arena, m->install.other_copies, folder);
    if (!is_own || (is_outdated && !is_intact))
        return true;
    if (failed(raw.error))
        return update_hold(m->update, UPDATE_FAILED,
                           fmt(m->arena, "cannot read {}: {}",
                               installer_shown_path(m->installer, folder), raw.error.cause));
    tree = tree_without_checkout_effects(m->arena, &m->update->base, locked, tree);
    note_private_files(m, folder, &tree);
    PUSH(m->arena, m->install.merged_hashes, raw.hash);
    if (is_intact)
        PUSH(m->arena, m->intact, tree);
    else
        PUSH(m->arena, m->edited, tree);
    return true;
}

static bool read_copies(Merger *m)
{
    Strs own = own_folders(m);
    if (m->update->foreign)
        m->install.shared_copy =
            foreign_shared_copy(m->installer, m->update->locked.name, m->install.harnesses);
    FOR_EACH (entry, m->skill_folders->items) {
        Str folder = path_join(m->arena, entry.key, m->update->locked.name);
        if (!read_copy(m, folder, strs_have(own, folder)))
            return false;
    }
    return true;
}

// Where upstream has lost the locked commit, a copy may still have a file as it was.
static void fill_in_base(Merger *m, const Tree *copy)
{
    Tree *base = &m->update->base;
    for (size_t i = 0; i < base->files.len; i++) {
        TreeFile *file = &base->files.at[i];
        const TreeFile *same = tree_file(copy, file->path);
        if (file->kind == TREE_UNREADABLE && same && str_eq(same->digest, file->digest)) {
            file->kind = same->kind;
            file->bytes = same->bytes;
        }
    }
}

// With no copy here, the lockfile says what was installed.
static bool rebuild_local(Merger *m)
{
    Update *update = m->update;
    update->local = local_edits_apply(m->arena, update->base, update->locked.local_edits);
    if (!update->locked.local_edits || str_eq(update->local.hash, update->locked.tree_hash))
        return true;
    return update_hold(update, UPDATE_FAILED,
                       S("no copy of it is here, and its kept edits do not fit what upstream has"));
}

static bool find_local(Merger *m)
{
    Update *update = m->update;
    FOR_EACH (tree, m->intact)
        fill_in_base(m, &tree);
    if (!m->edited.len && !m->intact.len)
        return rebuild_local(m);
    update->local = m->edited.len ? m->edited.at[0] : m->intact.at[0];
    Tree shared = m->intact.len ? m->intact.at[0] : update->base;
    if (update_base_is_unverified(update))
        shared = (Tree){0};
    Conflicts conflicts = {0};
    for (size_t i = 1; i < m->edited.len; i++)
        update->local =
            tree_merge(m->arena, &shared, &update->local, &m->edited.at[i], SIDE_NONE, &conflicts);
    if (!conflicts.len)
        return true;
    return update_hold(
        update, UPDATE_CONFLICT,
        fmt(m->arena,
            "its copies have edits of {} that contradict each other; make them agree first",
            conflicts.at[0].path));
}

// A hash in skills-lock.json is upstream's, so only loadout.lock can vouch for a kept edit.
static bool must_adopt(const Merger *m)
{
    return m->update->kept.len && m->install.harnesses.len &&
           !foreign_has_tree_id(m->update->foreign->foreign);
}

static bool merge(Merger *m, MergeSide winner)
{
    Update *update = m->update;
    const Tree *upstream = &update->package.tree;
    Tree theirs = update->foreign ? update_foreign_sides(m->arena, update) : *upstream;
    Tree merged =
        tree_merge(m->arena, &update->base, &update->local, &theirs, winner, &update->conflicts);
    if (update->conflicts.len && winner == SIDE_NONE) {
        update_advise(m->installer, update,
                      update->has_moved ? "--follow --prefer local" : "--prefer local");
        update_advise(m->installer, update,
                      update->has_moved ? "--follow --prefer upstream" : "--prefer upstream");
        return update_hold(update, UPDATE_CONFLICT,
                           S("your edits and upstream's changes conflict"));
    }
    update->merged = merged;
    update->kept = tree_changed_paths(m->arena, &theirs, &merged);
    Error error = local_edits_record(m->arena, upstream, &merged, &m->install.local_edits);
    m->install.is_foreign = update->is_foreign && (failed(error) || !must_adopt(m));
    if (failed(error) && !m->install.is_foreign)
        return update_hold(update, UPDATE_BLOCKED,
                           fmt(m->arena,
                               "the lockfile cannot hold your edits: {}; move that out of the "
                               "skill, and try again",
                               error.cause));
    update->locks_kept = !m->install.is_foreign;
    m->install.drops_edits = update->conflicts.len && winner == SIDE_UPSTREAM;
    return true;
}

static bool make_package(Merger *m)
{
    Update *update = m->update;
    Package package =
        package_of_tree(m->arena, update->locked.name, update->merged, update->package.origin);
    package.commit = update->commit;
    package.is_pinned = update->package.is_pinned;
    m->install.package = package;
    m->install.is_declared =
        update->is_foreign || !str_eq(package.origin.canonical, update->origin.canonical);
    Installer trial = *m->installer;
    return package_require_sound(&trial, &package) ||
           update_hold(update, UPDATE_BLOCKED, trial.error);
}

static bool is_still_locked(const Installer *installer, Update *update)
{
    const LockEntry *now = map_get(&installer->files->lock.entries, update->locked.name);
    if (update->is_foreign && !now)
        return true;
    if (!now || !str_eq(now->tree_hash, update->locked.tree_hash) ||
        !str_eq(now->commit, update->locked.commit) ||
        !str_eq(now->source, update->locked.source) || !str_eq(now->ref, update->locked.ref))
        return update_hold(update, UPDATE_FAILED, S("another command changed it meanwhile"));
    update->locked = *now;
    return true;
}

void updates_plan(Plan *plan, Updates updates, MergeSide winner)
{
    Installer *installer = plan->installer;
    Map skill_folders = scope_skill_folders(installer->scope);
    Updates planned = {0};
    PlannedInstalls installs = {0};
    FOR_EACH (update, updates) {
        Merger m = {.installer = installer,
                    .arena = installer->arena,
                    .update = update,
                    .skill_folders = &skill_folders,
                    .install = {.strategy = update->locked.strategy,
                                .replaces_unedited = true,
                                .is_update = true}};
        if (update->state == UPDATE_BEHIND && is_still_locked(installer, update) &&
            read_copies(&m) && find_local(&m) && merge(&m, winner) && make_package(&m)) {
            PUSH(m.arena, planned, update);
            PUSH(m.arena, installs, m.install);
        }
    }
    plan_installs_apart(plan, installs);
    FOR_EACH (update, planned) {
        const PlannedInstall *install = &installs.at[update_index];
        update->assessment = install->assessment;
        if (install->obstacle.len)
            update_hold(update, UPDATE_BLOCKED, install->obstacle);
        else if (update->is_foreign && !install->is_foreign)
            installer_notice(
                installer, "this update also adds '{}' to loadout.lock, which can hold your edits",
                update->locked.name);
        if (update->changed.len)
            package_notice_gaps(installer, &update->package);
    }
}

bool update_keep_edits(Installer *installer, const LockEntry *locked, PlannedInstall *install)
{
    Arena *arena = installer->arena;
    Update *update = update_of_entry(installer, locked);
    if (!update_fetch_base(installer, update))
        return false;
    Tree tree = tree_without_checkout_effects(arena, &update->base, locked, install->package.tree);
    if (failed(local_edits_record(arena, &update->base, &tree, &install->local_edits)))
        return false;
    install->package.tree = tree;
    install->package.commit = locked->commit;
    install->package.is_pinned = true;
    return true;
}
