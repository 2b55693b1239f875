// `context`: one agent's bill, line by line.
#include "render/document.h"

typedef struct {
    const Item *item;
    size_t cost;
} Line;

static int dearest_first(const void *a, const void *b)
{
    return ORDER(((const Line *)b)->cost, ((const Line *)a)->cost);
}

static Str remark_on(Arena *arena, const Item *item)
{
    if (item->server)
        return !item->server->snapshot ? S("not counted until scan --mcp-connect")
               : item->server->deferred_tokens
                   ? fmt(arena, "{n} more on demand", item->server->deferred_tokens)
                   : S("");
    if (item->kind == ITEM_INSTRUCTION)
        return item->status.reason;
    return item->sending == SENT_WHOLE || item->sending == SENT_NO_TEXT
               ? S("")
               : fmt(arena, "description {}", sending_name(item->sending));
}

static void write_part(Page *page, const Result *result, const char *title, Items items,
                       size_t total)
{
    static const Column columns[] = {{"", true}, {"", .narrowest = 20}, {"", .is_prose = true}};
    Arena *arena = page->out.arena;
    VEC(Line) lines = {0};
    size_t listed = 0;
    FOR_EACH (item, items)
        if (item_is_billed(item, false))
            PUSH(arena, lines, (Line){item, item_cost(item)});
    if (!lines.len)
        return;
    SORT(lines, dearest_first);
    Table table = TABLE(columns);
    FOR_EACH (line, lines) {
        listed += line.cost;
        if (line_index >= rows_shown(result, lines.len))
            continue;
        table_add(page, &table, PLAIN, fmt(arena, "{n}", line.cost));
        table_add(page, &table, PLAIN,
                  line.item->kind == ITEM_INSTRUCTION
                      ? display_path(result->loadout, line.item->path)
                      : line.item->name);
        table_add(page, &table, DIM, remark_on(arena, line.item));
    }
    write_heading(
        page,
        fmt(arena, "{} ({n}): {n} token{s}{}", title, lines.len, total,
            total > listed ? fmt(arena, ", {n} of them for the heading", total - listed) : S("")));
    table_write(page, &table, 2);
    write_rest(page, result, lines.len);
}

static void write_losers(Page *page, const Result *result, const Agent *agent)
{
    static const char *const fates[] = {[SENT_CAPPED] = "Cut to the limit on one description",
                                        [SENT_CUT] = "Cut to fit the budget",
                                        [SENT_NAME_ONLY] =
                                            "Listed without a description, to fit the budget",
                                        [SENT_NOTHING] = "Left out, to fit the budget"};
    for (Sending fate = 0; fate < COUNT_OF(fates); fate++) {
        Strs names = {0};
        FOR_EACH (item, agent->skills)
            if (fates[fate] && item->sending == fate && item_is_billed(item, true))
                PUSH(page->out.arena, names, item->name);
        if (names.len)
            PARAGRAPH(page, YELLOW, 2, "{} ({n}): {}", fates[fate], names.len,
                      strs_sentence(page->out.arena, names, result->is_verbose ? names.len : 50));
    }
}

static void write_terms(Page *page, const Agent *agent)
{
    const ListingTerms *terms = &agent->listing;
    if (terms->needed)
        PARAGRAPH(page, DIM, 2, "The list needs {n} of its budget of {n} {}{}.", terms->needed,
                  terms->budget, budget_unit(agent->harness),
                  terms->reserved ? ", with the built-in skills" : "");
    if (terms->omits_descriptions && terms->needed)
        PARAGRAPH(
            page, YELLOW, 2,
            "{} sends no descriptions, unless omit_skill_descriptions is false under [features].",
            agent->harness->name);
    if (!agent->harness->listing.entry && agent->skills.len)
        PARAGRAPH(page, DIM, 2,
                  "How {} lists skills is not known, so each name and description counts in full.",
                  agent->harness->name);
}

void write_context(Page *page, const Result *result)
{
    const Agent *agent = result->loadout->agents.at[0];
    Bill bill = agent_bill(agent, false);
    size_t once_trusted = agent_bill(agent, true).total;
    PARAGRAPH(page, BOLD, 0, "{} sends about {n} token{s} of yours before the first prompt",
              agent->harness->name, bill.total);
    write_part(page, result, "Skills", agent->skills, bill.skills);
    write_terms(page, agent);
    write_losers(page, result, agent);
    write_part(page, result, "Instructions", agent->instructions, bill.instructions);
    FOR_EACH (item, agent->instructions)
        FOR_EACH (loss, item->losses)
            PARAGRAPH(page, YELLOW, 2, "{}: it {}", shown(result->loadout, item->path), loss.what);
    write_part(page, result, "Subagents", agent->subagents, bill.subagents);
    write_part(page, result, "MCP servers", agent->servers, bill.mcp);
    page_end_line(page);
    Strs ignored = {0};
    FOR_EACH (file, list_at(result->document, "ignored_instructions"))
        PUSH(page->out.arena, ignored, value_get_text(file, "path"));
    if (ignored.len)
        PARAGRAPH(page, PLAIN, 0, "Not read by this agent: {}.",
                  strs_sentence(page->out.arena, ignored, rows_shown(result, ignored.len)));
    if (once_trusted != bill.total)
        PARAGRAPH(page, PLAIN, 0, "Once the folder is trusted, it will be about {n}.",
                  once_trusted);
    if (bill.total)
        PARAGRAPH(page, PLAIN, 0,
                  "To pay less, 'loadout audit --unused' lists what you never use, and how to turn "
                  "it off.");
    if (agent->listing.window)
        PARAGRAPH(page, DIM, 0,
                  "This assumes a context window of {n} tokens; set context_window under "
                  "[harness.{}] in loadout.toml.",
                  agent->listing.window, agent->harness->id);
    PARAGRAPH(
        page, DIM, 0,
        "Tokens are estimates, and leave out the agent's own prompt, tools and built-in skills.");
}
