// Whether an agent starts, its bill and its plugins, as JSON.
#include "compat/agent_json.h"

void put_start(Object o, const Agent *agent)
{
    put_flag(o, "starts", !agent_start_fault(agent));
    put_optional(o, "start_fault", describe_start_fault(o.arena, agent));
}

static void put_uncounted(Object o, const Agent *agent)
{
    Value *list = put_list(o, "uncounted");
    Uncounteds all = agent_uncounted(o.arena, agent, false);
    FOR_EACH (uncounted, all) {
        Object one = add_object(o.arena, list);
        put_text(one, "kind", str(item_kind_name(uncounted.item->kind)));
        put_text(one, "name", uncounted.item->name);
        put_text(one, "config", uncounted.item->path);
        put_text(one, "what", str(uncounted.what));
    }
}

void put_bill(Object top, const Agent *agent)
{
    Bill bill = agent_bill(agent, false);
    Object o = put_object(top, "bill");
    put_count(o, "skills", bill.skills);
    put_count(o, "mcp", bill.mcp);
    put_count(o, "instructions", bill.instructions);
    put_count(o, "subagents", bill.subagents);
    put_count(o, "total", bill.total);
    put_count(o, "deferred", bill.deferred);
    Object framing = put_object(top, "framing_tokens");
    put_count(framing, "skills", bill.framing.skills);
    put_count(framing, "instructions", bill.framing.instructions);
    put_count(framing, "subagents", bill.framing.subagents);
    put_value(top, "fixed_tokens",
              bill.fixed ? value_count(o.arena, bill.fixed) : value_null(o.arena));
    put_uncounted(top, agent);
}

void put_billed_tokens(Object o, const Item *item)
{
    if (item_is_billed(item, false) && item_unknown_cost(item))
        put_value(o, "billed_tokens", value_null(o.arena));
    else
        put_count(o, "billed_tokens", item_billed_cost(item, false));
}

void describe_plugin(Object o, PluginParts unit)
{
    const Plugin *plugin = unit.plugin;
    put_text(o, "id", plugin->id);
    put_text(o, "name", plugin->name);
    put_optional(o, "path", plugin->folder);
    put_text(o, "state", str(state_name(plugin->status.state)));
    put_optional(o, "reason", plugin->status.reason);
    put_text(o, "scope", str(scope_name(plugin->level)));
    put_text(o, "contents", count_by_kind(o.arena, unit.parts));
    put_count(o, "billed_tokens", items_billed_cost(unit.parts, false));
    put_flag(o, "has_uncounted", any_cost_is_unknown(unit.parts));
}

void put_plugins(Object o, const Agent *agent)
{
    Value *list = put_list(o, "plugins");
    Plugins plugins = agent_plugins(o.arena, agent);
    FOR_EACH (unit, plugins)
        describe_plugin(add_object(o.arena, list), unit);
}
