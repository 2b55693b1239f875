// The text report of `scan` and `lint`: a header, the findings, and what they add up to.
#include "compat/finding_json.h"
#include "render/formats.h"
#include "render/table.h"

#define RECAP "To accept findings as they are: "

static void write_changes(Page *page, const Report *report)
{
    static const Column change_columns[] = {{.title = ""},
                                            {.title = ""},
                                            {.title = "", .narrowest = 16},
                                            {.title = ""},
                                            {.title = "", .is_prose = true}};
    static const Column bill_columns[] = {{.title = "tokens at start"},
                                          {.title = "before", .right_aligned = true},
                                          {.title = "after", .right_aligned = true},
                                          {.title = "change", .right_aligned = true}};
    static const Ink inks[] = {
        [CHANGE_ADDED] = GREEN, [CHANGE_REMOVED] = RED, [CHANGE_EDITED] = YELLOW};
    Arena *arena = page->out.arena;
    const Comparison *base = &report->base;
    PARAGRAPH(page, BOLD, 0, "{} since {} ({})", base->changes.len ? "CHANGES" : "No changes",
              base->name, str_take(base->commit, 7));
    Table changes = TABLE(change_columns);
    FOR_EACH (change, base->changes) {
        table_add(page, &changes, inks[change.kind], str(change_verb(change.kind)));
        table_add(page, &changes, PLAIN, str(change_noun(&change)));
        table_add(page, &changes, PLAIN, change.name);
        table_add(page, &changes, CYAN, display_path(report->loadout, change.path));
        table_add(page, &changes, PLAIN, describe_change(arena, &change));
    }
    Table bills = TABLE(bill_columns);
    FOR_EACH (bill, base->bills) {
        table_add(page, &bills, PLAIN, str(bill.harness->id));
        table_add(page, &bills, PLAIN, fmt(arena, "{n}", bill.tokens.before));
        table_add(page, &bills, PLAIN, fmt(arena, "{n}", bill.tokens.after));
        table_add(page, &bills, bill.tokens.after > bill.tokens.before ? YELLOW : GREEN,
                  signed_change(arena, bill.tokens));
    }
    if (changes.cells.len)
        table_write(page, &changes, 2);
    page_end_line(page);
    if (bills.cells.len) {
        table_write(page, &bills, 2);
        page_end_line(page);
    }
}

static void write_summary(Page *page, const Report *report)
{
    Arena *arena = page->out.arena;
    Findings active = report->active;
    Strs details = tally_details(arena, report);
    page_write(page, active.len ? severity_ink(active.at[0]->severity) : BOLD,
               render_tally(arena, report));
    if (details.len)
        page_prose(page, PLAIN, 0, fmt(arena, " ({})", strs_join(arena, details, ", ")));
    PARAGRAPH(page, DIM, 0, report->loadout->is_authored ? "" : " · token counts are approximate");
    Strs bills = report->base.name.len ? (Strs){0} : describe_bills(arena, report->loadout);
    FOR_EACH (bill, bills)
        page_paragraph(page, PLAIN, 0, bill);
    Str unasked = describe_unasked_servers(arena, report->loadout);
    if (unasked.len)
        page_paragraph(page, DIM, 0, unasked);
    Strs caveats = render_caveats(arena, report);
    FOR_EACH (caveat, caveats)
        page_paragraph(page, DIM, 0, caveat);
}

static void write_recap_line(Page *page, Findings entry)
{
    Arena *arena = page->out.arena;
    const Finding *first = entry.at[0];
    Strs names = {0};
    FOR_EACH (finding, entry)
        FOR_EACH (name, finding->names)
            PUSH(arena, names, name);
    page_indent(page, 2);
    page_write(page, BOLD, entry.len == 1 ? first->id : fmt(arena, "{n}×", entry.len));
    page_indent(page, 6);
    page_write(page, GREEN, first->is_new ? S(" new ") : S(" "));
    WRITE(page, severity_ink(first->severity), "{} ", first->check->id);
    page_write(
        page, DIM,
        excerpt(arena, strs_sentence(arena, strs_unique(arena, names), 3), page_room(page, 200)));
    page_end_line(page);
}

// Each finding of a lint is acked through the path that it was found under.
static void write_lint_recap(Page *page, const Report *report, Findings active)
{
    enum { MOST_EXAMPLES = 5 };
    Map paths = {0};
    FOR_EACH (finding, active) {
        if (!map_add(page->out.arena, &paths, finding->target->named_path) ||
            paths.items.len > MOST_EXAMPLES)
            continue;
        page_indent(page, strlen(RECAP));
        page_line(page, CYAN, ack_command(page->out.arena, report, finding));
    }
}

static void write_recap(Page *page, const Report *report)
{
    Findings active = report->active;
    while (active.len && LAST(active)->severity == SEVERITY_NOTE)
        active.len--;
    if (!active.len)
        return;
    page_end_line(page);
    page_write(page, PLAIN, S(RECAP));
    if (report->loadout->is_authored) {
        write_lint_recap(page, report, active);
        return;
    }
    Entries entries = fold_findings(page->out.arena, active);
    const Finding *last = LAST(entries).at[0];
    page_write(page, CYAN, ack_command(page->out.arena, report, active.at[0]));
    if (entries.len > 1 && !last->check->needs_connection)
        WRITE(page, CYAN, " {}", last->id);
    page_end_line(page);
    FOR_EACH (entry, entries)
        write_recap_line(page, entry);
}

static void write_fixable(Page *page, const Report *report)
{
    size_t count = count_fixable(report->loadout, report->active);
    if (!count)
        return;
    page_end_line(page);
    WRITE(page, PLAIN, "To mend the {n} fixable finding{s}: ", count);
    LINE(page, CYAN, "loadout fix{}", scope_options(report->loadout, NULL));
}

static void write_report(Page *page, const Result *result)
{
    const Report *report = result->report;
    FindingWriter writer = {.page = page, .loadout = report->loadout};
    page_write(page, BOLD, report->loadout->is_authored ? S("loadout lint") : S("loadout scan"));
    PARAGRAPH(page, PLAIN, 0, " — {}", describe_subject(page->out.arena, report));
    Str stopped = describe_stopped_agents(page->out.arena, report->loadout);
    if (stopped.len)
        page_paragraph(page, RED, 0, stopped);
    page_end_line(page);
    if (report->base.name.len)
        write_changes(page, report);
    write_sections(&writer, report->active);
    if (!report->active.len)
        PARAGRAPH(page, GREEN, 0, report->base.name.len ? "No new findings." : "No findings.");
    page_end_line(page);
    write_summary(page, report);
    write_legend(&writer);
    write_recap(page, report);
    write_fixable(page, report);
    if (report->tables) {
        page_end_line(page);
        page->is_verbose = true;
        write_agent_tables(page, report->tables);
    }
}

const Value *report_json(Arena *arena, const Result *result)
{
    return findings_value(arena, result->report->loadout, result->report->active);
}

const View REPORT_VIEW = {.write = write_report, .json = report_json};
