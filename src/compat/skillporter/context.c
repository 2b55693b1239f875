// Skillporter's shape for `context`, with the bill and the servers added to it.
#include "compat/agent_json.h"
#include "compat/skillporter/documents.h"
#include "model/rules/listing.h"

static Str path_of(const Item *item)
{
    return display_path(item->agent->loadout, item->path);
}

static int by_precedence(const void *a, const void *b)
{
    return ORDER(skillporter_precedence(path_of(*(Item *const *)a)),
                 skillporter_precedence(path_of(*(Item *const *)b)));
}

static void put_instructions(Object top, const ContextResult *result)
{
    Items active = {0};
    FOR_EACH (item, result->agent->instructions)
        if (item_is_active(item))
            PUSH(top.arena, active, item);
    SORT(active, by_precedence);
    Value *list = put_list(top, "active_instructions");
    FOR_EACH (item, active) {
        Object o = add_object(top.arena, list);
        put_text(o, "path", path_of(item));
        skillporter_put_rank(o, path_of(item));
        put_flag(o, "is_path_scoped", item->instruction.loads != LOADS_AT_START);
        put_count(o, "estimated_tokens", item->tokens);
        put_billed_tokens(o, item);
        put_text(o, "kind", str(instruction_kind_name(item->instruction.kind)));
        put_text(o, "state", str(state_name(item->status.state)));
        put_optional(o, "reason", item->status.reason);
    }
    list = put_list(top, "ignored_instructions");
    FOR_EACH (document, result->ignored) {
        Object o = add_object(top.arena, list);
        put_text(o, "path", document->path);
        skillporter_put_rank(o, document->path);
        put_flag(o, "is_path_scoped", document->is_path_scoped);
        put_count(o, "estimated_tokens", document->tokens);
        put_texts(o, "owners", document->harnesses);
    }
}

static void put_skills(Object top, const ContextResult *result)
{
    Value *list = put_list(top, "active_skills");
    FOR_EACH (skill, result->skills) {
        const Item *item = skill.item;
        Object o = add_object(top.arena, list);
        put_text(o, "name", item->name);
        put_count(o, "index_tokens", item->tokens);
        put_count(o, "on_activation_body_tokens", item->asset->body_tokens);
        put_flag(o, "duplicate", skill.is_duplicate);
        put_flag(o, "drifted", skill.has_drifted);
        put_text(o, "state", str(state_name(item->status.state)));
        put_count(o, "billed_tokens", item_billed_cost(item, false));
        put_text(o, "sent", str(sending_name(item->skill.sending)));
    }
}

static void put_billed(Object top, const char *key, Items items)
{
    Value *list = put_list(top, key);
    FOR_EACH (item, items) {
        if (!item_is_billed(item, false))
            continue;
        Object o = add_object(top.arena, list);
        put_text(o, "name", item->name);
        put_billed_tokens(o, item);
        if (item->server)
            put_count(o, "deferred_tokens", item_deferred_cost(item, false));
    }
}

static void put_listing_terms(Object top, const Agent *agent)
{
    const ListingTerms *terms = &agent->listing;
    if (terms->window)
        put_count(top, "context_window", terms->window);
    else
        put_value(top, "context_window", value_null(top.arena));
    if (agent->harness->listing->overflow == OVERFLOW_NEVER) {
        put_value(top, "listing_budget", value_null(top.arena));
        return;
    }
    Object budget = put_object(top, "listing_budget");
    put_count(budget, "limit", terms->budget);
    put_count(budget, "needed", terms->needed);
    put_text(budget, "unit", str(budget_unit(agent->harness)));
}

const Value *skillporter_context(Arena *arena, const Result *result)
{
    const ContextResult *context = result->context;
    const Agent *agent = context->agent;
    Object o = skillporter_document(arena, "loadout_context");
    put_text(o, "harness", str(agent->harness->id));
    put_text(o, "display_name", str(agent->harness->name));
    put_start(o, agent);
    put_text(o, "support_status", skillporter_support_status(agent->harness));
    put_instructions(o, context);
    put_skills(o, context);
    put_billed(o, "servers", agent->servers);
    put_billed(o, "subagents", agent->subagents);
    Object summary = put_object(o, "token_summary");
    put_count(summary, "instruction_files_tokens", context->bill.instructions);
    put_count(summary, "skill_index_tokens", context->bill.skills);
    put_count(summary, "always_loaded_startup_tokens", context->bill.total);
    if (context->with.len)
        put_count(summary, "startup_tokens_before_install", context->tokens_without);
    put_count(summary, "max_on_activation_skill_tokens", uncut_cost(agent->skills).largest_body);
    put_text(summary, "measurement", S(SKILLPORTER_TOKEN_MEASUREMENT));
    put_bill(o, agent);
    put_set_up(o, agent);
    put_listing_terms(o, agent);
    return o.map;
}
