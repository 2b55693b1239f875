// Findings as `scan --json` and the MCP server give them.
#pragma once

#include "check/finding.h"

const Value *findings_value(Arena *arena, const Loadout *loadout, Findings findings);
// Those of its agents, sorted.
Strs finding_harness_ids(Arena *arena, const Loadout *loadout, const Finding *finding);
