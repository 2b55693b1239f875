// The tables of `list`.
#include "render/formats.h"
#include "render/rows.h"

static Str suite_of(const Item *item)
{
    return item->asset ? item->asset->suite : item->name;
}

static int by_suite_then_name(const void *left, const void *right)
{
    const Item *a = *(Item *const *)left;
    const Item *b = *(Item *const *)right;
    if (a->kind != b->kind && (a->server || b->server))
        return a->server ? 1 : -1;
    if (!suite_of(a).len != !suite_of(b).len)
        return suite_of(a).len ? -1 : 1;
    if (!str_eq(suite_of(a), suite_of(b)))
        return str_cmp(suite_of(a), suite_of(b));
    return str_cmp(a->name, b->name);
}

static Str notes_on(Arena *arena, const Item *item)
{
    Strs notes = {0};
    if (item->status.state != STATE_LOADED)
        PUSH(arena, notes, str(state_name(item->status.state)));
    if (item->nested_in.len)
        PUSH(arena, notes, fmt(arena, "in {}", shown(item->agent->loadout, item->nested_in)));
    if (item->skill.other_paths.len)
        PUSH(arena, notes,
             fmt(arena, "{} paths, {} symlink{s}", item->skill.other_paths.len + 1,
                 item->skill.link_count));
    else if (item->skill.link_count)
        PUSH(arena, notes, S("symlink"));
    return strs_join(arena, notes, ", ");
}

static Ink notes_ink(const Item *item)
{
    return item->status.state == STATE_LOADED ? DIM : state_ink(item->status.state);
}

// One line of an agent's table. What is left empty stays blank.
typedef struct {
    Ink ink, notes_ink;
    Str name, kind, scope, source, suite;
    Str catalog, sent, body;
    Str notes;
} Row;

static void add_row(Page *page, Table *table, Row row, bool with_tokens)
{
    if (!with_tokens)
        row.catalog = row.sent = row.body = S("");
    table_add(page, table, row.ink, row.name);
    Str cells[] = {row.kind, row.scope, row.source, row.suite, row.catalog, row.sent, row.body};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        table_add(page, table, row.ink == BOLD ? BOLD : PLAIN, cells[i]);
    table_add(page, table, row.notes_ink, row.notes);
}

static Row item_row(Arena *arena, const Item *item)
{
    Row row = {.ink = item_is_effective(item) ? PLAIN : DIM,
               .notes_ink = notes_ink(item),
               .name = item->name,
               .kind = item->server ? S("mcp server") : str(item_kind_name(item->kind)),
               .scope = str(scope_name(item->level)),
               .suite = suite_of(item),
               .notes = notes_on(arena, item)};
    if (item->asset) {
        row.source = str(item->asset->source);
        row.catalog = fmt(arena, "{n}", item->tokens);
        row.sent = fmt(arena, "{n}", item_billed_cost(item, false));
        row.body = fmt(arena, "{n}", item->asset->body_tokens);
    } else if (item->server && !item->server->snapshot && item_is_active(item)) {
        row.notes = fmt(arena, "{}{}for its tools: scan --mcp-connect", row.notes,
                        row.notes.len ? "; " : "");
    }
    return row;
}

static int by_tool_name(const void *a, const void *b)
{
    return str_cmp((*(Tool *const *)a)->name, (*(Tool *const *)b)->name);
}

static void add_tool_rows(Page *page, Table *table, const Item *item, bool with_tokens)
{
    Arena *arena = page->out.arena;
    Tools tools = {0};
    FOR_EACH (tool, item->server->offered)
        PUSH(arena, tools, tool);
    SORT(tools, by_tool_name);
    Row row = item_row(arena, item);
    row.kind = S("mcp tool");
    FOR_EACH (tool, tools) {
        row.name = tool->name;
        row.catalog = fmt(arena, "{n}", tool->tokens);
        add_row(page, table, row, with_tokens);
    }
    const Tool *instructions = &item->server->snapshot->instructions;
    row.kind = S("mcp instructions");
    row.name = item->name;
    row.catalog = fmt(arena, "{n}", instructions->tokens);
    if (instructions->description.len)
        add_row(page, table, row, with_tokens);
}

// The total is the bill's, so it takes in the text around the list, and leaves out what is cut.
static Row total_row(Arena *arena, const Agent *agent)
{
    Bill bill = agent_bill(agent, false);
    Row row = {.ink = BOLD,
               .notes_ink = DIM,
               .name = S("total"),
               .sent = fmt(arena, "{n}", bill.skills + bill.mcp),
               .body = fmt(arena, "{n}", uncut_cost(agent->skills).bodies)};
    Strs parts = {0};
    if (bill.framing.skills)
        PUSH(arena, parts, fmt(arena, "{n} around the list", bill.framing.skills));
    if (bill.mcp)
        PUSH(arena, parts, fmt(arena, "{n} for tools", bill.mcp));
    if (parts.len)
        row.notes = fmt(arena, "with {}", strs_sentence(arena, parts, parts.len));
    return row;
}

static void write_title(Page *page, const Harness *harness)
{
    page_write(page, BOLD, str(harness->name));
    if (!(harness->verified & FACT_PATHS))
        page_write(page, DIM, S(" (paths unverified)"));
    else if (!(harness->verified & FACT_PRECEDENCE))
        page_write(page, DIM, S(" (collision rules unverified)"));
    page_end_line(page);
}

static bool is_dormant(const Item *item)
{
    return item->nested_in.len || (item->plugin && !state_is_active(item->plugin->status.state));
}

// A monorepo's folders, or plugins that are off, may hold hundreds. Returns how many it took out.
static size_t drop_dormant_rows(const Page *page, Items *rows)
{
    Items kept = {0};
    FOR_EACH (item, *rows)
        if (!is_dormant(item))
            PUSH(page->out.arena, kept, item);
    size_t dormant = rows->len - kept.len;
    if (rows_shown(page, dormant) == dormant)
        return 0;
    *rows = kept;
    return dormant;
}

// False if it has none to show.
static bool write_skills_and_servers(Page *page, const Agent *agent, bool with_tokens)
{
    static const Column columns[] = {
        {.title = "name", .narrowest = 20},
        {.title = "kind"},
        {.title = "scope"},
        {.title = "source"},
        {.title = "suite", .narrowest = 10},
        {.title = "catalog", .right_aligned = true},
        {.title = "sent", .right_aligned = true},
        {.title = "body", .right_aligned = true},
        {.title = "notes"},
    };
    Arena *arena = page->out.arena;
    Items all = agent_items(arena, agent);
    Items rows = {0};
    size_t stale = 0;
    FOR_EACH (item, all) {
        stale += item->status.cause == CAUSE_STALE;
        if (item->status.cause != CAUSE_STALE &&
            (item->kind == ITEM_SKILL || item->kind == ITEM_COMMAND || item->server))
            PUSH(arena, rows, item);
    }
    size_t dormant = drop_dormant_rows(page, &rows);
    SORT(rows, by_suite_then_name);
    Table table = TABLE(columns);
    FOR_EACH (item, rows) {
        if (item->server && item->server->offered.len)
            add_tool_rows(page, &table, item, with_tokens);
        else
            add_row(page, &table, item_row(arena, item), with_tokens);
    }
    if (with_tokens)
        add_row(page, &table, total_row(arena, agent), true);
    if (rows.len)
        table_write(page, &table, 2);
    if (stale)
        PARAGRAPH(page, DIM, 2,
                  "Left out: {n} skill{s} in cached plugin versions that are not in use.", stale);
    if (dormant)
        PARAGRAPH(page, DIM, 2,
                  "Left out: {n} in folders below this one, or in plugins that are off; --verbose "
                  "lists them.",
                  dormant);
    return rows.len || dormant;
}

static void write_agent(Page *page, const Agent *agent, bool with_tokens)
{
    write_title(page, agent->harness);
    page_start_fault(page, 2, agent);
    if (!write_skills_and_servers(page, agent, with_tokens))
        PARAGRAPH(page, DIM, 2, "No skills or servers.");
    write_set_up(page, agent, with_tokens);
}

void write_agent_tables(Page *page, const ListResult *list)
{
    Arena *arena = page->out.arena;
    Agents agents = agents_by_id(list->loadout);
    Strs hidden = {0};
    size_t written = 0;
    FOR_EACH (agent, agents) {
        if (!agent_items(arena, agent).len && !agent->plugins.len && !list->with_empty) {
            PUSH(arena, hidden, str(agent->harness->id));
            continue;
        }
        if (written++)
            page_end_line(page);
        write_agent(page, agent, list->with_tokens);
    }
    if (!written)
        PARAGRAPH(page, PLAIN, 0, "Nothing to list.");
    if (hidden.len || (written && list->with_tokens))
        page_end_line(page);
    if (hidden.len)
        PARAGRAPH(page, DIM, 0, "With nothing to list: {} (--all shows them)",
                  strs_join(arena, hidden, ", "));
    if (written && list->with_tokens)
        PARAGRAPH(page, DIM, 0,
                  "catalog is the name and description as written, and sent what the agent sends "
                  "at start. Token counts are approximate: exact for o200k_base, an estimate for "
                  "other models.");
}

static int by_name_then_scope(const void *left, const void *right)
{
    const Item *a = *(Item *const *)left;
    const Item *b = *(Item *const *)right;
    int order = str_cmp(a->name, b->name);
    return order ? order : strcmp(scope_name(a->level), scope_name(b->level));
}

static void write_server_table(Page *page, const Result *result)
{
    static const Column columns[] = {{.title = "harness"},   {.title = "server", .narrowest = 20},
                                     {.title = "transport"}, {.title = "scope"},
                                     {.title = "source"},    {.title = "notes"}};
    Arena *arena = page->out.arena;
    Table table = TABLE(columns);
    Agents agents = agents_by_id(result->list->loadout);
    FOR_EACH (agent, agents) {
        page_start_fault(page, 0, agent);
        Items servers = {0};
        FOR_EACH (item, agent->servers)
            PUSH(arena, servers, item);
        SORT(servers, by_name_then_scope);
        FOR_EACH (item, servers) {
            table_add(page, &table, PLAIN, str(agent->harness->id));
            table_add(page, &table, item_is_effective(item) ? PLAIN : DIM, item->name);
            table_add(page, &table, PLAIN, str(server_transport(&item->server->effective)));
            table_add(page, &table, PLAIN, str(scope_name(item->level)));
            table_add(page, &table, CYAN, display_path(result->list->loadout, item->path));
            table_add(page, &table, notes_ink(item), notes_on(arena, item));
        }
    }
    if (table.cells.len)
        table_write(page, &table, 0);
    else
        PARAGRAPH(page, PLAIN, 0, "No MCP servers are configured.");
}

static void write_list(Page *page, const Result *result)
{
    write_agent_tables(page, result->list);
}

const View LIST_VIEW = {.write = write_list, .json = list_json};
const View SERVERS_VIEW = {.write = write_server_table, .json = list_json};
