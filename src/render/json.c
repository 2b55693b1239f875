// Results as JSON. Keys are a promise to scripts: add new ones, and keep the old.
#include "base/utf8.h"
#include "format/object.h"
#include "render/formats.h"

enum { SCHEMA = 1 };

static const Value *findings_json(Arena *arena, const Result *result)
{
    return findings_value(arena, result->loadout, result->report.active);
}

static void put_status(Object o, const Item *item)
{
    put_text(o, "state", str(state_name(item->status.state)));
    put_optional(o, "reason", item->status.reason);
    put_text(o, "scope", str(scope_name(item->level)));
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
    put_count(o, "billed_tokens", item_is_billed(item, false) ? item_cost(item) : 0);
    put_text(o, "sent", str(sending_name(item->sending)));
}

static void describe_server(Object o, const Item *item)
{
    put_text(o, "name", item->name);
    put_status(o, item);
    put_text(o, "config", item->path);
    put_text(o, "transport", str(server_transport(&item->server->effective)));
    const Snapshot *snapshot = item->server->snapshot;
    Value *tools = snapshot ? value_list(o.arena) : value_null(o.arena);
    put(o, "tools", tools);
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
}

// Not its command, which may hold a secret.
static void describe_hook(Object o, const Item *item)
{
    put_text(o, "event", item->name);
    put_status(o, item);
    put_text(o, "config", item->path);
    put_count(o, "line", item->line);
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
    put(o, "detected", value_bool(o.arena, agent->detected));
    put_text(o, "evidence", str(agent->harness->evidence));
    put_items(o, "skills", agent->skills, describe_skill);
    put_items(o, "servers", agent->servers, describe_server);
    put_items(o, "instructions", agent->instructions, describe_instruction);
    put_items(o, "subagents", agent->subagents, describe_skill);
    put_items(o, "hooks", agent->hooks, describe_hook);

    put(o, "bill", bill_value(o.arena, agent_bill(agent, false)));
}

static const Value *list_json(Arena *arena, const Result *result)
{
    Object o = object(arena);
    put_count(o, "schema", SCHEMA);
    Value *list = put_list(o, "harnesses");
    Agents agents = agents_by_id(result->loadout);
    FOR_EACH (agent, agents)
        if (result->with_empty || agent_items(arena, agent).len)
            describe_agent(add_object(arena, list), agent);
    return o.map;
}

static void describe_copy(Object o, const Item *item)
{
    put_text(o, "name", item->name);
    put_text(o, "kind", str(item_kind_name(item->kind)));
    put_text(o, "path", item->path);
    put_status(o, item);
    put_optional(o, "fix", item->status.fix.text);
}

static const Value *why_json(Arena *arena, const Result *result)
{
    Object o = object(arena);
    put_count(o, "schema", SCHEMA);
    put_text(o, "query", result->query);
    Value *list = put_list(o, "harnesses");
    FOR_EACH (answer, result->answers) {
        Object agent = add_object(arena, list);
        put_text(agent, "id", str(answer.agent->harness->id));
        put_items(agent, "copies", answer.copies, describe_copy);
        put_optional(agent, "reason", answer.absence.reason);
        put_optional(agent, "fix", answer.absence.fix.text);
    }
    return o.map;
}

static const Value *checks_json(Arena *arena, const Result *result)
{
    Value *list = value_list(arena);
    FOR_EACH (check, result->checks) {
        Object o = add_object(arena, list);
        put_text(o, "id", str(check->id));
        put_text(o, "severity", str(severity_name(check->severity)));
        put_text(o, "summary", str(check->summary));
        put_text(o, "cause", str(check->cause));
        put_text(o, "cure", str(check->cure));
    }
    return list;
}

static const Value *acks_json(Arena *arena, const Result *result)
{
    Value *list = value_list(arena);
    FOR_EACH (ack, result->ledger->acks) {
        Object o = add_object(arena, list);
        put_text(o, "id", ack_id(&ack));
        put_text(o, "status", str(ack_status(result->loadout, &ack)));
        put_text(o, "check", ack.check);
        put_texts(o, "skills", ack.names);
        put_text(o, "fingerprint", ack.fingerprint);
        put_optional(o, "note", ack.note);
        put_optional(o, "date", ack.date);
        put_optional(o, "expires", ack.expires);
        put_text(o, "ledger", ack.file);
    }
    return list;
}

Str render_json(Arena *arena, const Result *result)
{
    static const Value *(*const views[])(Arena *, const Result *) = {
        [RESULT_SCAN] = findings_json,     [RESULT_LINT] = findings_json,
        [RESULT_FINDINGS] = findings_json, [RESULT_LIST] = list_json,
        [RESULT_SERVERS] = list_json,      [RESULT_WHY] = why_json,
        [RESULT_CHECKS] = checks_json,     [RESULT_ACKS] = acks_json,
        [RESULT_UNUSED] = unused_json,
    };
    if (result->document) {
        Value *document = value_copy(arena, result->document);
        note_degradation(arena, result, document);
        return fmt(arena, "{}\n",
                   json_text(arena, document,
                             result->kind == RESULT_CATALOG ? JSON_STORED : JSON_INDENTED));
    }
    if (result->kind == RESULT_AUDIT)
        return render_audit_json(arena, result);
    return fmt(arena, "{}\n", json_text(arena, views[result->kind](arena, result), JSON_INDENTED));
}
