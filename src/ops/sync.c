// `loadout sync`. With [skills] in the manifest, it puts each entry in place. Without, it mirrors
// the skills that it finds. Either way it never chooses between copies that differ unless it is
// told how.
#include "ops/sync.h"

#include "install/clone.h"
#include "install/foreign.h"
#include "install/policy.h"
#include "ops/install_result.h"

static bool require_no_drift(const Sync *s, bool has_entries)
{
    Installer *installer = s->installer;
    if (s->preferred.len && !s->found_preferred)
        return installer_fail(installer,
                              "--prefer {} is not a copy of a skill that is being synced",
                              s->cmd->request->manage.prefer);
    if (!s->drift.len)
        return true;
    bool can_restore = has_entries && !s->cmd->plan.force;
    return installer_block(
        installer, "drift in {}. {}--force --prefer DIR spreads one copy",
        strs_join(installer->arena, s->drift, "; "),
        can_restore ? "--force restores what was locked, or takes a changed source; " : "");
}

// A repository that is refused is never contacted.
static void fetch_ahead(const Sync *s)
{
    Installer *installer = s->installer;
    WantedList wanted = {0};
    FOR_EACH (item, s->inventory->skills.items) {
        Origin origin;
        Str ref = {0};
        if (sync_will_fetch(s, item.value, &origin, &ref) && origin_is_git(&origin) &&
            policy_admits(installer, &origin))
            PUSH(installer->arena, wanted, (Wanted){.address = origin.address, .ref = ref});
    }
    clones_fetch(installer->context, &installer->clones, wanted);
}

static bool choose_installs(Sync *s)
{
    Installer *installer = s->installer;
    s->inventory = installer_inventory(installer);
    s->skill_folders = scope_skill_folders(installer->scope);
    s->asked_harnesses = install_command_harnesses(s->cmd);
    Str prefer = s->cmd->request->manage.prefer;
    if (prefer.len)
        s->preferred = file_real_path(installer->arena, installer->disk,
                                      installer_typed_path(installer, prefer));
    foreign_notice_inner_lock(installer);
    fetch_ahead(s);
    bool has_entries = installer->scope->manifest->skills.items.len > 0;
    FOR_EACH (item, s->inventory->skills.items)
        if (!sync_skill(s, item.value, has_entries))
            return false;
    return require_no_drift(s, has_entries);
}

// --harness chooses among an entry's agents, and adds none.
static void note_skills_for_others(const Sync *s, InstallResult *result)
{
    Arena *arena = s->installer->arena;
    const InstallScope *scope = s->installer->scope;
    result->asked_harnesses = s->asked_harnesses;
    FOR_EACH (skill, s->for_others) {
        PUSH(arena, result->for_others, skill->name);
        const SkillCopy *copy = NULL;
        if (skill->locked)
            copy = skill_copy_with_hash(skill, skill->locked->tree_hash);
        if (copy)
            PUSH(arena, result->extensions,
                 fmt(arena, "loadout install {} --harness {}{}",
                     shell_word_for_path(scope->context, copy->folder),
                     strs_join(arena, s->asked_harnesses, ","), scope_option(scope)));
    }
}

static void sync_skills(InstallCommand *cmd)
{
    Sync s = {.cmd = cmd, .installer = &cmd->installer};
    if (!install_command_begin_gated(cmd) || !install_command_lock(cmd) || !choose_installs(&s) ||
        !plan_installs(&cmd->plan))
        return;
    install_command_commit(cmd);
    note_skills_for_others(&s, install_result_set(cmd, INSTALL_BY_SYNC));
    sync_finish_foreign(&s);
}

const Operation SYNC_OPERATION = {
    .name = "sync",
    .purpose = TO_INSTALL,
    .summary = "Put in place what loadout.toml and loadout.lock say",
    .description = "Each skill comes from a copy that matches the lock, or else from its source at "
                   "the locked commit. With no [skills] in loadout.toml, every skill that is found "
                   "is mirrored to your agents. The skills of skills-lock.json are restored too, "
                   "by their hashes. Sync never deletes a skill.",
    .options = OPTIONS(HARNESSES_OPTION("Only for this agent; may be repeated"), STRATEGY_OPTION,
                       OPTION("prefer", manage.prefer, "DIR",
                              "With --force, the copy that wins where copies differ"),
                       GATE_OPTIONS, INSTALLER_OPTIONS),
    .examples = "loadout sync  # after a clone or a pull\n"
                "loadout sync --force  # undo edits to installed copies\n"
                "loadout sync --force --prefer DIR  # keep the edits in DIR instead",
    .exit_codes = WRITE_EXIT_CODES,
    .install = sync_skills,
};
