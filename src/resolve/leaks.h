// Credentials in instruction files, subagents, commands, settings, hooks and the hooks' scripts.
#pragma once

#include "resolve/resolver.h"

// Fills in the loadout's `leaks`. Skills and server entries have checks of their own.
void find_leaks(Disk *disk, Loadout *loadout);
