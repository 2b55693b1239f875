// The page's figures: each agent's bill item by item, and cost against use.
#include "render/html.h"

enum { MOST_NAMED = 20 };

static Str describe_loss(Arena *arena, const Item *item)
{
    if (item->instruction.losses.len)
        return fmt(arena, "{} {}", item->agent->harness->name, item->instruction.losses.at[0].what);
    if (item->skill.sending == SENT_NO_TEXT)
        return S("");
    return describe_sending(arena, item);
}

static bool has_known_cost(const Item *item)
{
    return item_cost(item) || !item_unknown_cost(item);
}

static void add_framing(Arena *arena, Value *list, const char *part, size_t tokens)
{
    if (!tokens)
        return;
    Object o = add_object(arena, list);
    put_text(o, "name", fmt(arena, "Framing of the {}", part));
    put_text(o, "part", str(part));
    put_count(o, "tokens", tokens);
    put_text(o, "note", S("Text that the agent adds around them"));
}

static void add_charges(Arena *arena, Value *list, const char *part, Items items, bool once_trusted)
{
    FOR_EACH (item, items) {
        if (!item_is_billed(item, once_trusted) || !has_known_cost(item))
            continue;
        Object o = add_object(arena, list);
        Str loss = describe_loss(arena, item);
        size_t deferred = item_deferred_cost(item, once_trusted);
        put_shown(o, "name", item_label(item));
        put_text(o, "part", str(part));
        put_count(o, "tokens", item_cost(item));
        if (loss.len) {
            put_shown(o, "note", loss);
            put_flag(o, "isCut", true);
        } else if (deferred) {
            put_text(o, "note", fmt(arena, "{n} more in tools that are sent on demand", deferred));
        }
    }
}

static void put_uncounted(Object o, const Agent *agent, bool once_trusted)
{
    Uncounteds all = agent_uncounted(o.arena, agent, once_trusted);
    Value *list = put_list(o, "uncounted");
    FOR_EACH (uncounted, all)
        add_shown(o.arena, list, describe_uncounted(o.arena, uncounted));
}

static void put_bill(Object o, const Agent *agent, Bill bill, bool once_trusted)
{
    put_count(o, "total", bill.total);
    put_uncounted(o, agent, once_trusted);
    Value *list = put_list(o, "charges");
    add_charges(o.arena, list, "skills", agent->skills, once_trusted);
    add_charges(o.arena, list, "instructions", agent->instructions, once_trusted);
    add_charges(o.arena, list, "subagents", agent->subagents, once_trusted);
    add_charges(o.arena, list, "servers", agent->servers, once_trusted);
    add_framing(o.arena, list, "skills", bill.framing.skills);
    add_framing(o.arena, list, "instructions", bill.framing.instructions);
    add_framing(o.arena, list, "subagents", bill.framing.subagents);
}

// What the ranking cannot show.
static void put_remarks(Object o, const Agent *agent, Bill bill)
{
    Arena *arena = o.arena;
    Strs shares = {0};
    Plugins plugins = agent_plugins(arena, agent);
    FOR_EACH (unit, plugins)
        if (unit.plugin->status.state == STATE_LOADED)
            PUSH(arena, shares,
                 fmt(arena, "{} adds {n}{}", unit.plugin->id, items_billed_cost(unit.parts, false),
                     any_cost_is_unknown(unit.parts) ? " plus an unknown amount" : ""));
    Value *list = put_list(o, "remarks");
    if (bill.fixed)
        add_text(arena, list, describe_fixed_part(arena, agent, bill));
    if (shares.len)
        add_shown(arena, list,
                  fmt(arena, "Of the plugins, {}.", strs_sentence(arena, shares, MOST_NAMED)));
}

void put_page_bills(Object top, Agents agents)
{
    Value *list = put_list(top, "agents");
    FOR_EACH (agent, agents) {
        Object o = add_object(top.arena, list);
        Bill now = agent_bill(agent, false);
        Bill trusted = agent_bill(agent, true);
        put_text(o, "name", str(agent->harness->name));
        put_remarks(o, agent, now);
        put_bill(put_object(o, "now"), agent, now, false);
        if (trusted.total != now.total)
            put_bill(put_object(o, "trusted"), agent, trusted, true);
    }
}

static void add_uses(Arena *arena, Value *list, const UseCounts *counts, Items items)
{
    FOR_EACH (item, items) {
        UseCount count = use_count(counts, str(item->agent->harness->id), item->server, item->name);
        if (!count.is_watched || !item_is_billed(item, false))
            continue;
        Object o = add_object(arena, list);
        put_shown(o, "name", item->name);
        put_text(o, "kind", str(item_kind_name(item->kind)));
        put_text(o, "agent", str(item->agent->harness->name));
        put_count(o, "uses", count.uses);
        if (has_known_cost(item))
            put_count(o, "tokens", item_cost(item));
    }
}

void put_page_usage(Object top, const UseCounts *counts, Agents agents)
{
    if (!counts)
        return;
    Arena *arena = top.arena;
    Object o = put_object(top, "usage");
    Value *list = put_list(o, "uses");
    FOR_EACH (agent, agents) {
        add_uses(arena, list, counts, agent->skills);
        add_uses(arena, list, counts, agent->servers);
    }
    Str period = S("There are no session traces of this project, so use is not known.");
    if (list->items.len)
        period = fmt(arena,
                     "Cost against use in this project's sessions from {} to {}. What costs most "
                     "for its use comes first.",
                     moment_day(arena, counts->span.first), moment_day(arena, counts->span.last));
    put_text(o, "period", period);
}
