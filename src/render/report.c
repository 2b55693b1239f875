// The text report of `scan` and `lint`: a header, the findings, what they add up to, and what to
// type next. The findings get the rows of a screen that the other parts leave.
#include "compat/finding_json.h"
#include "render/bills.h"
#include "render/digest.h"
#include "render/formats.h"
#include "render/next_steps.h"
#include "render/table.h"

enum { SCREEN_ROWS = 70 };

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

static void write_tally(Page *page, const Report *report, bool is_cut)
{
    Arena *arena = page->out.arena;
    Findings active = report->active;
    Strs details = tally_details(arena, report);
    if (active.len)
        page_write(page, severity_ink(active.at[0]->severity), render_tally(arena, report));
    else
        page_write(page, GREEN, report->base.name.len ? S("No new findings.") : S("No findings."));
    if (details.len)
        page_prose(page, PLAIN, 0, fmt(arena, " ({})", strs_join(arena, details, ", ")));
    if (is_cut)
        page_prose(page, DIM, 0, S("; --all shows each in full"));
    page_end_line(page);
}

static void write_caveats(Page *page, const Report *report)
{
    Arena *arena = page->out.arena;
    Str unasked = describe_unasked_servers(arena, report->loadout);
    if (unasked.len)
        page_paragraph(page, DIM, 0, unasked);
    Strs caveats = render_caveats(arena, report);
    FOR_EACH (caveat, caveats)
        page_paragraph(page, DIM, 0, caveat);
}

static void write_ending(Page *page, const Report *report, Entries entries, Findings cut_short)
{
    bool hides_notes = !report->is_whole && listed_findings(report).len < report->active.len;
    write_tally(page, report, cut_short.len || hides_notes);
    write_caveats(page, report);
    if (!report->base.name.len)
        write_bills(page, report->loadout);
    write_next_steps(page, report, entries, cut_short);
}

// One is kept for the legend.
static size_t rows_for_findings(const Page *page, const Report *report, Entries entries)
{
    if (report->is_for_log)
        return SIZE_MAX;
    Page ending = page_new(page->out.arena, screen_look(page->look));
    write_ending(&ending, report, entries, entries.len ? entries.at[0] : (Findings){0});
    return SCREEN_ROWS - MIN(page->rows + ending.rows + 1, SCREEN_ROWS / 2);
}

static void write_header(Page *page, const Report *report)
{
    page_write(page, BOLD, report->loadout->is_authored ? S("loadout lint") : S("loadout scan"));
    PARAGRAPH(page, PLAIN, 0, " — {}", describe_subject(page->out.arena, report));
    Str stopped = describe_stopped_agents(page->out.arena, report->loadout);
    if (stopped.len)
        page_paragraph(page, RED, 0, stopped);
    page_end_line(page);
    if (report->base.name.len)
        write_changes(page, report);
}

static bool all_are_new(Findings findings)
{
    FOR_EACH (finding, findings)
        if (!finding->is_new)
            return false;
    return true;
}

static void write_report(Page *page, const Result *result)
{
    const Report *report = result->report;
    FindingWriter writer = {.page = page,
                            .loadout = report->loadout,
                            .in_full = report->is_whole,
                            .names_severity = !report->is_whole,
                            .marks_new = !all_are_new(report->active)};
    Entries entries = digest_entries(page->out.arena, listed_findings(report));
    Findings cut_short = {0};
    write_header(page, report);
    if (report->is_whole && report->active.len) {
        write_sections(&writer, report->active);
        page_end_line(page);
    } else {
        cut_short = write_digest(&writer, entries, rows_for_findings(page, report, entries));
    }
    write_legend(&writer);
    write_ending(page, report, entries, cut_short);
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
