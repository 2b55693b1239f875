// `list` as JSON. Keys are a promise to scripts: add new ones, and keep the old.
#include "compat/agent_json.h"
#include "model/subagent.h"
#include "render/formats.h"

static void describe_skill(Object o, const Item *item)
{
    // A subagent may be written in a settings file.
    const Asset *asset = item->asset ? item->asset : &(Asset){.source = "settings"};
    put_text(o, "name", item->name);
    put_text(o, "kind", str(item_kind_name(item->kind)));
    put_text(o, "description", item->description);
    put_text(o, "path", item->path);
    put_status(o, item);
    put_optional(o, "nested_in", item->nested_in);
    put_text(o, "source", str(asset->source));
    put_optional(o, "suite", asset->suite);
    put_count(o, "catalog_tokens", item->tokens);
    put_count(o, "body_tokens", asset->body_tokens);
    put_count(o, "billed_tokens", item_billed_cost(item, false));
    put_text(o, "sent", str(sending_name(item->skill.sending)));
}

static void describe_subagent(Object o, const Item *item)
{
    const Subagent *subagent = item->subagent ? item->subagent : &(Subagent){0};
    describe_skill(o, item);
    put_flag(o, "has_all_tools", subagent->has_all_tools);
    put_texts(o, "tools", subagent->tools);
    put_texts(o, "denied_tools", subagent->denied_tools);
    put_optional(o, "model", subagent->model);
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
    put_billed_tokens(o, item);
    const InstructionFields *file = &item->instruction;
    put_text(o, "kind", str(instruction_kind_name(file->kind)));
    put_text(o, "loads", str(load_time_name(file->loads)));
    put_texts(o, "patterns", file->patterns);
    put_optional(o, "nested_in", item->nested_in);
    put_optional(o, "imported_by", file->importer ? file->importer->path : S(""));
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
    put_items(o, "subagents", agent->subagents, describe_subagent);
    put_set_up(o, agent);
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
