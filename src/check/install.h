// What the checks of the installer's records tell `status`, beyond what every finding has.
#pragma once

#include "check/checker.h"
#include "resolve/install_inventory.h"

// The `kind` of a finding of FAMILY_LOCKFILE or FAMILY_INSTALL. Unless it is FAULT_NONE, its
// `detail` points to the InventorySkills that it is about.
typedef enum {
    FAULT_NONE,
    FAULT_NOT_INSTALLED,
    FAULT_DIFFERS_FROM_LOCK,
    FAULT_COPIES_DIFFER,
    FAULT_LOST_EXECUTE_BIT,
    FAULT_NOT_VISIBLE,
    FAULT_LISTED_TWICE,
} InstallFault;

extern const Check INSTALL_CHECKS[];

// Says which skill of an inventory the finding is about, and what its fault is.
void finding_set_fault(Checker *c, Finding *f, InstallFault fault, const InventorySkill *skill);
// Involves and cites one copy, whether or not an agent sees it.
void finding_add_copy(Checker *c, Finding *f, const SkillCopy *copy);
bool skill_is_installed(const InventorySkill *skill);
