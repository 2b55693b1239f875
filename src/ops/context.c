#include "base/path.h"
#include "insight/instructions.h"
#include "ops/insight.h"
#include "ops/outside.h"
#include "resolve/profile.h"

static Str instruction_path(const Item *item)
{
    return display_path(item->agent->loadout, item->path);
}

static int by_precedence(const void *a, const void *b)
{
    return ORDER(instruction_precedence(instruction_path(*(Item *const *)a)),
                 instruction_precedence(instruction_path(*(Item *const *)b)));
}

static void put_instructions(Object o, const Agent *agent)
{
    Items active = {0};
    Map read = {0};
    FOR_EACH (item, agent->instructions)
        if (item->status.state <= STATE_UNTRUSTED)
            PUSH(o.arena, active, item);
    SORT(active, by_precedence);
    Value *list = put_list(o, "active_instructions");
    FOR_EACH (item, active) {
        Object one = add_object(o.arena, list);
        put_text(one, "path", instruction_path(item));
        put_instruction_rank(one, instruction_path(item));
        put_flag(one, "is_path_scoped", item->status.state == STATE_HIDDEN);
        put_count(one, "estimated_tokens", item->tokens);
        put_text(one, "state", str(state_name(item->status.state)));
        put_optional(one, "reason", item->status.reason);
        map_add(o.arena, &read, item->asset ? item->asset->path : item->path);
    }
    list = put_list(o, "ignored_instructions");
    InstructionSet set =
        agent->loadout->without_project
            ? (InstructionSet){0}
            : find_instruction_documents(agent->loadout->context, agent->loadout->root);
    FOR_EACH (file, set.files) {
        if (map_get(&read, file->asset->path))
            continue;
        Object one = add_object(o.arena, list);
        put_text(one, "path", file->path);
        put_instruction_rank(one, file->path);
        put_flag(one, "is_path_scoped", file->is_path_scoped);
        put_count(one, "estimated_tokens", file->tokens);
        put_texts(one, "owners", file->harnesses);
    }
}

static int by_name(const void *a, const void *b)
{
    return str_cmp((*(Item *const *)a)->name, (*(Item *const *)b)->name);
}

// Returns the tokens of the largest body.
static size_t put_skills(Object o, const Agent *agent)
{
    Map copies = {0};
    Items active = {0};
    FOR_EACH (item, agent->skills) {
        if (item->status.state <= STATE_SHADOWED)
            GROUP(o.arena, &copies, item->name, Items, item);
        if (item_is_effective(item))
            PUSH(o.arena, active, item);
    }
    SORT(active, by_name);
    Value *list = put_list(o, "active_skills");
    size_t largest = 0;
    FOR_EACH (item, active) {
        Items namesakes = *(const Items *)map_get(&copies, item->name);
        bool has_drifted = false;
        for (size_t i = 0; i < namesakes.len && !has_drifted; i++)
            has_drifted = !str_eq(namesakes.at[i]->asset->content_hash, item->asset->content_hash);
        Object one = add_object(o.arena, list);
        put_text(one, "name", item->name);
        put_count(one, "index_tokens", item->tokens);
        put_count(one, "on_activation_body_tokens", item->asset->body_tokens);
        put_flag(one, "duplicate", namesakes.len > 1);
        put_flag(one, "drifted", has_drifted);
        put_text(one, "state", str(state_name(item->status.state)));
        put_count(one, "billed_tokens", item_is_billed(item, false) ? item_cost(item) : 0);
        put_text(one, "sent", str(sending_name(item->sending)));
        largest = MAX(largest, item->asset->body_tokens);
    }
    return largest;
}

static void put_billed(Object o, const char *key, Items items)
{
    Value *list = put_list(o, key);
    FOR_EACH (item, items) {
        if (!item_is_billed(item, false))
            continue;
        Object one = add_object(o.arena, list);
        put_text(one, "name", item->name);
        put(one, "billed_tokens",
            item->server && !item->server->snapshot ? value_null(o.arena)
                                                    : value_count(o.arena, item_cost(item)));
        if (item->server)
            put_count(one, "deferred_tokens", item->server->deferred_tokens);
    }
}

static void put_totals(Object o, const Agent *agent, size_t largest_body)
{
    Bill bill = agent_bill(agent, false);
    size_t index_tokens = 0;
    FOR_EACH (item, agent->skills)
        index_tokens += item_is_billed(item, true) ? item->tokens : 0;
    Object summary = put_object(o, "token_summary");
    put_count(summary, "instruction_files_tokens", bill.instructions);
    put_count(summary, "skill_index_tokens", index_tokens);
    put_count(summary, "always_loaded_startup_tokens", bill.total);
    put_count(summary, "max_on_activation_skill_tokens", largest_body);
    put_text(summary, "measurement", S(TOKEN_MEASUREMENT));
    put(o, "bill", bill_value(o.arena, bill));
    const ListingTerms *terms = &agent->listing;
    put(o, "context_window",
        terms->window ? value_count(o.arena, terms->window) : value_null(o.arena));
    if (agent->harness->listing.overflow == OVERFLOW_NEVER) {
        put(o, "listing_budget", value_null(o.arena));
        return;
    }
    Object budget = put_object(o, "listing_budget");
    put_count(budget, "limit", terms->budget);
    put_count(budget, "needed", terms->needed);
    put_text(budget, "unit", str(budget_unit(agent->harness)));
}

static Result context_of(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_CONTEXT};
    if (!load_loadout(context, request, (ResolveOptions){0}, &result))
        return result;
    Agents agents = result.loadout->agents;
    Strs ids = {0};
    FOR_EACH (agent, agents)
        PUSH(context->arena, ids, str(agent->harness->id));
    if (agents.len != 1) {
        result.error =
            fmt(context->arena, "say which agent with --harness: {}",
                ids.len ? strs_join(context->arena, strs_sorted(context->arena, ids), ", ")
                        : S("for example, claude-code"));
        return result;
    }
    const Agent *agent = agents.at[0];
    Object o = open_document(context->arena, request, &result, "loadout_context");
    put_text(o, "harness", str(agent->harness->id));
    put_text(o, "display_name", str(agent->harness->name));
    put_text(o, "support_status", str(support_status(agent->harness)));
    put_instructions(o, agent);
    size_t largest_body = put_skills(o, agent);
    put_billed(o, "servers", agent->servers);
    put_billed(o, "subagents", agent->subagents);
    put_totals(o, agent, largest_body);
    return result;
}

const Operation CONTEXT_OPERATION = {
    .name = "context",
    .purpose = TO_UNDERSTAND,
    .summary = "Itemise what one agent sends before your first prompt",
    .description = "Prices the list of skills as that agent formats and cuts it, its instruction "
                   "files and their imports, its "
                   "subagents and its servers. It names each skill that loses its description.",
    .options = OPTIONS(JSON_OPTION, VERBOSE_OPTION, SCOPE_OPTIONS),
    .examples = "loadout context --harness claude-code\n"
                "loadout context --harness codex --verbose  # every line of the bill",
    .error_code = EXIT_USAGE,
    .run = context_of,
};
