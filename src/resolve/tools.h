// The last stage of a loadout, which takes what the disk does not tell: each server's tools.
#pragma once

#include "model/loadout.h"

// Every agent's entries, those of lint's parts too. `in_use` leaves out those that would not start.
Items server_entries(const Loadout *loadout, bool in_use);

// What a server's snapshot is stored under: its config hash, unless the same entry would be another
// program in another plugin.
Str server_key(Arena *arena, const Item *server);
// Empty if the server is no plugin's.
Str server_plugin_root(const Item *server);

// Gives each server in use its Snapshot from the map, by server_key(), and prices and scans them.
void equip_servers(const Loadout *loadout, const Map *snapshots, bool for_checks);
