// Installing from a folder in which some installer has put the skill already.
#pragma once

#include "install/plan.h"

// Such a folder is no source: the package gets the upstream that is on record for it. What another
// installer's copy has beyond upstream's files is kept as local edits, so its bytes stay as they
// are.
bool adopt_upstream(Installer *installer, const Inventory *inventory, PlannedInstall *install);
