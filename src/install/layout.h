// Where one skill's bytes go, what is in their way, and what is taken away again.
#pragma once

#include "install/plan.h"

// Adds the install's rows, edits and conflicts. `locked` is its earlier entry, or NULL.
bool layout_install(Plan *plan, const PlannedInstall *install, const LockEntry *locked);
// Takes these agents off a locked skill.
bool layout_removal(Plan *plan, LockEntry *entry, Strs harnesses);
