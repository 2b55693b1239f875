// The one place that adds up cost: what an agent sends before the first prompt, in its own format
// and after its own cuts. Skills that are built into it are left out.
#pragma once

#include "model/loadout.h"

// What the set-up adds to the first request. Imports and an output style are among `instructions`.
typedef struct {
    size_t skills, mcp, instructions, subagents;
    size_t total; // Of those four
    // The shares of those that are no item's own: headings, and what the agent adds beside them.
    struct {
        size_t skills, instructions, subagents;
    } framing;
    size_t deferred; // Outside the total
    size_t fixed;    // Outside it too: sent even in an empty project. 0 if nobody has measured it.
} Bill;

// Something that adds to the first request, by an amount that only running it would show.
typedef struct {
    const Item *item;
    const char *what; // "what this hook prints"
} Uncounted;

typedef VEC(Uncounted) Uncounteds;

// As things are, or once the folder is trusted.
Bill agent_bill(const Agent *agent, bool once_trusted);
// What that bill leaves out.
Uncounteds agent_uncounted(Arena *arena, const Agent *agent, bool once_trusted);
// Its `what`, or NULL if its cost is known. Never show such an item's cost as 0.
const char *item_unknown_cost(const Item *item);
// "tokens" or "characters"
const char *budget_unit(const Harness *harness);
bool item_is_billed(const Item *item, bool once_trusted);
// What it adds to the bill if it is billed.
size_t item_cost(const Item *item);
// The same, but 0 for what is not billed.
size_t item_billed_cost(const Item *item, bool once_trusted);
size_t items_billed_cost(Items items, bool once_trusted);
// Of a server's tool definitions that are sent only when the model looks for them.
size_t item_deferred_cost(const Item *item, bool once_trusted);

// What would be needed if the agent cut, omitted and deferred nothing, once the folder is trusted.
// It is no bill: it measures what the authors wrote, not what is sent.
typedef struct {
    size_t listing;              // Names and whole descriptions; of a server, its tools
    size_t bodies, largest_body; // Read only when a skill is used; see `count_bodies_over`
} UncutCost;

UncutCost uncut_cost(Items items);

// The numbered roots that the entries' paths start from.
Str listing_root_table(const Agent *agent);

// A skill's or a subagent's entry, as sent or with another description.
Str listing_entry(Arena *arena, const Item *item, Str description);
// "sent without its description", and so on; empty for SENT_WHOLE.
Str describe_sending(Arena *arena, const Item *item);
const char *sending_name(Sending sending);
