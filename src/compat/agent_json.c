// Whether an agent starts, its bill, and its hooks, settings files and plugins, as JSON.
#include "compat/agent_json.h"

#include "model/hook.h"

void put_status(Object o, const Item *item)
{
    put_text(o, "state", str(state_name(item->status.state)));
    put_optional(o, "reason", item->status.reason);
    put_text(o, "scope", str(scope_name(item->level)));
    put_optional(o, "plugin", item->plugin ? item->plugin->id : S(""));
}

void put_items(Object o, const char *key, Items items, void describe(Object, const Item *))
{
    Value *list = put_list(o, key);
    FOR_EACH (item, items)
        describe(add_object(o.arena, list), item);
}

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

static void describe_hook(Object o, const Item *item)
{
    const Hook *hook = item->hook;
    put_text(o, "event", item->name);
    put_status(o, item);
    put_text(o, "config", item->path);
    put_count(o, "line", item->line);
    put_text(o, "type", str(hook_type_name(hook->type)));
    put_optional(o, "matcher", hook->matcher);
    put_optional(o, "condition", mask_command_line(o.arena, hook->condition));
    put_text(o, "command", hook_shown_action(o.arena, item));
}

static void describe_settings(Object o, const Item *item)
{
    put_text(o, "path", item->path);
    put_status(o, item);
}

void put_set_up(Object o, const Agent *agent)
{
    put_items(o, "hooks", agent->hooks, describe_hook);
    put_items(o, "settings", agent->settings, describe_settings);
    Value *list = put_list(o, "plugins");
    Plugins plugins = agent_plugins(o.arena, agent);
    FOR_EACH (unit, plugins)
        describe_plugin(add_object(o.arena, list), unit);
}
