// Which skill or tool a request would go to, estimated from names and descriptions alone.
#pragma once

#include "base/map.h"
#include "check/finding.h"

typedef struct {
    const Asset *asset;
    const Item *item; // The first agent's view of a skill, or a tool's server
    Str name, description;
    bool is_offered; // Some agent lets the model choose it
    double score;    // From 0 to 1, where 1 is the best that is offered
    Strs words;      // Of the request, that matched; the weightiest first
} Route;

typedef VEC(Route) Routes;
typedef struct Router Router;

Router *router_new(const Loadout *loadout);
// All that match at all, best first.
Routes route_request(const Router *router, Str request);
// The words of the request that no name or description has.
Strs unmatched_words(const Router *router, Str request);
// `matches`, and then all that did not match.
Routes all_routes(const Router *router, Routes matches);
Routes offered_routes(Arena *arena, Routes routes, size_t most);
bool is_contested(Routes offered, double margin);
