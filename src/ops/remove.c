// `loadout remove`: take a locked skill away from some or all of its agents.
#include "base/nearest.h"
#include "install/foreign.h"
#include "install/layout.h"
#include "ops/install_result.h"
#include "project/fields.h"

static bool fail_as_unmanaged(Installer *installer, Str name)
{
    Strs names = {0};
    FOR_EACH (entry, installer->files->lock.entries.items)
        PUSH(installer->arena, names, entry.key);
    return installer_fail(installer, "'{}' is not managed: {} has no such skill{}", name,
                          installer_shown_path(installer, installer->files->lock_file),
                          did_you_mean(installer->arena, name, names));
}

static bool remove_named(InstallCommand *cmd, Str name)
{
    Installer *installer = &cmd->installer;
    if (!is_safe_name(name))
        return installer_deny(installer, "'{}' is not a skill's name", name);
    if (!install_command_lock(cmd))
        return false;
    LockEntry *entry = map_get(&installer->files->lock.entries, name);
    cmd->subject.detail = name;
    if (!entry)
        return fail_as_unmanaged(installer, name);
    cmd->subject.source = entry->source;
    cmd->subject.commit = entry->commit;
    Strs harnesses = cmd->harness_words.len ? install_command_harnesses(cmd) : entry->targets;
    if (!layout_removal(&cmd->plan, entry, harnesses))
        return false;
    if ((!entry->targets.len && !foreign_plan_removal(&cmd->plan, entry)) ||
        !install_command_commit(cmd))
        return false;
    install_result_set(cmd, INSTALL_BY_REMOVE)->removed_skill = name;
    return true;
}

static void remove_skill(InstallCommand *cmd)
{
    if (install_command_begin(cmd))
        remove_named(cmd, cmd->request->arguments.at[0]);
}

const Operation REMOVE_OPERATION = {
    .name = "remove",
    .purpose = TO_INSTALL,
    .summary = "Uninstall a skill that loadout installed",
    .description = "A copy that another agent still uses stays, and so does the skill's source. A "
                   "copy that is edited, or that the source cannot give back, is kept as a backup.",
    .arguments = "NAME",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(HARNESSES_OPTION("Only for this agent; may be repeated"), DRY_RUN_OPTION,
                       INSTALLER_OPTIONS),
    .examples = "loadout remove pdf\n"
                "loadout remove pdf --harness codex",
    .exit_codes = "0 done; 2 the skill is not managed, or another error",
    .install = remove_skill,
};
