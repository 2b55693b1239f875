// Updates of the skills that another installer recorded. They take the same way as loadout's own,
// and then the new hash goes into that installer's record, so that the skill stays its skill.
#include "base/folder.h"
#include "base/path.h"
#include "install/foreign.h"
#include "install/update.h"

// This spares the inventory where every skill is known to be loadout's alone.
static bool may_have_foreign_skills(const Installer *installer)
{
    const Map *entries = &installer->files->lock.entries;
    if (file_exists(installer->disk, inventory_foreign_lock_path(installer->scope)))
        return true;
    FOR_EACH (item, entries->items)
        if (((const LockEntry *)item.value)->local_edits)
            return true;
    Map folders = scope_skill_folders(installer->scope);
    FOR_EACH (item, folders.items) {
        Folder folder = folder_read(installer->arena, installer->disk, item.key);
        FOR_EACH (child, folder.children)
            if (child.kind == FILE_FOLDER && !map_get(entries, child.name))
                return true;
    }
    return false;
}

const Inventory *updates_foreign_inventory(Installer *installer)
{
    foreign_notice_inner_lock(installer);
    if (!may_have_foreign_skills(installer))
        return NEW(installer->arena, Inventory);
    const Inventory *inventory = installer_inventory(installer);
    installer_check(installer, "use", inventory->foreign_lock.path, inventory->foreign_lock.error);
    return inventory;
}

static Strs agents_that_have(Installer *installer, const InventorySkill *skill)
{
    Strs usual = scope_default_harnesses(installer->scope);
    Strs ids = {0};
    FOR_EACH (id, usual)
        if (file_exists(installer->disk, scope_destination(installer->scope, id, skill->name)))
            PUSH(installer->arena, ids, id);
    return skill->copies.len ? ids : usual;
}

Update *update_of_foreign(Installer *installer, const InventorySkill *skill)
{
    const ForeignEntry *entry = skill->foreign;
    Update *update = NEW(installer->arena, Update);
    Error error = foreign_origin(installer->scope, entry, &update->origin);
    update->foreign = skill;
    update->is_foreign = true;
    update->locked = (LockEntry){.name = skill->name,
                                 .source = update->origin.canonical,
                                 .ref = update->origin.ref,
                                 .strategy = STRATEGY_COPY,
                                 .targets = agents_that_have(installer, skill)};
    if (!foreign_is_from_git(entry)) {
        update->state = UPDATE_NO_UPSTREAM;
    } else if (failed(error)) {
        update_hold(update, UPDATE_FAILED,
                    fmt(installer->arena, "cannot use the source that {} names: {}",
                        foreign_record_name(entry), error.cause));
    } else if (foreign_is_pinned(entry)) {
        update->state = UPDATE_PINNED;
        update->locked.commit = is_commit(entry->ref) ? entry->ref : S("");
    }
    return update;
}

void update_join_foreign(Installer *installer, Update *update, const InventorySkill *skill)
{
    if (skill && skill->foreign && str_eq(skill->foreign->ref, update->origin.ref) &&
        foreign_has_upstream(installer->scope, skill->foreign, update->locked.source))
        update->foreign = skill;
}

// A copy that matches the recorded hash is as good as the version that upstream has lost.
static const SkillCopy *verified_copy(const InventorySkill *skill)
{
    FOR_EACH (copy, skill->copies)
        if (copy->foreign_match == LOCK_MATCHES)
            return copy;
    return NULL;
}

// Any other copy still shows which files differ, though not who changed them.
static void take_copy_for_base(const Installer *installer, Update *update)
{
    const InventorySkill *skill = update->foreign;
    const SkillCopy *copy = verified_copy(skill);
    update->reason = fmt(installer->arena, "no version upstream has the hash that {} recorded{}",
                         foreign_record_name(skill->foreign),
                         copy || !skill->copies.len ? "" : ", so any difference may be your edit");
    if (!copy && skill->copies.len)
        copy = skill->copies.at[0];
    if (copy)
        update->base = tree_read(installer->arena, installer->disk, copy->folder,
                                 (TreeOptions){.keeps_bytes = true});
}

void update_find_foreign_base(Installer *installer, Update *update)
{
    const ForeignEntry *entry = update->foreign->foreign;
    RecordedVersion found = {.state = RECORDED_IS_LOST};
    if (entry->hash.len)
        found = foreign_find_recorded(installer, entry, &update->origin);
    update->old_name = entry->name;
    if (found.state == RECORDED_IS_UNKNOWN) {
        update_hold(update, UPDATE_FAILED, found.error);
    } else if (found.state == RECORDED_IS_LOST) {
        take_copy_for_base(installer, update);
    } else {
        update->locked.commit = found.package.commit;
        update->base = found.package.tree;
        update->has_base = true;
        update->old_name = found.package.name;
        update->old_folder = found.folder;
        if (found.state == RECORDED_IS_NEWEST)
            update->state = UPDATE_CURRENT;
    }
}

bool update_base_is_unverified(const Update *update)
{
    return update->is_foreign && !update->has_base && !verified_copy(update->foreign);
}

Tree update_foreign_sides(Arena *arena, Update *update)
{
    const ForeignEntry *entry = update->foreign->foreign;
    ForeignEntry next = foreign_entry_for(entry, &update->package, update->new_folder);
    if (update->has_base)
        update->base = foreign_as_installed(arena, entry, update->base, &update->local);
    else if (update_base_is_unverified(update))
        update->base = (Tree){0};
    return foreign_with_provenance(arena, &next, update->package.tree, &update->local);
}

// `gh skill` lists the home folder's skills in the lockfile of `npx skills` too.
static const ForeignEntry *entry_in_lock(const ForeignLock *lock, const ForeignEntry *entry)
{
    FOR_EACH (item, lock->entries.items) {
        const ForeignEntry *listed = item.value;
        if (str_eq(listed->name, entry->name) && str_eq(listed->hash, entry->hash))
            return listed;
    }
    return NULL;
}

bool updates_plan_foreign_lock(Plan *plan, Updates updates, const ForeignLock *lock)
{
    Installer *installer = plan->installer;
    Str text = lock->text;
    Error error = {0};
    FOR_EACH (update, updates) {
        if (update->state != UPDATE_BEHIND || !update->foreign)
            continue;
        const ForeignEntry *listed = entry_in_lock(lock, update->foreign->foreign);
        if (!listed)
            continue;
        ForeignEntry next = foreign_entry_for(listed, &update->package, update->new_folder);
        TRY(error, foreign_lock_set(installer->context, &text, &next));
    }
    if (!str_eq(text, lock->text))
        foreign_plan_lock(plan, lock, text);
    return installer_check(installer, "change", lock->path, error);
}
