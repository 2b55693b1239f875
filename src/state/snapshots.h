// Servers' tools as they were last listed, and as they were approved.
#pragma once

#include "state/cache.h"

Str snapshot_text(Arena *arena, const Snapshot *snapshot);
// NULL if it is corrupt.
Snapshot *snapshot_parse(Arena *arena, Str text);
Snapshot *snapshot_read(Arena *arena, Cache cache, Str key);
// One that differs from the stored one only in its date is not written.
Error snapshot_save(Arena *arena, Cache cache, const Snapshot *snapshot);

// Adds the stored snapshot of each server in use that the map lacks, by server_key().
void load_snapshots(const Loadout *loadout, Map *snapshots, Strs *complaints);

// approved_tools.c: turns a note about unreviewed tools into a warning, if others were approved.
void compare_with_approved_tools(const Loadout *loadout, Finding *finding);
