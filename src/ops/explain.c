// `explain`: where a request would go by the estimate of check/routing.c, and under --deep by a
// model's opinion too.
#include "ops/explain.h"

#include "base/utf8.h"
#include "ops/pipeline.h"
#include "resolve/bill.h"

enum { MOST_SHOWN = 5 };

// Empty if the agent is sent its whole description.
static Str warning_about(Arena *arena, const Item *item)
{
    const char *agent = item->agent->harness->name;
    if (item->status.state != STATE_LOADED)
        return fmt(arena, "{} is not offered it: {}", agent, item->status.reason);
    if (item->kind == ITEM_SERVER) {
        if (!item_deferred_cost(item, false))
            return S("");
        return fmt(arena, "{} sends its description only once the model searches for tools", agent);
    }
    if (item->skill.sending != SENT_WHOLE)
        return describe_sending(arena, item);
    if (!item->description.len)
        return fmt(arena, "{} lists it by name only", agent);
    return S("");
}

static Match match_of(Arena *arena, Route route)
{
    Match match = {.route = route};
    FOR_EACH (item, route.asset->items) {
        if (!item_is_effective(item))
            continue;
        Str warning = warning_about(arena, item);
        if (warning.len)
            PUSH(arena, match.warnings, warning);
    }
    return match;
}

static Result explain(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_EXPLAIN};
    Str query = strs_join(arena, request->arguments, " ");
    if (!utf8_trim(query).len) {
        fail_with(&result, EXIT_USAGE, S("the request is empty"));
        return result;
    }
    const Project *project = open_project(context, request, &result);
    Deep deep = {0};
    if (!project || !require_sound_project(project, &result) ||
        !prepare_deep(context, request, project, EXIT_USAGE, &deep, &result))
        return result;
    ResolveOptions options = {.project = project, .count_bodies_over = SIZE_MAX};
    const Loadout *loadout = load_loadout(context, request, options, &result);
    if (!loadout)
        return result;

    const Router *router = router_new(loadout);
    Routes routes = route_request(router, query);
    Routes offered = offered_routes(arena, routes, MOST_SHOWN);
    ExplainResult *answer = NEW(arena, ExplainResult);
    answer->query = query;
    answer->is_contested = is_contested(offered, project->settings.routing_margin);
    answer->unmatched_words = unmatched_words(router, query);
    FOR_EACH (route, offered)
        PUSH(arena, answer->offered, match_of(arena, route));
    FOR_EACH (route, routes)
        if (!route.is_offered && route_index < MOST_SHOWN)
            PUSH(arena, answer->withheld, match_of(arena, route));
    result.explain = answer;
    if (!routes.len && hint_at_with(context, request).len)
        PUSH(arena, result.notices, hint_at_with(context, request));
    if (!deep.model)
        return result;
    answer->opinion = ask_where_it_goes(context, deep.model, query, all_routes(router, routes));
    if (failed(answer->opinion.error))
        fail_with(&result, EXIT_FAILED,
                  fmt(arena, "the model was not heard, so this is the estimate alone: {}",
                      answer->opinion.error.cause));
    else
        answer->model = deep.model->id;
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
        JSON_OPTION, WITH_OPTIONS, SCOPE_OPTIONS),
    .examples = "loadout explain \"write the notes for v2\"",
    .run = explain,
};
