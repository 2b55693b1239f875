// Tracing paths back through planned renames, and following links one name at a time, so that it
// is known whose link led where.
#include "change/forecast.h"

#include "base/path.h"
#include "base/spelling.h"
#include "base/write.h"

enum { MOST_LINKS = 40 };

// With neither `from` nor a draft, what was there has left.
typedef struct {
    size_t order;
    Str path, from;
    Draft *draft;
} Arrival;

typedef VEC(Arrival) Arrivals;

// The last one, at the path or above it, that is earlier than `order`.
static const Arrival *latest_arrival(const Forecast *forecast, Str path, size_t order)
{
    const Arrival *latest = NULL;
    for (Str above = path; !path_is_root(above); above = path_parent(above)) {
        const Arrivals *arrivals = map_get(&forecast->arrivals, above);
        size_t count = arrivals ? arrivals->len : 0;
        while (count && arrivals->at[count - 1].order >= order)
            count--;
        if (count && (!latest || arrivals->at[count - 1].order > latest->order))
            latest = &arrivals->at[count - 1];
    }
    return latest;
}

Source forecast_source(const Forecast *forecast, Str path)
{
    for (size_t order = SIZE_MAX;;) {
        const Arrival *arrival = latest_arrival(forecast, path, order);
        if (!arrival)
            return (Source){.path = path};
        Str below = str_skip(path, arrival->path.len);
        if (!arrival->from.len)
            return (Source){.draft = arrival->draft, .is_below_draft = arrival->draft && below.len};
        path = fmt(forecast->arena, "{}{}", arrival->from, below);
        order = arrival->order;
    }
}

static void arrive(Forecast *forecast, Arrival arrival)
{
    Str folder = forecast_source(forecast, path_parent(arrival.path)).path;
    while (folder.len && map_add(forecast->arena, &forecast->touched, folder))
        folder = path_parent(folder);
    arrival.order = forecast->count++;
    GROUP(forecast->arena, &forecast->arrivals, arrival.path, Arrivals, arrival);
}

void forecast_place(Forecast *forecast, Str path, Draft *draft)
{
    arrive(forecast, (Arrival){.path = path, .draft = draft});
}

void forecast_move(Forecast *forecast, Str from, Str to)
{
    map_add(forecast->arena, &forecast->departed, forecast_source(forecast, from).path);
    if (to.len)
        arrive(forecast, (Arrival){.path = to, .from = from});
    arrive(forecast, (Arrival){.path = from});
}

Str forecast_steady_folder(const Forecast *forecast, Str folder)
{
    for (Str above = folder; !path_is_root(above); above = path_parent(above))
        if (map_get(&forecast->departed, above))
            folder = path_parent(above);
    return folder;
}

// Links are looked up on the disk itself, since a boundary hides where they lead.
static Str link_target(Forecast *forecast, Str path)
{
    Source source = forecast_source(forecast, path);
    if (source.draft && !source.is_below_draft)
        return source.draft->content.target;
    if (!source.path.len)
        return S("");
    Str *target = map_get(&forecast->links, source.path);
    if (!target) {
        target = OBTAIN(forecast->arena, &forecast->links, source.path, Str);
        *target = spelled_link_target(forecast->arena, source.path);
    }
    return *target;
}

typedef struct {
    Str end;
    size_t links;
    bool has_checkout_link;
} Route;

static Route follow_links(Forecast *forecast, Str rest, bool follows)
{
    const Journal *journal = forecast->journal;
    Route route = {.end = path_root(rest)};
    rest = str_skip(rest, route.end.len);
    while (rest.len && route.links <= MOST_LINKS) {
        Str next = path_join(forecast->arena, route.end, str_cut(&rest, '/'));
        Str target = rest.len || follows ? link_target(forecast, next) : S("");
        if (!target.len) {
            route.end = next;
            continue;
        }
        route.links++;
        route.has_checkout_link |= is_in_checkout(journal->context, &journal->scope, next);
        Str root = path_root(target);
        route.end = path_join(forecast->arena, route.end, root);
        rest = fmt(forecast->arena, "{}/{}", str_skip(target, root.len), rest);
    }
    return route;
}

Error forecast_resolve(Forecast *forecast, Str *path, bool follows)
{
    const Context *context = forecast->journal->context;
    Route route = follow_links(forecast, *path, follows);
    if (route.links > MOST_LINKS)
        return (Error){.cause = S("it is behind a loop of links")};
    // People link their own dotfiles; a checkout's link may be a stranger's.
    if (route.has_checkout_link && !is_in_checkout(context, &forecast->journal->scope, route.end))
        return (Error){.cause = S("it is a link that leads out of the project")};
    if (context->workspace.len && !path_within(route.end, context->workspace))
        return (Error){.cause = S("it " BOUNDARY_ERROR)};
    if (path_enters_git(route.end))
        return (Error){.cause = S("it is inside a .git folder")};
    *path = route.end;
    return (Error){0};
}
