// `--mcp-connect`: asks every server in use for its tools, all at once.
#pragma once

#include "model/loadout.h"

// Called on some thread with each snapshot as it arrives; what it returns is reported.
typedef Error KeepSnapshot(Arena *arena, const void *state, const Item *server,
                           const Snapshot *snapshot);

// Adds the new snapshots to the map, by server_key(), and notes each failure in its servers.
// Returns what `keep` had to say.
Strs connect_servers(const Loadout *loadout, Map *snapshots, KeepSnapshot *keep, const void *state);
