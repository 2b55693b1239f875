// What the checks of the installer's records tell `status`, beyond what every finding has.
#pragma once

#include "check/checker.h"
#include "resolve/install_inventory.h"

// The `kind` of a finding of FAMILY_LOCKFILE or FAMILY_INSTALL. Unless it is COPY_SOUND, its
// `detail` points to the InventorySkills that it is about.
typedef enum {
    COPY_SOUND,
    COPY_NOT_INSTALLED,
    COPY_DIFFERS_FROM_LOCK,
    COPY_IS_OUTDATED,
    COPY_DIFFERS_FROM_OTHERS,
    COPY_LOST_EXECUTE_BIT,
    COPY_NOT_VISIBLE,
    COPY_LISTED_TWICE,
} InstallFault;

extern const Check INSTALL_CHECKS[];

// Says which skill of an inventory the finding is about, and what its fault is.
void finding_set_fault(Checker *c, Finding *f, InstallFault fault, const InventorySkill *skill);
// Involves and cites one copy, whether or not an agent sees it.
void finding_add_copy(Checker *c, Finding *f, const SkillCopy *copy);
bool skill_is_installed(const InventorySkill *skill);
