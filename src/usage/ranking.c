// Groups uses into rows, for each agent and overall. Agents' traces reach back different lengths of
// time, so the overall ranking compares uses a week, not totals.
#include "usage/usage.h"

#define WEEK (7 * DAY)

Moment rate_period(Period span)
{
    return MAX(span.last - span.first, WEEK);
}

static size_t count_sessions(Arena *arena, Uses uses)
{
    Map sessions = {0};
    FOR_EACH (use, uses)
        map_add(arena, &sessions, use->session);
    return sessions.items.len;
}

static int by_rate(const void *a, const void *b)
{
    const UsageRow *first = *(UsageRow *const *)a;
    const UsageRow *second = *(UsageRow *const *)b;
    if (ORDER(second->rate, first->rate))
        return ORDER(second->rate, first->rate);
    if (!str_eq(first->name, second->name))
        return str_cmp(first->name, second->name);
    return str_cmp(first->server, second->server);
}

// `weights` has, by harness, what one use adds to a weekly rate.
static UsageRows rows_of(Arena *arena, Uses uses, const Map *weights, Moment end)
{
    Map groups = {0};
    UsageRows rows = {0};
    FOR_EACH (use, uses) {
        UsageRow *row =
            OBTAIN(arena, OBTAIN(arena, &groups, use->server, Map), use->name, UsageRow);
        if (!row->all.len)
            PUSH(arena, rows, row);
        row->name = use->name;
        row->server = use->server;
        PUSH(arena, row->all, use);
        if (use->sidechain) {
            row->sidechain_uses++;
        } else {
            row->uses++;
            row->rate += *(const double *)map_get(weights, str(use->trace->reader->harness));
        }
        row->is_inferred |= use->detection == BY_READING;
        size_t weeks_ago = (size_t)((end - use->time) / WEEK);
        if (weeks_ago < TREND_WEEKS)
            row->weeks[TREND_WEEKS - 1 - weeks_ago]++;
    }
    FOR_EACH (row, rows)
        row->sessions = count_sessions(arena, row->all);
    SORT(rows, by_rate);
    return rows;
}

Ranking rank_uses(Arena *arena, Uses invocations)
{
    Ranking ranking = {.invocations = invocations};
    Map by_harness = {0};
    Map weights = {0};
    for (const TraceReader *const *reader = TRACE_READERS; *reader; reader++)
        OBTAIN(arena, &by_harness, str((*reader)->harness), Uses);
    FOR_EACH (use, invocations)
        GROUP(arena, &by_harness, str(use->trace->reader->harness), Uses, use);
    Moment end = invocations.len ? LAST(invocations)->time : 0;
    FOR_EACH (entry, by_harness.items) {
        Uses uses = *(const Uses *)entry.value;
        if (!uses.len)
            continue;
        HarnessUsage usage = {
            .harness = uses.at[0]->trace->reader->harness,
            .span = {.first = uses.at[0]->time, .last = LAST(uses)->time},
            .sessions = count_sessions(arena, uses),
            .invocations = uses.len,
        };
        *OBTAIN(arena, &weights, entry.key, double) =
            (double)WEEK / (double)rate_period(usage.span);
        usage.rows = rows_of(arena, uses, &weights, end);
        FOR_EACH (row, usage.rows)
            usage.main_uses += row->uses;
        PUSH(arena, ranking.harnesses, usage);
    }
    if (ranking.harnesses.len == 1)
        ranking.overall = ranking.harnesses.at[0].rows;
    else
        ranking.overall = rows_of(arena, invocations, &weights, end);
    return ranking;
}

static int most_used_first(const void *a, const void *b)
{
    return ORDER((*(PluginUsage *const *)b)->uses, (*(PluginUsage *const *)a)->uses);
}

PluginUsages rank_plugins(Arena *arena, Uses uses)
{
    Map by_id = {0};
    PluginUsages plugins = {0};
    FOR_EACH (use, uses) {
        const char *harness = use->trace->reader->harness;
        if (!use->plugin.len)
            continue;
        PluginUsage *plugin =
            OBTAIN(arena, &by_id, fmt(arena, "{} {}", harness, use->plugin), PluginUsage);
        if (!plugin->uses)
            PUSH(arena, plugins, plugin);
        *plugin = (PluginUsage){
            .id = use->plugin, .harness = harness, .uses = plugin->uses + 1, .last = use->time};
    }
    SORT(plugins, most_used_first);
    return plugins;
}
