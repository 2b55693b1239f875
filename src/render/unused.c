// `audit --unused` as text.
#include "render/formats.h"
#include "render/page.h"

static Str describe_cost(Arena *arena, const IdleItem *idle)
{
    if (idle->item->server && !idle->item->server->snapshot)
        return S("cost unknown until scan --mcp-connect");
    return fmt(arena, "{n} token{s}{}", idle->tokens,
               idle->deferred_tokens ? fmt(arena, " and {n} deferred", idle->deferred_tokens)
                                     : S(""));
}

static void write_idle(Page *page, const IdleItem *idle)
{
    Arena *arena = page->out.arena;
    const Item *item = idle->item;
    Strs facts = {0};
    PUSH(arena, facts,
         fmt(arena, "{} {} {}", item->agent->harness->id, scope_name(item->level),
             item_kind_name(item->kind)));
    PUSH(arena, facts, describe_cost(arena, idle));
    PUSH(arena, facts,
         idle->last_used ? fmt(arena, "last used {}", moment_day(arena, idle->last_used))
                         : S("no use on record"));
    if (idle->is_recent)
        PUSH(
            arena, facts,
            fmt(arena, "may be new (changed {})", local_time(arena, item->asset->modified, false)));
    page_indent(page, 2);
    page_write(page, BOLD, item->name);
    page_prose(page, PLAIN, 4, fmt(arena, "  {}", strs_join(arena, facts, " · ")));
    page_end_line(page);
    page_fix(page, 4, idle->fix);
}

static void write_group(Page *page, const Idleness *idleness, bool lacks_trigger, Str title)
{
    bool is_first = true;
    FOR_EACH (idle, idleness->idle) {
        if (idle.lacks_trigger != lacks_trigger)
            continue;
        if (is_first)
            page_paragraph(page, BOLD, 0, title);
        is_first = false;
        write_idle(page, &idle);
    }
    if (!is_first)
        page_end_line(page);
}

static void write_savings(Page *page, const Result *result)
{
    Arena *arena = page->out.arena;
    const Idleness *idleness = &result->audit.idleness;
    Strs savings = {0};
    Agents agents = agents_by_id(result->loadout);
    FOR_EACH (agent, agents) {
        size_t tokens = 0;
        FOR_EACH (idle, idleness->idle)
            tokens += idle.item->agent == agent && idle.frees_tokens ? idle.tokens : 0;
        if (tokens)
            PUSH(arena, savings,
                 fmt(arena, "{n} of {}'s {n} tokens", tokens, agent->harness->name,
                     agent_bill(agent, true).total));
    }
    if (idleness->judged)
        PARAGRAPH(page, PLAIN, 0,
                  "{n} of {n} skills and servers had no use in the last {n} day{s}.{}",
                  idleness->idle.len, idleness->judged, idleness->days,
                  savings.len ? fmt(arena, " Turning them off frees {} at each start.",
                                    strs_sentence(arena, savings, savings.len))
                              : S(""));
    else if (!idleness->blind.len)
        PARAGRAPH(page, PLAIN, 0, "No skills or servers are installed here.");
}

void write_unused(Page *page, const Result *result)
{
    Arena *arena = page->out.arena;
    const Idleness *idleness = &result->audit.idleness;
    write_group(page, idleness, false, fmt(arena, "Unused for {n} day{s}", idleness->days));
    write_group(page, idleness, true,
                S("Unused, and the description has no trigger: these may need a rewrite instead"));
    write_savings(page, result);
    FOR_EACH (blindness, idleness->blind)
        PARAGRAPH(page, YELLOW, 0, "No verdict on {}'s {}skills and servers ({n}): {}.",
                  blindness.agent->harness->name,
                  blindness.level ? fmt(arena, "{} ", scope_name(blindness.level)) : S(""),
                  blindness.items, blindness.reason);
    write_trace_faults(page, result);
}

const View UNUSED_VIEW = {.write = write_unused, .json = unused_json};
