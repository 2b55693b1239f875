// The wording of instruction-outdated-path. A finding's `detail` is the References that it is
// about.
#pragma once

#include "model/loadout.h"

// "src/a.ts does not exist"
Str describe_stale_reference(const Loadout *loadout, const Reference *reference);
