// The agents' bills, largest first: the first few in their parts, and the rest by their totals.
#include "render/bills.h"

#include "render/formats.h"
#include "render/table.h"

enum { MOST_ITEMISED = 3 };

typedef struct {
    const Agent *agent;
    Bill bill;
    size_t unlisted_servers; // Asked in vain. The summary names those that were not asked
} AgentBill;

typedef VEC(AgentBill) AgentBills;

static int largest_first(const void *a, const void *b)
{
    const AgentBill *first = a;
    const AgentBill *second = b;
    if (first->bill.total == second->bill.total)
        return ORDER(second->unlisted_servers, first->unlisted_servers);
    return ORDER(second->bill.total, first->bill.total);
}

static AgentBill bill_of(Arena *arena, const Agent *agent)
{
    AgentBill row = {.agent = agent, .bill = agent_bill(agent, false)};
    Uncounteds all = agent_uncounted(arena, agent, false);
    FOR_EACH (uncounted, all)
        row.unlisted_servers += uncounted.item->server && uncounted.item->server->failure.len;
    return row;
}

// Those that are known to be 0 are left out, unless all are.
static AgentBills ranked_bills(Arena *arena, const Loadout *loadout)
{
    AgentBills bills = {0};
    FOR_EACH (agent, loadout->agents)
        PUSH(arena, bills, bill_of(arena, agent));
    SORT(bills, largest_first);
    while (bills.len > 1 && !LAST(bills).bill.total && !LAST(bills).unlisted_servers)
        bills.len--;
    return bills;
}

static void add_part(Arena *arena, Strs *parts, size_t tokens, const char *name)
{
    if (tokens)
        PUSH(arena, *parts, fmt(arena, "{} {n}", name, tokens));
}

static Str describe_parts(Arena *arena, AgentBill row)
{
    Bill bill = row.bill;
    Strs parts = {0};
    add_part(arena, &parts, bill.skills, "skills");
    add_part(arena, &parts, bill.instructions, "instructions");
    add_part(arena, &parts, bill.subagents, "subagents");
    add_part(arena, &parts, bill.mcp, "MCP tools");
    Strs clauses = {0};
    if (parts.len)
        PUSH(arena, clauses, strs_join(arena, parts, " + "));
    if (bill.deferred)
        PUSH(arena, clauses,
             fmt(arena, "{n} more in tools that are sent on demand", bill.deferred));
    if (row.unlisted_servers)
        PUSH(arena, clauses,
             fmt(arena, "the cost of {n} server{s} is unknown", row.unlisted_servers));
    return strs_join(arena, clauses, "; ");
}

static Str describe_totals(Arena *arena, AgentBills bills, size_t from)
{
    Strs totals = {0};
    for (size_t i = from; i < bills.len; i++)
        PUSH(arena, totals,
             fmt(arena, "{} {n}{}", bills.at[i].agent->harness->id, bills.at[i].bill.total,
                 bills.at[i].unlisted_servers ? " or more" : ""));
    return strs_join(arena, totals, ", ");
}

Strs describe_bills(Arena *arena, const Loadout *loadout)
{
    AgentBills bills = ranked_bills(arena, loadout);
    Strs lines = {0};
    if (!bills.len)
        return lines;
    AgentBill largest = bills.at[0];
    Str parts = describe_parts(arena, largest);
    PUSH(arena, lines,
         fmt(arena,
             parts.len ? "largest context bill: {}, about {n} token{s} ({})"
                       : "largest context bill: {}, {n} token{s}",
             largest.agent->harness->id, largest.bill.total, parts));
    if (bills.len > 1)
        PUSH(arena, lines, fmt(arena, "other bills: {}", describe_totals(arena, bills, 1)));
    return lines;
}

void write_bills(Page *page, const Loadout *loadout)
{
    static const Column columns[] = {
        {.title = ""}, {.title = "", .right_aligned = true}, {.title = "", .is_prose = true}};
    Arena *arena = page->out.arena;
    AgentBills bills = ranked_bills(arena, loadout);
    if (!bills.len)
        return;
    Table table = TABLE(columns);
    size_t itemised = bills.len <= MOST_ITEMISED + 1 ? bills.len : MOST_ITEMISED;
    for (size_t i = 0; i < itemised; i++) {
        table_add(page, &table, PLAIN, str(bills.at[i].agent->harness->id));
        table_add(page, &table, BOLD, fmt(arena, "{n}", bills.at[i].bill.total));
        table_add(page, &table, DIM, describe_parts(arena, bills.at[i]));
    }
    PARAGRAPH(page, PLAIN, 0, "Tokens that this set-up adds to every session, roughly:");
    table_write(page, &table, 2);
    if (itemised < bills.len)
        page_paragraph(page, PLAIN, 2, describe_totals(arena, bills, itemised));
}
