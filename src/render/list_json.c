// `list` as JSON. Keys are a promise to scripts: add new ones, and keep the old.
#include "compat/agent_json.h"
#include "model/hook.h"
#include "render/formats.h"

static void put_status(Object o, const Item *item)
{
    put_text(o, "state", str(state_name(item->status.state)));
    put_optional(o, "reason", item->status.reason);
    put_text(o, "scope", str(scope_name(item->level)));
    put_optional(o, "plugin", item->plugin ? item->plugin->id : S(""));
}

static void describe_skill(Object o, const Item *item)
{
    put_text(o, "name", item->name);
    put_text(o, "kind", str(item_kind_name(item->kind)));
    put_text(o, "description", item->description);
    put_text(o, "path", item->path);
    put_status(o, item);
    put_text(o, "source", str(item->asset->source));
    put_optional(o, "suite", item->asset->suite);
    put_count(o, "catalog_tokens", item->tokens);
    put_count(o, "body_tokens", item->asset->body_tokens);
    put_count(o, "billed_tokens", item_billed_cost(item, false));
    put_text(o, "sent", str(sending_name(item->skill.sending)));
}

static void describe_server(Object o, const Item *item)
{
    put_text(o, "name", item->name);
    put_status(o, item);
    put_text(o, "config", item->path);
    put_text(o, "transport", str(server_transport(&item->server->effective)));
    const Snapshot *snapshot = item->server->snapshot;
    Value *tools = snapshot ? value_list(o.arena) : value_null(o.arena);
    put_value(o, "tools", tools);
    FOR_EACH (tool, item->server->offered) {
        Object one = add_object(o.arena, tools);
        put_text(one, "name", tool->name);
        put_text(one, "description", tool->description);
        put_count(one, "tokens", tool->tokens);
    }
    put_optional(o, "instructions", snapshot ? snapshot->instructions.description : S(""));
    put_optional(o, "snapshot_date", snapshot ? snapshot->date : S(""));
}

static void describe_instruction(Object o, const Item *item)
{
    put_text(o, "path", item->path);
    put_status(o, item);
    put_count(o, "tokens", item->tokens);
    put_count(o, "billed_tokens", item_billed_cost(item, false));
}

static void describe_hook(Object o, const Item *item)
{
    const Hook *hook = item->hook ? item->hook : &(Hook){0};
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

static void put_items(Object o, const char *key, Items items, void describe(Object, const Item *))
{
    Value *list = put_list(o, key);
    FOR_EACH (item, items)
        describe(add_object(o.arena, list), item);
}

static void describe_agent(Object o, const Agent *agent)
{
    put_text(o, "id", str(agent->harness->id));
    put_text(o, "name", str(agent->harness->name));
    put_flag(o, "detected", agent->detected);
    put_start(o, agent);
    put_text(o, "evidence", str(agent->harness->evidence));
    put_items(o, "skills", agent->skills, describe_skill);
    put_items(o, "servers", agent->servers, describe_server);
    put_items(o, "instructions", agent->instructions, describe_instruction);
    put_items(o, "subagents", agent->subagents, describe_skill);
    put_items(o, "hooks", agent->hooks, describe_hook);
    put_items(o, "settings", agent->settings, describe_settings);
    put_plugins(o, agent);
    put_bill(o, agent);
}

const Value *list_json(Arena *arena, const Result *result)
{
    Object o = object(arena);
    put_count(o, "schema", JSON_SCHEMA);
    Value *list = put_list(o, "harnesses");
    Agents agents = agents_by_id(result->list->loadout);
    FOR_EACH (agent, agents)
        if (result->list->with_empty || agent_items(arena, agent).len || agent->plugins.len)
            describe_agent(add_object(arena, list), agent);
    return o.map;
}
