// What the rest of loadout takes from the installer, besides its operations.
#pragma once

#include "manage/trail.h" // scrub()
#include "ops/operation.h"

// The document of `loadout_scan`: the gate's assessment of the skill folder in `request->root`.
Result assess_folder(const Context *context, const Request *request);
// The document of `loadout_diagnose` without `checks`, for `request->root` or `request->global`.
Result diagnose_skills(const Context *context, const Request *request);

// The ids that `add` would install for, sorted. `root` is real.
Strs default_install_harnesses(const Context *context, Str root);
// Whether an interrupted transaction awaits recovery in the project, or in the home folder.
bool awaits_recovery(const Context *context, Str root, bool is_global);
