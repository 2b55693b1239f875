#include "base/utf8.h"
#include "check/routing.h"
#include "ops/insight.h"
#include "ops/outside.h"
#include "remote/judge.h"

enum { MOST_SHOWN = 5, MOST_WORDS = 8 };

// For each agent that has it and would not be sent its whole description, a sentence.
static Strs warnings_about(Arena *arena, Route route)
{
    Strs warnings = {0};
    FOR_EACH (item, route.asset->items) {
        const Harness *harness = item->agent->harness;
        if (!item_is_effective(item))
            continue;
        if (item->status.state != STATE_LOADED)
            PUSH(arena, warnings,
                 fmt(arena, "{} is not offered it: {}", harness->name, item->status.reason));
        else if (item->server && item->server->deferred_tokens)
            PUSH(arena, warnings,
                 fmt(arena, "{} sends its description only once the model searches for tools",
                     harness->name));
        else if (!item->server && item->sending != SENT_WHOLE)
            PUSH(arena, warnings, describe_sending(arena, item));
        else if (!item->server && !item->description.len)
            PUSH(arena, warnings, fmt(arena, "{} lists it by name only", harness->name));
    }
    return warnings;
}

static void put_routes(Object o, const char *key, Routes routes)
{
    Value *list = put_list(o, key);
    FOR_EACH (route, routes) {
        Object one = add_object(o.arena, list);
        size_t thousandths = (size_t)(route.score * 1000 + 1e-6);
        route.words.len = MIN(route.words.len, MOST_WORDS);
        put_text(one, "name", route.name);
        put(one, "score",
            value_new(o.arena, VALUE_FLOAT,
                      fmt(o.arena, "{}.{}", thousandths / 1000,
                          str_skip(fmt(o.arena, "{}", 1000 + thousandths % 1000), 1))));
        put_text(one, "kind",
                 route.asset->tool ? S("mcp_tool") : str(item_kind_name(route.item->kind)));
        put_optional(one, "server", route.asset->tool ? route.item->name : S(""));
        put_texts(one, "matching_words", route.words);
        put_texts(one, "warnings", warnings_about(o.arena, route));
    }
}

static void put_opinion(const Context *context, Object o, Model *model, Str request,
                        Routes candidates, Result *result)
{
    Opinion opinion = ask_where_it_goes(context, model, request, candidates);
    if (failed(opinion.error)) {
        fail_with(result, EXIT_FAILED,
                  fmt(o.arena, "the model was not heard, so this is the estimate alone: {}",
                      opinion.error.cause));
        return;
    }
    Object deep = put_object(o, "deep");
    put_text(deep, "model", model->id);
    put_optional(deep, "choice", opinion.choice);
    put_optional(deep, "runner_up", opinion.runner_up);
    put_text(deep, "rationale", opinion.rationale);
}

static Result explain(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_EXPLAIN};
    Str query = strs_join(arena, request->arguments, " ");
    Deep deep = {0};
    if (!utf8_trim(query).len)
        fail_with(&result, EXIT_USAGE, S("the request is empty"));
    if (result.error.len ||
        !load_loadout(context, request, (ResolveOptions){.count_bodies_over = SIZE_MAX}, &result) ||
        !require_sound_project(result.loadout->project, &result) ||
        !prepare_deep(context, request, result.loadout->project, EXIT_USAGE, &deep, &result))
        return result;
    const Router *router = router_new(result.loadout);
    Routes routes = route_request(router, query);
    Routes offered = offered_routes(arena, routes, MOST_SHOWN);
    Routes withheld = {0};
    FOR_EACH (route, routes)
        if (!route.is_offered && route_index < MOST_SHOWN)
            PUSH(arena, withheld, route);
    Object o = object(arena);
    result.document = o.map;
    put_text(o, "query", query);
    put_flag(o, "contested",
             is_contested(offered, result.loadout->project->settings.routing_margin));
    put_routes(o, "ranking", offered);
    put_routes(o, "not_offered", withheld);
    put_texts(o, "unmatched_words", unmatched_words(router, query));
    if (deep.model)
        put_opinion(context, o, deep.model, query, all_routes(router, routes), &result);
    return result;
}

const Operation EXPLAIN_OPERATION = {
    .name = "explain",
    .purpose = TO_UNDERSTAND,
    .summary = "Estimate which skill or tool a request would go to",
    .description = "Ranks names and descriptions by the words that they share with the request, "
                   "and says where an agent would not be sent one of them.",
    .arguments = "\"REQUEST\"",
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = OPTIONS(
        OPTION("deep", deep, NULL,
               "Also ask a model, which is sent the request and up to 50 names and descriptions"),
        JSON_OPTION, SCOPE_OPTIONS),
    .examples = "loadout explain \"write the notes for v2\"",
    .run = explain,
};
