// `context` as text: one agent's bill, part by part, with the dearest lines first.
#include "compat/skillporter/documents.h"
#include "model/rules/listing.h"
#include "render/formats.h"
#include "render/rows.h"
#include "render/view.h"

enum { MOST_NAMED = 50 };

typedef struct {
    const Item *item;
    size_t cost;
} BillLine;

static int dearest_first(const void *a, const void *b)
{
    return ORDER(((const BillLine *)b)->cost, ((const BillLine *)a)->cost);
}

static Str remark_on(Arena *arena, const Item *item)
{
    if (item->instruction.importer)
        return fmt(arena, "imported by {}", item_label(item->instruction.importer));
    if (item->instruction.kind == INSTRUCTION_STYLE)
        return S("output style");
    if (item->kind == ITEM_INSTRUCTION)
        return item->status.reason;
    if (item->kind == ITEM_SERVER) {
        size_t deferred = item_deferred_cost(item, false);
        return deferred ? fmt(arena, "{n} more on demand", deferred) : S("");
    }
    if (item->skill.sending == SENT_WHOLE || item->skill.sending == SENT_NO_TEXT)
        return S("");
    return fmt(arena, "description {}", sending_name(item->skill.sending));
}

static const Column BILL_COLUMNS[] = {{.title = "", .right_aligned = true},
                                      {.title = "", .narrowest = 20},
                                      {.title = "", .is_prose = true}};

// What cannot be counted is left to write_uncounted().
static void write_part(Page *page, const char *title, Items items, size_t total, size_t framing)
{
    Arena *arena = page->out.arena;
    VEC(BillLine) lines = {0};
    FOR_EACH (item, items)
        if (item_is_billed(item, false) && (item_cost(item) || !item_unknown_cost(item)))
            PUSH(arena, lines, (BillLine){.item = item, .cost = item_cost(item)});
    if (!lines.len && !total)
        return;
    SORT(lines, dearest_first);
    Table table = TABLE(BILL_COLUMNS);
    for (size_t i = 0; i < rows_shown(page, lines.len); i++) {
        table_add(page, &table, PLAIN, fmt(arena, "{n}", lines.at[i].cost));
        table_add(page, &table, PLAIN, item_label(lines.at[i].item));
        table_add(page, &table, DIM, remark_on(arena, lines.at[i].item));
    }
    Str heading = fmt(arena, "{} ({n}): {n} token{s}", title, lines.len, total);
    if (framing)
        heading = fmt(arena, "{}, {n} of them the agent's framing", heading, framing);
    rows_write_heading(page, heading);
    table_write(page, &table, 2);
    rows_write_rest(page, lines.len);
}

typedef struct {
    const Plugin *plugin;
    Items billed;
    size_t cost;
} PluginLine;

static int dearest_plugin_first(const void *a, const void *b)
{
    return ORDER(((const PluginLine *)b)->cost, ((const PluginLine *)a)->cost);
}

static void write_plugins(Page *page, const Agent *agent)
{
    Arena *arena = page->out.arena;
    VEC(PluginLine) lines = {0};
    Plugins plugins = agent_plugins(arena, agent);
    FOR_EACH (unit, plugins) {
        PluginLine line = {.plugin = unit.plugin, .cost = items_billed_cost(unit.parts, false)};
        FOR_EACH (item, unit.parts)
            if (item_is_billed(item, false))
                PUSH(arena, line.billed, item);
        if (line.billed.len)
            PUSH(arena, lines, line);
    }
    if (!lines.len)
        return;
    SORT(lines, dearest_plugin_first);
    Table table = TABLE(BILL_COLUMNS);
    for (size_t i = 0; i < rows_shown(page, lines.len); i++) {
        table_add(page, &table, PLAIN, subtotal_text(arena, lines.at[i].billed));
        table_add(page, &table, PLAIN, lines.at[i].plugin->id);
        table_add(page, &table, DIM, count_by_kind(arena, lines.at[i].billed));
    }
    rows_write_heading(page, fmt(arena, "Plugins ({n}): their shares of the above", lines.len));
    table_write(page, &table, 2);
    rows_write_rest(page, lines.len);
}

static void write_uncounted(Page *page, const Agent *agent)
{
    Arena *arena = page->out.arena;
    Uncounteds all = agent_uncounted(arena, agent, false);
    Strs sentences = {0};
    bool has_server = false;
    FOR_EACH (uncounted, all) {
        PUSH(arena, sentences, describe_uncounted(arena, uncounted));
        has_server = has_server || uncounted.item->server;
    }
    rows_write_sentences(page, fmt(arena, "Not counted ({n}): known only by running it", all.len),
                         sentences);
    if (has_server)
        PARAGRAPH(page, DIM, 2, "'loadout scan --mcp-connect{}' asks the servers.",
                  root_option(agent->loadout));
}

// What the bill would hold, had the agent not cut a file or skipped an import.
static void write_lost_text(Page *page, const Agent *agent)
{
    Arena *arena = page->out.arena;
    Strs losses = {0};
    FOR_EACH (item, agent->instructions)
        FOR_EACH (loss, item->instruction.losses)
            PUSH(arena, losses,
                 fmt(arena, "{}: it {}", shown(agent->loadout, item->path), loss.what));
    FOR_EACH (fault, agent->faults)
        if (fault->kind == FAULT_IMPORT)
            PUSH(arena, losses, describe_fault(arena, fault));
    for (size_t i = 0; i < rows_shown(page, losses.len); i++)
        page_paragraph(page, YELLOW, 2, losses.at[i]);
    rows_write_rest(page, losses.len);
}

static void write_later_files(Page *page, const Agent *agent)
{
    Strs paths = {0};
    FOR_EACH (item, agent->instructions)
        if (item_is_active(item) && item->instruction.loads != LOADS_AT_START)
            PUSH(page->out.arena, paths, item_label(item));
    if (paths.len)
        PARAGRAPH(page, PLAIN, 0, "Sent only once they apply: {}.",
                  strs_sentence(page->out.arena, paths, rows_shown(page, paths.len)));
}

static void write_cuts(Page *page, const Agent *agent)
{
    static const char *const fates[] = {[SENT_CAPPED] = "Cut to the limit on one description",
                                        [SENT_CUT] = "Cut to fit the budget",
                                        [SENT_NAME_ONLY] =
                                            "Listed without a description, to fit the budget",
                                        [SENT_NOTHING] = "Left out, to fit the budget"};
    for (Sending fate = 0; fate < COUNT_OF(fates); fate++) {
        Strs names = {0};
        FOR_EACH (item, agent->skills)
            if (fates[fate] && item->skill.sending == fate && item_is_billed(item, true))
                PUSH(page->out.arena, names, item->name);
        if (names.len)
            PARAGRAPH(
                page, YELLOW, 2, "{} ({n}): {}", fates[fate], names.len,
                strs_sentence(page->out.arena, names, page->is_verbose ? names.len : MOST_NAMED));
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
    if (!agent->harness->listing->entry && agent->skills.len)
        PARAGRAPH(page, DIM, 2,
                  "How {} lists skills is not known, so each name and description counts in full.",
                  agent->harness->name);
}

static void write_closing_remarks(Page *page, const ContextResult *context)
{
    const Agent *agent = context->agent;
    if (context->bill.fixed)
        page_paragraph(page, PLAIN, 0, describe_fixed_part(page->out.arena, agent, context->bill));
    write_later_files(page, agent);
    Strs ignored = {0};
    FOR_EACH (document, context->ignored)
        PUSH(page->out.arena, ignored, document->path);
    if (ignored.len)
        PARAGRAPH(page, PLAIN, 0, "Not read by this agent: {}.",
                  strs_sentence(page->out.arena, ignored, rows_shown(page, ignored.len)));
    if (context->bill_once_trusted.total != context->bill.total)
        PARAGRAPH(page, PLAIN, 0, "Once the folder is trusted, it will be about {n}.",
                  context->bill_once_trusted.total);
    if (context->bill.total && !context->with.len)
        PARAGRAPH(
            page, PLAIN, 0,
            "To pay less, 'loadout audit --unused{}' lists what you never use, and how to turn "
            "it off.",
            root_option(agent->loadout));
    if (agent->listing.window)
        PARAGRAPH(page, DIM, 0,
                  "This assumes a context window of {n} tokens; set context_window under "
                  "[harness.{}] in loadout.toml.",
                  agent->listing.window, agent->harness->id);
    if (context->bill.fixed)
        PARAGRAPH(page, DIM, 0, "Tokens are estimates.");
    else
        PARAGRAPH(page, DIM, 0,
                  "Tokens are estimates, and leave out the agent's own prompt, tools and built-in "
                  "skills.");
}

static void context_text(Page *page, const Result *result)
{
    const ContextResult *context = result->context;
    const Agent *agent = context->agent;
    Bill bill = context->bill;
    page_start_fault(page, 0, agent);
    PARAGRAPH(page, BOLD, 0, "{} sends about {n} token{s} of yours before the first prompt",
              agent->harness->name, bill.total);
    Strs added = {0};
    FOR_EACH (path, context->with)
        PUSH(page->out.arena, added, fmt(page->out.arena, "{Q}", path));
    if (added.len)
        PARAGRAPH(page, PLAIN, 0, "That is {} with {} installed.",
                  signed_change(page->out.arena,
                                (Delta){.before = context->tokens_without, .after = bill.total}),
                  strs_sentence(page->out.arena, added, MOST_NAMED));
    write_part(page, "Skills", agent->skills, bill.skills, bill.framing.skills);
    write_terms(page, agent);
    write_cuts(page, agent);
    write_part(page, "Instructions", agent->instructions, bill.instructions,
               bill.framing.instructions);
    write_lost_text(page, agent);
    write_part(page, "Subagents", agent->subagents, bill.subagents, bill.framing.subagents);
    write_part(page, "MCP servers", agent->servers, bill.mcp, 0);
    write_plugins(page, agent);
    write_uncounted(page, agent);
    page_end_line(page);
    write_closing_remarks(page, context);
}

const View CONTEXT_VIEW = {.write = context_text, .json = skillporter_context};
