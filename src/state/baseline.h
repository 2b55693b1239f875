// The commands that someone approved. The ledger decides whether they have changed since; a
// baseline only supplies the diff.
#pragma once

#include "state/cache.h"

// Turns a note about unreviewed commands into a warning, if other commands were approved before.
void compare_with_baseline(const Loadout *loadout, Finding *finding);
// Whether the commands are in a file that is not committed. They are then kept in the machine's
// cache even for an ack in the project.
bool baseline_is_personal(const Loadout *loadout, const Finding *finding);
// `for_machine` says where the ack goes.
Error baseline_edit(const Loadout *loadout, const Finding *finding, bool for_machine, Edit *edit);

// What baseline_edit() stored, or NULL.
const Value *baseline_of(const Loadout *loadout, const Finding *finding, bool for_machine);
// Whether the ack is known to be one of 0.1.0, for the commands of one file's hooks.
bool baseline_is_earlier(const Loadout *loadout, const Ack *ack);

// NULL if it is missing or corrupt.
const Value *baseline_read(Arena *arena, Cache cache, Str key);
// The Approval's path that it was stored for.
Str baseline_subject(const Context *context, const Project *project, const Value *baseline);
