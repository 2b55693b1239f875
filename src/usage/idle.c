// The delete list. Something is called unused only if its agent's traces cover the whole period,
// can all be read, and would have shown a use. What the user has for every project is judged by the
// traces of every project.
#include "check/words.h"
#include "resolve/bill.h"
#include "usage/usage.h"

typedef struct {
    Arena *arena;
    const Loadout *loadout;
    Traces traces;
    Uses uses;
    Moment start;
    Idleness idleness;
} Inquiry;

// What one agent's traces say about one territory.
typedef struct {
    Period span;
    size_t faulty;
    Map skills, servers; // The Use that is last, by name
} Testimony;

static const TraceReader *reader_for(const Agent *agent)
{
    for (const TraceReader *const *reader = TRACE_READERS; *reader; reader++)
        if (reader_agent(*reader) == agent->harness)
            return *reader;
    return NULL;
}

static Testimony hear(const Inquiry *inquiry, const TraceReader *reader, Str folder)
{
    Territory territory = {inquiry->arena, folder};
    Testimony heard = {0};
    FOR_EACH (trace, inquiry->traces) {
        if (trace->reader != reader)
            continue;
        bool may_be_recent = !trace->modified || trace->modified >= inquiry->start;
        heard.faulty += may_be_recent && (failed(trace->error) || trace_has_drifted(trace));
        FOR_EACH (entry, trace->spans.items)
            if (territory_has(&territory, trace, entry.key))
                span_widen(&heard.span, *(const Period *)entry.value);
    }
    FOR_EACH (use, inquiry->uses)
        if (use->trace->reader == reader && territory_has(&territory, use->trace, use->project))
            *(use->server.len ? map_slot(inquiry->arena, &heard.servers, use->server)
                              : map_slot(inquiry->arena, &heard.skills, use->name)) = use;
    return heard;
}

static Str doubt_about(const Inquiry *inquiry, const Testimony *heard, bool is_of_project)
{
    Arena *arena = inquiry->arena;
    const char *where = is_of_project ? " in this project" : "";
    if (heard->faulty)
        return fmt(arena, "{n} of its traces could not be read or understood", heard->faulty);
    if (!heard->span.first)
        return fmt(arena, "it has no traces{}", where);
    if (heard->span.last < inquiry->start)
        return fmt(arena, "its last session{} was on {}", where,
                   moment_day(arena, heard->span.last));
    if (heard->span.first <= inquiry->start)
        return S("");
    size_t days =
        (size_t)MAX(0, (inquiry->loadout->context->now * SECOND - heard->span.first) / DAY);
    return fmt(arena, "its traces{} reach back only {n} day{s}{}", where, days,
               days ? fmt(arena, "; try --unused-days {}", days) : S(""));
}

// Typed-only commands cost nothing, and most agents do not record their names.
static Items candidates(Arena *arena, const Agent *agent, Level level)
{
    Items found = {0};
    Items lists[] = {agent->skills, agent->servers};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (item, lists[i])
            if (item_is_effective(item) && item->level & level && item->level != LEVEL_MACHINE &&
                !(item->source && (item->source->typed_only || item->source->system)))
                PUSH(arena, found, item);
    return found;
}

static void judge_item(Inquiry *inquiry, const Testimony *heard, const Item *item)
{
    const Use *last = map_get(item->server ? &heard->servers : &heard->skills, item->name);
    inquiry->idleness.judged++;
    if (last && last->time >= inquiry->start)
        return;
    bool is_billed = item_is_billed(item, true);
    IdleItem idle = {
        .item = item,
        .tokens = is_billed ? item_cost(item) : 0,
        .deferred_tokens = is_billed && item->server ? item->server->deferred_tokens : 0,
        .last_used = last ? last->time : 0,
        .fix = item_off_fix(item),
        .frees_tokens = true,
        .lacks_trigger = item->kind == ITEM_SKILL && is_billed &&
                         lacks_trigger(inquiry->arena, item->description),
        .is_recent = item->asset && item->asset->modified > inquiry->start / SECOND,
    };
    PUSH(inquiry->arena, inquiry->idleness.idle, idle);
}

static void add_blindness(Inquiry *inquiry, Blindness blindness)
{
    Blindness *last = inquiry->idleness.blind.len ? &LAST(inquiry->idleness.blind) : NULL;
    Str reason = str_replace(inquiry->arena, blindness.reason, " in this project", S(""));
    if (last && last->agent == blindness.agent && str_eq(last->reason, reason)) {
        last->level = 0;
        last->items += blindness.items;
    } else {
        PUSH(inquiry->arena, inquiry->idleness.blind, blindness);
    }
}

static void judge_level(Inquiry *inquiry, const Agent *agent, Level level, Str folder)
{
    const TraceReader *reader = reader_for(agent);
    Items items = candidates(inquiry->arena, agent, level);
    if (!items.len)
        return;
    Testimony heard = hear(inquiry, reader, folder);
    Str doubt = !reader               ? S("loadout cannot read its traces")
                : reader->misses_uses ? S("its traces do not record every use")
                                      : doubt_about(inquiry, &heard, folder.len);
    if (doubt.len)
        add_blindness(inquiry, (Blindness){agent, level, items.len, doubt});
    else
        FOR_EACH (item, items)
            judge_item(inquiry, &heard, item);
}

// A plugin goes as a whole. Traces do not show whether its hooks and subagents are wanted.
static void spare_busy_plugins(Inquiry *inquiry, const Agent *agent, size_t from)
{
    Map busy_parts = {0};
    Items all = agent_items(inquiry->arena, agent);
    FOR_EACH (item, all)
        if (plugin_is_stored(item->plugin) && item_is_effective(item))
            ++*OBTAIN(inquiry->arena, &busy_parts, item->plugin->folder, size_t);
    IdleItem *end = inquiry->idleness.idle.at + inquiry->idleness.idle.len;
    for (IdleItem *idle = inquiry->idleness.idle.at + from; idle < end; idle++)
        if (plugin_is_stored(idle->item->plugin))
            --*OBTAIN(inquiry->arena, &busy_parts, idle->item->plugin->folder, size_t);
    for (IdleItem *idle = inquiry->idleness.idle.at + from; idle < end; idle++) {
        const Plugin *plugin = idle->item->plugin;
        size_t busy =
            plugin_is_stored(plugin) ? *(const size_t *)map_get(&busy_parts, plugin->folder) : 0;
        idle->frees_tokens = !busy;
        if (busy)
            idle->fix = prose(fmt(
                inquiry->arena,
                "Its plugin {q} has {n} other part{s} that may be in use, and goes only as a whole",
                plugin->name, busy));
    }
}

static int by_cost(const void *a, const void *b)
{
    const IdleItem *first = a;
    const IdleItem *second = b;
    int order = ORDER(second->tokens, first->tokens);
    order = order ? order : ORDER(second->deferred_tokens, first->deferred_tokens);
    return order ? order : str_cmp(first->item->name, second->item->name);
}

Idleness find_idle(const Loadout *loadout, Traces traces, Uses uses, IdlenessQuery query)
{
    Inquiry inquiry = {loadout->context->arena,
                       loadout,
                       traces,
                       uses,
                       loadout->context->now * SECOND - (Moment)query.days * DAY,
                       {query.days}};
    FOR_EACH (agent, loadout->agents) {
        size_t from = inquiry.idleness.idle.len;
        if (query.harness.len && !str_is(query.harness, agent->harness->id))
            continue;
        judge_level(&inquiry, agent, LEVEL_USER, S(""));
        judge_level(&inquiry, agent, LEVEL_PROJECT, query.project);
        if (from < inquiry.idleness.idle.len)
            spare_busy_plugins(&inquiry, agent, from);
    }
    SORT(inquiry.idleness.idle, by_cost);
    return inquiry.idleness;
}
