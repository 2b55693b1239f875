// What an agent sends before the first prompt, in its own format and after its own cuts. Skills
// that are built into it are left out.
#pragma once

#include "model/loadout.h"

typedef struct {
    size_t skills, mcp, instructions, subagents, total, deferred;
} Bill;

// As things are, or once the folder is trusted.
Bill agent_bill(const Agent *agent, bool once_trusted);
const Value *bill_value(Arena *arena, Bill bill);
// "tokens" or "characters"
const char *budget_unit(const Harness *harness);
bool item_is_billed(const Item *item, bool once_trusted);
// What it adds to the bill if it is billed.
size_t item_cost(const Item *item);
// The numbered roots that the entries' paths start from.
Str listing_root_table(const Agent *agent);
// The part of Bill.skills that is no skill's own.
size_t listing_frame_cost(const Agent *agent);

// A skill's or a subagent's entry, as sent or with another description.
Str listing_entry(Arena *arena, const Item *item, Str description);
// "sent without its description", and so on; empty for SENT_WHOLE.
Str describe_sending(Arena *arena, const Item *item);
const char *sending_name(Sending sending);
