// Grants for a reviewer, as `grants`, `inspect` and the page show them.
#pragma once

#include "ops/grants.h"
#include "render/view.h"

// One line each, for a plugin that is not installed.
void write_grants_briefly(Page *page, const GrantsResult *grants, size_t indent);
const Value *grants_value(Arena *arena, const Loadout *loadout, const GrantsResult *grants);
// The entries of the text view, for the HTML page.
const Value *grant_entries_value(Arena *arena, const GrantsResult *grants);
// What the list cannot vouch for.
Strs grant_caveats(Arena *arena, const Loadout *loadout);
// What a change grants since its base, a sentence each. No ack hides these.
Evidences granted_places(Arena *arena, const Report *report);
