// .loadout/audit.jsonl: one line for each command that changed, or tried to change, a skill.
#pragma once

#include "install/site.h"

// Adds the time, the interface and the schema to the event, scrubs it, and appends it.
Error trail_append(Site *site, Value *event);
// The last `limit` events, oldest first; with 0, all. Lines that are no events are skipped.
bool trail_read(Site *site, size_t limit, Value *events);
