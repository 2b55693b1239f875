// What `sync` puts in place for one skill: a declared one as it was locked, or else as its source
// has it now, and with no manifest any that is found.
#include "base/path.h"
#include "install/foreign.h"
#include "install/line_ends.h"
#include "install/local_edits.h"
#include "install/update.h"
#include "ops/sync.h"
#include "resolve/install_hash.h"

enum { SHOWN_HASH = 8 };

const SkillCopy *sync_preferred_copy(Sync *s, const InventorySkill *skill)
{
    if (!s->preferred.len)
        return NULL;
    Arena *arena = s->installer->arena;
    Str inside =
        file_real_path(arena, s->installer->disk, path_join(arena, s->preferred, skill->name));
    FOR_EACH (copy, skill->copies)
        if (str_eq(copy->folder, s->preferred) || str_eq(copy->folder, inside)) {
            s->found_preferred = true;
            return copy;
        }
    return NULL;
}

bool sync_read_copy(const Sync *s, const InventorySkill *skill, const SkillCopy *copy,
                    Origin origin, Package *package)
{
    Installer *installer = s->installer;
    Arena *arena = installer->arena;
    Tree tree = tree_read(arena, installer->disk, copy->folder, (TreeOptions){.keeps_bytes = true});
    if (skill->locked)
        tree =
            tree_with_locked_line_ends(arena, installer->disk, copy->folder, tree, skill->locked);
    *package = package_of_tree(arena, skill->name,
                               tree_with_shared_line_ends(installer->context, installer->disk,
                                                          copy->folder, tree, skill->locked),
                               origin);
    package->checkout_hash = tree.hash;
    if (!package_require_sound(installer, package))
        return false;
    if (!str_eq(tree.hash, copy->tree.hash))
        return installer_fail(installer, "{} changed while it was read",
                              installer_shown_path(installer, copy->folder));
    return true;
}

// The one with the locked hash, or else the last with that name, or else the first.
static Package choose_package(Packages packages, Str name, const LockEntry *locked)
{
    Package chosen = packages.at[0];
    FOR_EACH (package, packages) {
        if (locked && str_eq(package.tree.hash, locked->tree_hash))
            return package;
        if (str_eq(package.name, name))
            chosen = package;
    }
    return chosen;
}

static Package with_kept_edits(Arena *arena, Package package, const LockEntry *locked)
{
    Tree tree = local_edits_apply(arena, package.tree, locked->local_edits);
    Package edited = package_of_tree(arena, package.name, tree, package.origin);
    edited.gaps = package.gaps;
    return edited;
}

// `locked` is NULL to take whatever the source has now.
static bool fetch(const Sync *s, Str name, const Origin *origin, const LockEntry *locked,
                  Package *package)
{
    Installer *installer = s->installer;
    Packages packages = {0};
    Selection selection = locked ? selection_of_locked(locked) : (Selection){0};
    PUSH(installer->arena, selection.names, name);
    if (origin->kind == ORIGIN_NONE && str_is(name, SELF_SKILL_NAME))
        PUSH(installer->arena, packages, self_package(installer->arena));
    else if (!install_command_admit(s->cmd, origin) ||
             !fetch_packages(installer, origin, selection, &packages))
        return false;
    for (size_t i = 0; locked && locked->local_edits && i < packages.len; i++)
        packages.at[i] = with_kept_edits(installer->arena, packages.at[i], locked);
    *package = choose_package(packages, name, locked);
    package->name = name;
    if (!locked || str_eq(package->tree.hash, locked->tree_hash))
        return package_require_sound(installer, package);
    return installer_block(installer,
                           "{} from {} has the hash {}, not the locked {}; if that is expected, "
                           "install it again with 'loadout add --force'",
                           name, origin->canonical, str_take(package->tree.hash, SHORT_HASH),
                           str_take(locked->tree_hash, SHORT_HASH));
}

static bool has_drifted(const InventorySkill *skill)
{
    FOR_EACH (copy, skill->copies)
        if (skill_copy_differs_from_lock(skill, copy) && !skill_copy_is_outdated(skill, copy))
            return true;
    return !skill->locked && skill_copies_differ(skill);
}

void sync_note_drift(Sync *s, const InventorySkill *skill)
{
    Arena *arena = s->installer->arena;
    Str name = skill->name;
    if (skill->locked)
        name = fmt(arena, "{}, locked at {}", name, str_take(skill->locked->tree_hash, SHOWN_HASH));
    PUSH(arena, s->drift,
         fmt(arena, "{}: {}", name, inventory_describe_copies(s->inventory, skill)));
}

void sync_add_install(Sync *s, const InventorySkill *skill, PlannedInstall install)
{
    Arena *arena = s->installer->arena;
    FOR_EACH (copy, skill->copies)
        if ((!str_eq(copy->tree.hash, install.package.tree.hash) || copy->lost_executables.len) &&
            map_get(&s->skill_folders, path_parent(copy->folder)))
            PUSH(arena, install.other_copies, copy->folder);
    PUSH(arena, s->cmd->plan.installs, install);
}

static const SkillCopy *source_copy(const InventorySkill *skill, const Origin *origin)
{
    FOR_EACH (copy, skill->copies)
        if (origin->kind == ORIGIN_LOCAL && str_eq(copy->folder, origin->path))
            return copy;
    return NULL;
}

static bool read_locked_content(const Sync *s, const InventorySkill *skill, const Origin *origin,
                                Package *package)
{
    const SkillCopy *intact = skill_copy_with_hash(skill, skill->locked->tree_hash);
    bool is_read = intact ? sync_read_copy(s, skill, intact, *origin, package)
                          : fetch(s, skill->name, origin, skill->locked, package);
    return is_read && package_follow_lock(s->installer, package, skill->locked);
}

static bool sync_locked(Sync *s, const InventorySkill *skill, const Origin *origin,
                        PlannedInstall install)
{
    const SkillCopy *preferred = sync_preferred_copy(s, skill);
    const SkillCopy *source = source_copy(skill, origin);
    if (has_drifted(skill) && !s->cmd->plan.force) {
        sync_note_drift(s, skill);
        return true;
    }
    bool source_changed = source && skill_copy_differs_from_lock(skill, source);
    const SkillCopy *winner = preferred && s->cmd->plan.force ? preferred : source;
    bool is_read = winner && skill_copy_differs_from_lock(skill, winner)
                       ? sync_read_copy(s, skill, winner, *origin, &install.package)
                       : read_locked_content(s, skill, origin, &install.package);
    if (!is_read)
        return false;
    // What the user prefers is not what the source has. Unless the difference can be locked, that
    // is no longer its source.
    if (winner != source && (source_changed || skill_copy_differs_from_lock(skill, winner)) &&
        !update_keep_edits(s->installer, skill->locked, &install)) {
        if (origin_is_git(origin))
            installer_notice(
                s->installer,
                "the edits of '{}' could not be locked beside {}, so it no longer follows that",
                skill->name, origin->url);
        install.package.origin = origin_none(s->installer->arena, skill->name);
        install.is_declared = true;
    }
    sync_add_install(s, skill, install);
    return true;
}

static bool sync_afresh(Sync *s, const InventorySkill *skill, const Origin *origin,
                        PlannedInstall install)
{
    if (origin->kind != ORIGIN_NONE || !skill->copies.len) {
        if (!fetch(s, skill->name, origin, NULL, &install.package))
            return false;
        PUSH(s->installer->arena, s->cmd->plan.installs, install);
        return true;
    }
    const SkillCopy *preferred = s->cmd->plan.force ? sync_preferred_copy(s, skill) : NULL;
    if (!preferred && skill_copies_differ(skill)) {
        sync_note_drift(s, skill);
        return true;
    }
    if (!sync_read_copy(s, skill, preferred ? preferred : skill->copies.at[0], *origin,
                        &install.package))
        return false;
    sync_add_install(s, skill, install);
    return true;
}

static Strs asked_or_default_harnesses(const Sync *s)
{
    if (s->asked_harnesses.len)
        return s->asked_harnesses;
    return scope_default_harnesses(s->installer->scope);
}

static Strs entry_harnesses(const Sync *s, const InventorySkill *skill)
{
    InstallScope *scope = s->installer->scope;
    Arena *arena = s->installer->arena;
    Strs own = skill->declared->harnesses;
    Strs wanted = scope_expand_harnesses(scope, own.len ? own : scope->manifest->harnesses);
    if (!own.len && skill->locked)
        wanted = ids_united(arena, wanted, skill->locked->targets);
    if (!wanted.len)
        return asked_or_default_harnesses(s);
    return s->asked_harnesses.len ? ids_shared(arena, wanted, s->asked_harnesses) : wanted;
}

// Here the entry's own strategy comes before the flag, and the manifest's before the lock's.
static Strategy entry_strategy(const Sync *s, const Declared *entry)
{
    const InstallScope *scope = s->installer->scope;
    if (entry->strategy != STRATEGY_UNSET)
        return entry->strategy;
    if (s->cmd->strategy != STRATEGY_UNSET)
        return s->cmd->strategy;
    return choose_strategy(scope, entry->name, scope->manifest->strategy);
}

static bool is_locked_from(const InstallScope *scope, const InventorySkill *skill,
                           const Origin *declared, Origin *locked)
{
    return skill->locked &&
           !failed(
               origin_parse_canonical(scope, skill->locked->source, skill->locked->ref, locked)) &&
           origin_covers(declared, locked);
}

static bool sync_entry(Sync *s, const InventorySkill *skill)
{
    Installer *installer = s->installer;
    const InstallScope *scope = installer->scope;
    const Declared *entry = skill->declared;
    PlannedInstall install = {.harnesses = entry_harnesses(s, skill),
                              .strategy = entry_strategy(s, entry),
                              .replaces_unedited = true};
    if (!install.harnesses.len) {
        PUSH(installer->arena, s->for_others, skill);
        return true;
    }
    if (skill->foreign)
        install.shared_copy = foreign_shared_copy(installer, skill->name, install.harnesses);
    Origin declared;
    Error error = origin_parse(scope, entry->source, entry->ref, scope->base, &declared);
    if (failed(error))
        return installer_fail(installer, "cannot use the source of '{}' in {}: {}", entry->name,
                              scope_shown_path(scope, scope->files->ledger.file), error.cause);
    if (declared.path.len && !installer_require_reach(installer, declared.path))
        return false;
    Origin locked;
    if (!is_locked_from(scope, skill, &declared, &locked))
        return sync_afresh(s, skill, &declared, install);
    // Credentials are never locked, but the manifest may have them.
    locked.address = declared.address;
    return sync_locked(s, skill, &locked, install);
}

// An author's own folder comes before an agent's.
static const SkillCopy *likeliest_source(const InstallScope *scope, const InventorySkill *skill)
{
    const SkillCopy *chosen = skill->copies.at[0];
    FOR_EACH (copy, skill->copies)
        if (!str_starts(path_below(copy->folder, scope->base), "."))
            chosen = copy;
    return chosen;
}

static bool mirror(Sync *s, const InventorySkill *skill)
{
    const InstallScope *scope = s->installer->scope;
    const SkillCopy *preferred = sync_preferred_copy(s, skill);
    if (has_drifted(skill) && !(preferred && s->cmd->plan.force)) {
        sync_note_drift(s, skill);
        return true;
    }
    PlannedInstall install = {.harnesses = asked_or_default_harnesses(s),
                              .strategy = choose_strategy(scope, skill->name, s->cmd->strategy),
                              .replaces_unedited = true};
    const SkillCopy *copy = preferred ? preferred : likeliest_source(scope, skill);
    Origin locked;
    if (!has_drifted(skill) && skill_copy_is_outdated(skill, copy) &&
        !failed(origin_parse_canonical(scope, skill->locked->source, skill->locked->ref, &locked)))
        return sync_locked(s, skill, &locked, install);
    if (!sync_read_copy(s, skill, copy, origin_of_folder(scope, copy->folder), &install.package))
        return false;
    if (skill->locked && !has_drifted(skill) && !skill_copy_is_outdated(skill, copy) &&
        !package_follow_lock(s->installer, &install.package, skill->locked))
        return false;
    sync_add_install(s, skill, install);
    return true;
}

bool sync_will_fetch(const Sync *s, const InventorySkill *skill, Origin *origin, Str *ref)
{
    const InstallScope *scope = s->installer->scope;
    if (skill_is_foreign(skill)) {
        bool is_usable = !failed(foreign_origin(scope, skill->foreign, origin));
        *ref = origin->ref;
        return is_usable &&
               (!skill->copies.len || skill->copies.at[0]->foreign_match == LOCK_DIFFERS);
    }
    const Declared *entry = skill->declared;
    if (!entry || !entry_harnesses(s, skill).len ||
        failed(origin_parse(scope, entry->source, entry->ref, scope->base, origin)))
        return false;
    Origin locked;
    *ref = origin->ref;
    if (!is_locked_from(scope, skill, origin, &locked))
        return !origin->place.len;
    *ref = skill->locked->commit.len ? skill->locked->commit : locked.ref;
    return !skill_copy_with_hash(skill, skill->locked->tree_hash) &&
           (!has_drifted(skill) || s->cmd->plan.force);
}

// Beside a manifest, one that is installed already goes only to the project's own agents.
static Strs foreign_harnesses(const Sync *s, const InventorySkill *skill, bool has_entries)
{
    if (has_entries && skill->copies.len && !s->asked_harnesses.len)
        return skill->wanted_by;
    return asked_or_default_harnesses(s);
}

bool sync_skill(Sync *s, const InventorySkill *skill, bool has_entries)
{
    if (skill_is_foreign(skill))
        return sync_foreign(s, skill, foreign_harnesses(s, skill, has_entries));
    if (skill->declared)
        return sync_entry(s, skill);
    return has_entries || !skill->copies.len || mirror(s, skill);
}
