// The requests that a ledger lists as [[queries]], routed by the estimate of routing.c. One that
// would not go to the skill that the ledger expects is a finding.
#include "check/checker.h"
#include "check/routing.h"

static bool is_expected(Route route, Str expected)
{
    return str_eq(route.name, expected) || str_eq(route.asset->name, expected);
}

// Empty if the query goes where it should.
static Str misrouting(Checker *c, RoutingQuery query, Routes routes)
{
    if (!routes.len)
        return S("matches no skill or tool");
    if (query.expected.len && !is_expected(routes.at[0], query.expected))
        return fmt(c->arena, "would go to '{}', not to '{}'", routes.at[0].name, query.expected);
    if (is_contested(routes, c->settings->routing_margin))
        return fmt(c->arena, "is contested between '{}' and '{}'", routes.at[0].name,
                   routes.at[1].name);
    return S("");
}

// The options by which `explain` sees what this query was put to.
static Str explain_options(Checker *c, RoutingQuery query)
{
    const Loadout *loadout = c->loadout;
    if (!loadout->is_linted)
        return root_option(loadout);
    Str path = path_join(c->arena, path_parent(query.file), query.with);
    return fmt(c->arena, "{} --with {} {}", root_option(loadout), shell_path(loadout, path),
               query.with.len ? "--alone" : "--no-home");
}

static void query_routing(Checker *c)
{
    if (!c->settings->queries.len || c->loadout->target)
        return;
    const Router *router = router_new(c->loadout);
    FOR_EACH (query, c->settings->queries) {
        if (query.with.len && !c->loadout->is_linted)
            continue;
        Routes routes = offered_routes(c->arena, route_request(router, query.text), 2);
        Str fault = misrouting(c, query, routes);
        if (!fault.len)
            continue;
        Finding *f = finding_report(c, "the request \"{}\" {}", query.text, fault);
        finding_cite(c, f, query.file, query.line, S(""));
        finding_add_path(c, f, query.file);
        if (!is_contested(routes, c->settings->routing_margin))
            routes.len = MIN(routes.len, 1U);
        Strs texts = STRS(c->arena, query.text, query.expected);
        FOR_EACH (route, routes) {
            finding_add_skill(c, f, route.asset);
            PUSH(c->arena, texts, name_and_description(c->arena, route.asset));
        }
        finding_add_command(c, f, "loadout explain{} -- {q}", explain_options(c, query),
                            query.text);
        finding_add_advice(c, f, "Put the request's words into the description that should win");
        fingerprint_parts(c, f, texts);
    }
}

const Check REQUEST_CHECKS[] = {
    {.id = "query-routing",
     .severity = SEVERITY_WARNING,
     .summary = "A request in the ledger would go astray",
     .cause = "By the estimate of 'loadout explain', a [[queries]] entry matches nothing, goes to "
              "another "
              "skill than its 'expect', or has two within [thresholds] routing_margin. 'loadout "
              "lint' puts the requests to what the repository publishes.",
     .cure = "Put the request's words into the description that should win.",
     .run = query_routing,
     .scan_only = true},
    {0},
};
