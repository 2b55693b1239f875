// Skills that would fight over a request: by quoting the same phrase, or as the ledger's own
// queries show.
#include "check/checker.h"
#include "check/phrases.h"
#include "check/routing.h"
#include "resolve/bill.h"

enum { MOST_QUOTED = 5 };

typedef struct {
    Skills skills;
    Strs phrases;
    AgentSet agents;
} Claim;

static bool is_router(const Asset *skill)
{
    const Value *value = value_get(skill->document.fields, "router");
    return value && means_router(value->text);
}

// Copies of one skill are for the duplicate checks to report.
static Skills distinct_holders(Checker *c, Items holders)
{
    Skills skills = {0};
    Map seen = {0};
    FOR_EACH (item, holders) {
        bool has_new_name = map_add(c->arena, &seen, item->name);
        if (map_add(c->arena, &seen, item->description) && has_new_name)
            PUSH(c->arena, skills, item->asset);
    }
    return skills;
}

static void add_claims(Checker *c, const Agent *agent, Map *phrases_of, Map *claims)
{
    Map holders = {0};
    FOR_EACH (item, agent->skills) {
        if (!item_is_billed(item, true) || !str_any(item->description, "\"'") ||
            is_router(item->asset))
            continue;
        Strs *phrases = OBTAIN(c->arena, phrases_of, item->description, Strs);
        *phrases = phrases->len ? *phrases : trigger_phrases(c->arena, item->description);
        FOR_EACH (phrase, *phrases)
            GROUP(c->arena, &holders, phrase, Items, item);
    }
    FOR_EACH (held, holders.items) {
        Items items = *(const Items *)held.value;
        Skills skills = items.len > 1 ? distinct_holders(c, items) : (Skills){0};
        if (skills.len < 2)
            continue;
        Strs paths = {0};
        FOR_EACH (skill, skills)
            PUSH(c->arena, paths, skill->path);
        Claim *claim = OBTAIN(c->arena, claims,
                              strs_join(c->arena, strs_sorted(c->arena, paths), "\n"), Claim);
        claim->skills = skills;
        PUSH(c->arena, claim->phrases, held.key);
        agent_set_add(&claim->agents, agent);
    }
}

static void shared_trigger_phrase(Checker *c)
{
    Map phrases_of = {0};
    Map claims = {0};
    FOR_EACH (agent, c->loadout->agents)
        add_claims(c, agent, &phrases_of, &claims);
    FOR_EACH (entry, claims.items) {
        const Claim *claim = entry.value;
        Strs phrases = strs_unique(c->arena, claim->phrases);
        Strs quoted = {0};
        FOR_EACH (phrase, phrases)
            PUSH(c->arena, quoted, fmt(c->arena, "\"{}\"", phrase));
        Finding *f =
            report(c, "{} each claim the phrase{} {}", skill_names(c, claim->skills),
                   phrases.len > 1 ? "s" : "", strs_sentence(c->arena, quoted, MOST_QUOTED));
        FOR_EACH (skill, claim->skills) {
            involve_file(c, f, skill);
            cite(c, f, skill->path, field_line(skill, "description"), S(""));
        }
        f->agents = claim->agents;
        suggest_prose(c, f,
                      "Keep each phrase in one description only, or add 'router: true' to a skill "
                      "that only routes to the others");
        seal_texts(c, f, phrases, strs_join(c->arena, strs_sorted(c->arena, f->names), "\n"));
    }
}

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
    return is_contested(routes, c->settings->routing_margin)
               ? fmt(c->arena, "is contested between '{}' and '{}'", routes.at[0].name,
                     routes.at[1].name)
               : S("");
}

static void query_routing(Checker *c)
{
    const Router *router = c->settings->queries.len ? router_new(c->loadout) : NULL;
    FOR_EACH (query, c->settings->queries) {
        Routes routes = offered_routes(c->arena, route_request(router, query.text), 2);
        Str fault = misrouting(c, query, routes);
        if (!fault.len)
            continue;
        Finding *f = report(c, "the request \"{}\" {}", query.text, fault);
        cite(c, f, query.file, query.line, S(""));
        involve_path(c, f, query.file);
        routes.len = MIN(routes.len, is_contested(routes, c->settings->routing_margin) ? 2U : 1U);
        Strs texts = STRS(c->arena, query.text, query.expected);
        FOR_EACH (route, routes) {
            involve(c, f, route.asset);
            PUSH(c->arena, texts, name_and_description(c->arena, route.asset));
        }
        suggest_command(c, f, "loadout explain -- {q}", query.text);
        suggest_prose(c, f, "Put the request's words into the description that should win");
        seal_parts(c, f, texts);
    }
}

const Check REQUEST_CHECKS[] = {
    {"shared-trigger-phrase", SEVERITY_WARNING, 0, "Skills quote the same trigger phrase",
     "The descriptions of skills that one agent is offered hold the same text in quotation marks, "
     "so that request could go to either. A skill with 'router: true' is exempt.",
     "Keep each phrase in one description.", .run = shared_trigger_phrase, .scan_only = true},
    {"query-routing", SEVERITY_WARNING, 0, "A request in the ledger would go astray",
     "By the estimate of 'loadout explain', a [[queries]] entry matches nothing, goes to another "
     "skill than its 'expect', or has two within [thresholds] routing_margin.",
     "Put the request's words into the description that should win.", .run = query_routing,
     .scan_only = true},
    {0},
};

const Check PHRASE_CHECKS[] = {{0}};
const Check ADVICE_CHECKS[] = {{0}};
const Check PORTABILITY_CHECKS[] = {{0}};
const Check CONFLICT_CHECKS[] = {{0}};
