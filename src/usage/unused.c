// The delete list. Something is called unused only if its agent's traces cover the whole period,
// can all be read, and would have shown a use. What the user has for every project is judged by the
// traces of every project.
#include "check/words.h"
#include "model/rules/skills.h"
#include "model/subagent.h"
#include "resolve/bill.h"
#include "usage/usage.h"

typedef struct {
    Arena *arena;
    Traces traces;
    Uses uses;
    Moment start, now;
    UnusedReport report;
} UnusedSearch;

// What one agent's traces show of one project, or of all.
typedef struct {
    Period span;
    size_t faulty;
    Map skills, servers, subagents; // The Use that is last, by name
} TraceSummary;

static const TraceReader *reader_for(const Agent *agent)
{
    for (const TraceReader *const *reader = TRACE_READERS; *reader; reader++)
        if (reader_agent(*reader) == agent->harness)
            return *reader;
    return NULL;
}

static TraceSummary summarise(const UnusedSearch *search, const TraceReader *reader, Str folder)
{
    ProjectFilter filter = {.arena = search->arena, .folder = folder};
    TraceSummary summary = {0};
    FOR_EACH (trace, search->traces) {
        if (trace->reader != reader)
            continue;
        bool may_be_recent = !trace->modified || trace->modified >= search->start;
        if (may_be_recent && (failed(trace->error) || trace_has_drifted(trace)))
            summary.faulty++;
        FOR_EACH (entry, trace->spans.items)
            if (project_filter_accepts(&filter, trace, entry.key))
                period_widen(&summary.span, *(const Period *)entry.value);
    }
    FOR_EACH (use, search->uses) {
        if (use->trace->reader != reader ||
            !project_filter_accepts(&filter, use->trace, use->project))
            continue;
        if (use->server.len)
            *map_slot(search->arena, &summary.servers, use->server) = use;
        else if (use->is_subagent)
            *map_slot(search->arena, &summary.subagents, use->name) = use;
        else
            *map_slot(search->arena, &summary.skills, use->name) = use;
    }
    return summary;
}

// A subagent that starts with a skill's text uses it, though no call shows that.
static void credit_preloaded_skills(Arena *arena, const Agent *agent, TraceSummary *summary)
{
    FOR_EACH (subagent, agent->subagents) {
        Use *call = map_get(&summary->subagents, subagent->name);
        if (!call || !subagent->subagent)
            continue;
        FOR_EACH (skill, subagent->subagent->skills) {
            const Use *last = map_get(&summary->skills, skill->name);
            if (!last || last->time < call->time)
                *map_slot(arena, &summary->skills, skill->name) = call;
        }
    }
}

static TraceGap find_gap(const UnusedSearch *search, const TraceReader *reader,
                         const TraceSummary *summary)
{
    Period span = summary->span;
    if (!reader)
        return (TraceGap){.kind = GAP_NO_READER};
    if (reader->misses_uses)
        return (TraceGap){.kind = GAP_MISSES_USES};
    if (summary->faulty)
        return (TraceGap){.kind = GAP_FAULTY_TRACES, .count = summary->faulty};
    if (!span.first)
        return (TraceGap){.kind = GAP_NO_TRACES};
    if (span.last < search->start)
        return (TraceGap){.kind = GAP_NO_RECENT_SESSION, .last_session = span.last};
    if (span.first > search->start)
        return (TraceGap){.kind = GAP_TOO_SHORT,
                          .count = (size_t)MAX(0, (search->now - span.first) / DAY)};
    return (TraceGap){.kind = GAP_NONE};
}

// Typed-only commands cost nothing, and most agents do not record their names.
static bool is_candidate(const Item *item, Level level)
{
    if (!item_is_effective(item) || !(item->level & level) || item->level == LEVEL_MACHINE)
        return false;
    return !item->skill.source || (!item->skill.source->typed_only && !item->skill.source->system);
}

// It leads sessions, or only a person picks it, and no call need show that.
static bool is_main_agent(const Item *subagent)
{
    FOR_EACH (file, subagent->agent->settings)
        if (file->config && str_eq(value_get_text(file->config->root, "agent"), subagent->name))
            return true;
    return subagent->status.state == STATE_HIDDEN;
}

static Items candidates(Arena *arena, const Agent *agent, Level level)
{
    Items found = {0};
    FOR_EACH (skill, agent->skills)
        if (is_candidate(skill, level))
            PUSH(arena, found, skill);
    FOR_EACH (server, agent->servers)
        if (is_candidate(server, level))
            PUSH(arena, found, server);
    FOR_EACH (subagent, agent->subagents)
        if (is_candidate(subagent, level) && !is_main_agent(subagent))
            PUSH(arena, found, subagent);
    return found;
}

static void judge_item(UnusedSearch *search, const TraceSummary *summary, Item *item)
{
    const Map *uses = item->subagent ? &summary->subagents : &summary->skills;
    const Use *last = map_get(item->server ? &summary->servers : uses, item->name);
    search->report.judged++;
    if (last && last->time >= search->start)
        return;
    UnusedItem unused = {
        .item = item,
        .tokens = item_billed_cost(item, true),
        .deferred_tokens = item_deferred_cost(item, true),
        .last_used = last ? last->time : 0,
        .lacks_trigger = item->kind == ITEM_SKILL && item_is_billed(item, true) &&
                         lacks_trigger(search->arena, item->description),
        .is_recent = item->asset && item->asset->modified > search->start / SECOND,
    };
    PUSH(search->arena, search->report.items, unused);
}

static bool is_same_gap(TraceGap a, TraceGap b)
{
    return a.kind == b.kind && a.count == b.count && a.last_session / DAY == b.last_session / DAY;
}

// An agent's two levels are told as one if the reason is the same.
static void add_no_verdict(UnusedSearch *search, NoVerdict no_verdict)
{
    UnusedReport *report = &search->report;
    NoVerdict *last = report->no_verdicts.len ? &LAST(report->no_verdicts) : NULL;
    if (last && last->agent == no_verdict.agent && is_same_gap(last->gap, no_verdict.gap)) {
        last->level = 0;
        last->items += no_verdict.items;
    } else {
        PUSH(search->arena, report->no_verdicts, no_verdict);
    }
}

static void judge_level(UnusedSearch *search, const Agent *agent, Level level, Str folder)
{
    const TraceReader *reader = reader_for(agent);
    Items items = candidates(search->arena, agent, level);
    if (!items.len)
        return;
    TraceSummary summary = summarise(search, reader, folder);
    TraceGap gap = find_gap(search, reader, &summary);
    if (gap.kind != GAP_NONE) {
        gap.is_in_project = folder.len > 0;
        add_no_verdict(search,
                       (NoVerdict){.agent = agent, .level = level, .items = items.len, .gap = gap});
        return;
    }
    credit_preloaded_skills(search->arena, agent, &summary);
    FOR_EACH (item, items)
        judge_item(search, &summary, item);
}

static void find_unused_plugins(UnusedSearch *search, const Agent *agent, size_t from)
{
    Arena *arena = search->arena;
    UnusedReport *report = &search->report;
    Map sizes = {0}; // size_t, by the plugin's folder
    Map idle = {0};  // Indexes in the report, likewise
    Items all = agent_items(arena, agent);
    FOR_EACH (item, all)
        if (item->plugin && item_is_effective(item))
            ++*OBTAIN(arena, &sizes, item->plugin->folder, size_t);
    for (size_t i = from; i < report->items.len; i++)
        if (plugin_is_stored(report->items.at[i].item->plugin))
            GROUP(arena, &idle, report->items.at[i].item->plugin->folder, Indexes, i);
    FOR_EACH (group, idle.items) {
        Indexes indexes = *(const Indexes *)group.value;
        if (indexes.len < *(const size_t *)map_get(&sizes, group.key))
            continue;
        UnusedPlugin plugin = {.whole.agent = agent};
        FOR_EACH (index, indexes) {
            UnusedItem *part = &report->items.at[index];
            part->goes_with_plugin = true;
            plugin.whole.plugin = part->item->plugin;
            plugin.tokens += part->tokens;
            PUSH(arena, plugin.parts, part->item);
        }
        PUSH(arena, report->plugins, plugin);
    }
}

static int by_plugin_cost(const void *a, const void *b)
{
    return ORDER(((const UnusedPlugin *)b)->tokens, ((const UnusedPlugin *)a)->tokens);
}

static int by_cost(const void *a, const void *b)
{
    const UnusedItem *first = a;
    const UnusedItem *second = b;
    if (first->tokens != second->tokens)
        return ORDER(second->tokens, first->tokens);
    if (first->deferred_tokens != second->deferred_tokens)
        return ORDER(second->deferred_tokens, first->deferred_tokens);
    return str_cmp(first->item->name, second->item->name);
}

UnusedReport find_unused(const Loadout *loadout, Traces traces, Uses uses, UnusedQuery query)
{
    Moment now = loadout->context->now * SECOND;
    UnusedSearch search = {
        .arena = loadout->context->arena,
        .traces = traces,
        .uses = uses,
        .start = now - (Moment)query.days * DAY,
        .now = now,
        .report = {.days = query.days, .harness = query.harness},
    };
    FOR_EACH (agent, loadout->agents) {
        if (query.harness.len && !str_is(query.harness, agent->harness->id))
            continue;
        size_t from = search.report.items.len;
        judge_level(&search, agent, LEVEL_USER, S(""));
        judge_level(&search, agent, LEVEL_PROJECT, query.project);
        find_unused_plugins(&search, agent, from);
    }
    SORT(search.report.items, by_cost);
    SORT(search.report.plugins, by_plugin_cost);
    return search.report;
}

Switchables unused_subjects(Arena *arena, const UnusedReport *report)
{
    Switchables subjects = {0};
    FOR_EACH (plugin, report->plugins)
        PUSH(arena, subjects, plugin.whole);
    FOR_EACH (unused, report->items)
        if (!unused.goes_with_plugin)
            PUSH(arena, subjects, switchable_item(unused.item));
    return subjects;
}
