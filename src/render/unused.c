// `audit --unused` as text and as JSON.
#include "render/audit.h"
#include "resolve/bill.h"

static bool has_known_cost(const Item *item)
{
    return !item->server || item->server->snapshot;
}

static Str describe_cost(Arena *arena, const UnusedItem *unused)
{
    if (!has_known_cost(unused->item))
        return S("cost unknown until scan --mcp-connect");
    if (unused->deferred_tokens)
        return fmt(arena, "{n} token{s} and {n} deferred", unused->tokens, unused->deferred_tokens);
    return fmt(arena, "{n} token{s}", unused->tokens);
}

static Str describe_gap(Arena *arena, TraceGap gap)
{
    const char *where = gap.is_in_project ? " in this project" : "";
    switch (gap.kind) {
    case GAP_NO_READER:
        return S("loadout cannot read its traces");
    case GAP_MISSES_USES:
        return S("its traces do not record every use");
    case GAP_FAULTY_TRACES:
        return fmt(arena, "{n} of its traces could not be read or understood", gap.count);
    case GAP_NO_TRACES:
        return fmt(arena, "it has no traces{}", where);
    case GAP_NO_RECENT_SESSION:
        return fmt(arena, "its last session{} was on {}", where,
                   moment_day(arena, gap.last_session));
    case GAP_TOO_SHORT:
        return fmt(arena, "its traces{} reach back only {n} day{s}{}", where, gap.count,
                   gap.count ? fmt(arena, "; try --unused-days {}", gap.count) : S(""));
    case GAP_NONE:
        break;
    }
    return S("");
}

static void write_item(Page *page, const UnusedItem *unused)
{
    Arena *arena = page->out.arena;
    const Item *item = unused->item;
    Strs facts = {0};
    PUSH(arena, facts,
         fmt(arena, "{} {} {}", item->agent->harness->id, scope_name(item->level),
             item_kind_name(item->kind)));
    PUSH(arena, facts, describe_cost(arena, unused));
    if (unused->last_used)
        PUSH(arena, facts, fmt(arena, "last used {}", moment_day(arena, unused->last_used)));
    else
        PUSH(arena, facts, S("no use on record"));
    if (unused->is_recent)
        PUSH(
            arena, facts,
            fmt(arena, "may be new (changed {})", local_time(arena, item->asset->modified, false)));
    page_indent(page, 2);
    page_write(page, BOLD, item->name);
    page_prose(page, PLAIN, 4, fmt(arena, "  {}", strs_join(arena, facts, " · ")));
    page_end_line(page);
    page_fix(page, 4, unused->fix);
}

static void write_group(Page *page, const UnusedReport *report, bool lacks_trigger, Str title)
{
    bool is_first = true;
    FOR_EACH (unused, report->items) {
        if (unused.lacks_trigger != lacks_trigger)
            continue;
        if (is_first)
            page_paragraph(page, BOLD, 0, title);
        is_first = false;
        write_item(page, &unused);
    }
    if (!is_first)
        page_end_line(page);
}

static Str describe_savings(Arena *arena, const AuditResult *audit)
{
    Strs savings = {0};
    Agents agents = agents_by_id(audit->loadout);
    FOR_EACH (agent, agents) {
        Items freed = {0};
        FOR_EACH (unused, audit->unused.items)
            if (unused.item->agent == agent && unused.frees_tokens)
                PUSH(arena, freed, unused.item);
        size_t tokens = items_billed_cost(freed, true);
        if (tokens)
            PUSH(arena, savings,
                 fmt(arena, "{n} of {}'s {n} tokens", tokens, agent->harness->name,
                     agent_bill(agent, true).total));
    }
    if (!savings.len)
        return S("");
    return fmt(arena, " Turning them off frees {} at each start.",
               strs_sentence(arena, savings, savings.len));
}

static void write_unused(Page *page, const Result *result)
{
    Arena *arena = page->out.arena;
    const UnusedReport *report = &result->usage->unused;
    write_group(page, report, false, fmt(arena, "Unused for {n} day{s}", report->days));
    write_group(page, report, true,
                S("Unused, and the description has no trigger: these may need a rewrite instead"));
    if (report->judged)
        PARAGRAPH(page, PLAIN, 0,
                  "{n} of {n} skills and servers had no use in the last {n} day{s}.{}",
                  report->items.len, report->judged, report->days,
                  describe_savings(arena, result->usage));
    else if (!report->no_verdicts.len)
        PARAGRAPH(page, PLAIN, 0, "No skills or servers are installed here.");
    FOR_EACH (no_verdict, report->no_verdicts) {
        Str scope = no_verdict.level ? fmt(arena, "{} ", scope_name(no_verdict.level)) : S("");
        PARAGRAPH(page, YELLOW, 0, "No verdict on {}'s {}skills and servers ({n}): {}.",
                  no_verdict.agent->harness->name, scope, no_verdict.items,
                  describe_gap(arena, no_verdict.gap));
    }
    write_trace_faults(page, result->usage);
}

static void put_item(Object o, const UnusedItem *unused)
{
    const Item *item = unused->item;
    put_text(o, "harness", str(item->agent->harness->id));
    put_text(o, "kind", str(item_kind_name(item->kind)));
    put_text(o, "name", item->name);
    put_text(o, "scope", str(scope_name(item->level)));
    put_text(o, "path", item->path);
    if (has_known_cost(item))
        put_count(o, "tokens", unused->tokens);
    else
        put_value(o, "tokens", value_null(o.arena));
    put_count(o, "deferred_tokens", unused->deferred_tokens);
    put_optional(o, "last_used",
                 unused->last_used ? moment_text(o.arena, unused->last_used) : S(""));
    put_flag(o, "lacks_trigger", unused->lacks_trigger);
    put_flag(o, "changed_recently", unused->is_recent);
    put_optional(o, "command", unused->fix.command);
    put_optional(o, "advice", unused->fix.command.len ? S("") : unused->fix.text);
}

static const Value *unused_value(Arena *arena, const Result *result)
{
    const UnusedReport *report = &result->usage->unused;
    Object top = object(arena);
    put_count(top, "days", report->days);
    Value *items = put_list(top, "unused");
    FOR_EACH (unused, report->items)
        put_item(add_object(arena, items), &unused);
    Value *unjudged = put_list(top, "no_verdict");
    FOR_EACH (no_verdict, report->no_verdicts) {
        Object o = add_object(arena, unjudged);
        put_text(o, "harness", str(no_verdict.agent->harness->id));
        put_optional(o, "scope", no_verdict.level ? str(scope_name(no_verdict.level)) : S(""));
        put_count(o, "items", no_verdict.items);
        put_text(o, "reason", describe_gap(arena, no_verdict.gap));
    }
    put_trace_faults(top, result->usage->traces);
    return top.map;
}

const View UNUSED_VIEW = {.write = write_unused, .json = unused_value};
