// The part of `sync` for skills that only another installer has recorded. They stay that
// installer's: they go through the gate, but into neither the manifest nor loadout.lock.
#include "base/path.h"
#include "install/foreign.h"
#include "ops/sync.h"

typedef struct {
    Sync *sync;
    Installer *installer;
    const InventorySkill *skill;
    const ForeignEntry *entry;
    Origin origin;
    PlannedInstall install;
} Restorer;

static Str update_command(const Restorer *r)
{
    return fmt(r->installer->arena, "'loadout update{} {q}'", scope_option(r->installer->scope),
               r->skill->name);
}

static void take_recorded(Restorer *r, Recorded found)
{
    r->install.package = found.package;
    r->install.package.name = r->skill->name;
    r->install.package.is_pinned |= r->entry->hash.len > 0;
    if (!r->entry->hash.len)
        installer_notice(r->installer, "{} has no hash for '{}', so this is upstream's newest",
                         foreign_record_name(r->entry), r->skill->name);
    if (found.state == RECORDED_IS_EARLIER)
        installer_notice(
            r->installer,
            "upstream has moved on, so '{}' is taken from the earlier commit {}, which "
            "has the recorded hash; {} shows what is new",
            r->skill->name, str_take(found.package.commit, SHORT_HASH), update_command(r));
    sync_add_install(r->sync, r->skill, r->install);
}

static bool restore(Restorer *r)
{
    Installer *installer = r->installer;
    if (!install_command_admit(r->sync->cmd, &r->origin))
        return false;
    Recorded found = foreign_find_recorded(installer, r->entry, &r->origin);
    if (found.state == RECORDED_IS_UNKNOWN)
        return installer_stop(installer, STOP_FAILED, found.error);
    if (found.state != RECORDED_IS_LOST) {
        take_recorded(r, found);
        return true;
    }
    Str way_out =
        fmt(installer->arena, "; {} shows the newest, and installs it", update_command(r));
    PUSH(installer->arena, r->sync->unrestored,
         fmt(installer->arena,
             "'{}' was not restored: {} has moved on, and no longer has the hash in {}{}",
             r->skill->name, r->origin.canonical, foreign_record_name(r->entry),
             origin_is_git(&r->origin) ? way_out : S("")));
    return true;
}

// Only upstream can tell an edit from what the other installer left out, or from an earlier
// version after a pull. Returns whether the recorded version takes the copy's place.
static bool replace_if_due(Restorer *r, const Tree *copy)
{
    Installer *installer = r->installer;
    Str name = r->skill->name;
    Str record = foreign_record_name(r->entry);
    Recorded found = foreign_find_recorded(installer, r->entry, &r->origin);
    if (found.state >= RECORDED_IS_LOST) {
        installer_notice(installer, "'{}' does not match its hash in {}, and stays as it is: {}",
                         name, record,
                         found.error.len ? found.error : S("nor does any version upstream"));
        return false;
    }
    Tree installed = foreign_as_installed(installer->arena, r->entry, found.package.tree, copy);
    if (str_eq(installed.hash, copy->hash))
        return false;
    if (foreign_was_upstream(installer, r->entry, &r->origin, copy)) {
        PUSH(installer->arena, r->install.merged_hashes, copy->hash);
    } else if (!r->sync->cmd->plan.force) {
        installer_notice(installer,
                         "'{}' has local edits, which stay; --force restores what {} has", name,
                         record);
        return false;
    }
    take_recorded(r, found);
    return true;
}

static const SkillCopy *likeliest_copy(const Restorer *r)
{
    const SkillCopy *chosen = r->skill->copies.at[0];
    FOR_EACH (copy, r->skill->copies) {
        if (copy->foreign_match == LOCK_MATCHES)
            return copy;
        if (str_eq(copy->folder, r->install.shared_copy))
            chosen = copy;
    }
    return chosen;
}

static bool spread(Restorer *r, bool has_upstream)
{
    Sync *s = r->sync;
    const SkillCopy *preferred = sync_preferred_copy(s, r->skill);
    const SkillCopy *copy = preferred ? preferred : likeliest_copy(r);
    bool has_winner = preferred || copy->foreign_match != LOCK_UNCHECKED;
    if (skill_copies_differ(r->skill) && !(has_winner && s->cmd->plan.force)) {
        sync_note_drift(s, r->skill);
        return true;
    }
    Origin origin = origin_of_folder(r->installer->scope, copy->folder);
    if (has_upstream && origin_is_git(&r->origin))
        origin = r->origin;
    if (!sync_read_copy(s, r->skill, copy, origin, &r->install.package))
        return false;
    r->install.package.is_pinned = r->entry->hash.len > 0;
    if (has_upstream && !preferred && copy->foreign_match == LOCK_DIFFERS) {
        Tree tree = r->install.package.tree;
        if (origin_is_git(&r->origin) && !install_command_admit(s->cmd, &r->origin))
            return false;
        if (replace_if_due(r, &tree))
            return true;
    }
    sync_add_install(s, r->skill, r->install);
    return true;
}

bool sync_foreign(Sync *s, const InventorySkill *skill, Strs harnesses)
{
    Installer *installer = s->installer;
    Restorer r = {
        .sync = s,
        .installer = installer,
        .skill = skill,
        .entry = skill->foreign,
        .install = {.harnesses = harnesses, .strategy = STRATEGY_COPY, .is_foreign = true}};
    Strategy asked = s->cmd->strategy ? s->cmd->strategy : installer->scope->manifest->strategy;
    if (asked != STRATEGY_COPY)
        r.install.shared_copy = foreign_shared_copy(installer, skill->name, harnesses);
    Error error = foreign_origin(installer->scope, r.entry, &r.origin);
    if (skill->copies.len)
        return spread(&r, !failed(error));
    if (!failed(error))
        return restore(&r);
    PUSH(installer->arena, s->unrestored,
         fmt(installer->arena, "'{}' was not restored: {}", skill->name, error.cause));
    return true;
}
