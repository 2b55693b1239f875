// What several views say about an agent and its items, worked out once so that they agree.
#pragma once

#include "resolve/bill.h"

// A plugin as a unit.
typedef struct {
    const Plugin *plugin;
    Items parts;
} PluginParts;

typedef VEC(PluginParts) Plugins;

// By id. Cached versions that are not in use are left out.
Plugins agent_plugins(Arena *arena, const Agent *agent);
// "3 skills, 1 hook", or "nothing".
Str count_by_kind(Arena *arena, Items items);
// Whether running something would add to what the bill counts of these.
bool any_cost_is_unknown(Items items);
// What the bill counts of these: "1,200", or "1,200+?" if there is more that it cannot count.
Str subtotal_text(Arena *arena, Items items);
Str item_cost_text(Arena *arena, const Item *item);

// The same for every agent's view of one file, server entry or hook.
Str item_identity(Arena *arena, const Item *item);
// Its name; for an instruction or a settings file, its path.
Str item_label(const Item *item);
// A hook's command with its arguments, or its address or prompt. Credentials are masked.
Str hook_shown_action(Arena *arena, const Item *item);

// "PATH:LINE: CAUSE, so AGENT EFFECT"
Str describe_fault(Arena *arena, const Fault *fault);
// "Codex does not start: PATH:LINE: CAUSE". Empty if it does start.
Str describe_start_fault(Arena *arena, const Agent *agent);
// One for each agent that does not start.
Strs describe_start_faults(Arena *arena, const Loadout *loadout);
// "SessionStart (./notes.sh): what this hook prints"
Str describe_uncounted(Arena *arena, Uncounted uncounted);
// For a bill that has one.
Str describe_fixed_part(Arena *arena, const Agent *agent, Bill bill);
