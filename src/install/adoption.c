// Looks for the commit that another installer's record stands for.
#include "install/adoption.h"

#include "install/foreign.h"
#include "install/local_edits.h"
#include "install/policy.h"

static bool fail_to_adopt(Installer *installer, const InventorySkill *skill, Str cause)
{
    return installer_fail(installer,
                          "cannot adopt '{}' with the upstream that {} names, since its edits "
                          "could not be told from upstream's files: {}",
                          skill->name, foreign_record_name(skill->foreign), cause);
}

static bool adopt_foreign(Installer *installer, const InventorySkill *skill, const SkillCopy *copy,
                          PlannedInstall *install)
{
    Package *package = &install->package;
    Origin origin;
    if (failed(foreign_origin(installer->scope, skill->foreign, &origin)) ||
        !origin_is_git(&origin))
        return true;
    package->name = skill->name;
    package->origin = origin;
    // The plan reports a source that the policy refuses.
    if (!policy_admits(installer, &origin))
        return copy->foreign_match == LOCK_MATCHES ||
               fail_to_adopt(installer, skill, S("that source may not be contacted"));
    RecordedVersion found = foreign_find_recorded(installer, skill->foreign, &origin);
    if (found.state == RECORDED_IS_LOST)
        found.error = S("no version there has the recorded hash");
    if (found.error.len && copy->foreign_match != LOCK_MATCHES)
        return fail_to_adopt(installer, skill, found.error);
    if (found.error.len) {
        installer_notice(installer, "'{}' is locked without a commit: {}", skill->name,
                         found.error);
        return true;
    }
    package->commit = found.package.commit;
    package->is_pinned = true;
    Error error = local_edits_record(installer->arena, &found.package.tree, &package->tree,
                                     &install->local_edits);
    return !failed(error) || fail_to_adopt(installer, skill, error.cause);
}

bool adopt_upstream(Installer *installer, const Inventory *inventory, PlannedInstall *install)
{
    Package *package = &install->package;
    const SkillCopy *copy = map_get(&inventory->copies, package->origin.path);
    if (!copy || !copy->is_installed || copy->is_source)
        return true;
    const InventorySkill *skill = map_get(&inventory->skills, copy->name);
    if (skill->foreign)
        install->shared_copy = foreign_shared_copy(installer, skill->name, (Strs){0});
    if (!skill->locked)
        return !skill->foreign || adopt_foreign(installer, skill, copy, install);
    if (!str_eq(package->tree.hash, skill->locked->tree_hash))
        return true;
    package->name = skill->name;
    return package_follow_lock(installer, package, skill->locked);
}
