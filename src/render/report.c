// The scan report: a header, the findings, and what they add up to.
#include "render/findings.h"

static void add_count(Arena *arena, Strs *parts, size_t count, const char *format)
{
    if (count)
        PUSH(arena, *parts, fmt(arena, format, count));
}

static void write_header(Page *page, const Loadout *loadout)
{
    Arena *arena = page->out.arena;
    size_t empty = 0;
    size_t servers = 0;
    FOR_EACH (agent, loadout->agents) {
        empty += agent_is_empty(agent);
        FOR_EACH (server, agent->servers)
            servers += item_is_installed(server);
    }
    size_t busy = loadout->agents.len - empty;
    Strs parts = {0};
    PUSH(arena, parts,
         fmt(arena, empty ? "{} harness{} ({} more empty)" : "{} harness{}", busy,
             busy == 1 ? "" : "es", empty));
    PUSH(arena, parts, fmt(arena, "{n} skill{s}", loadout->skills.len));
    add_count(arena, &parts, servers, "{n} MCP server{s}");
    page_write(page, BOLD, S("loadout scan"));
    PARAGRAPH(page, PLAIN, 0, " — {}", strs_join(arena, parts, ", "));
    page_end_line(page);
}

static void write_summary(Page *page, const Report *report)
{
    Arena *arena = page->out.arena;
    size_t counts[SEVERITY_ERROR + 1] = {0};
    size_t unseen = 0;
    FOR_EACH (finding, report->active) {
        counts[finding->severity]++;
        unseen += finding->is_new;
    }
    WRITE(page, counts[SEVERITY_ERROR] ? RED : BOLD, "{n} error{s}", counts[SEVERITY_ERROR]);
    page_write(page, PLAIN, S(", "));
    WRITE(page, counts[SEVERITY_WARNING] ? YELLOW : BOLD, "{n} warning{s}",
          counts[SEVERITY_WARNING]);
    if (counts[SEVERITY_NOTE])
        WRITE(page, PLAIN, ", {n} note{s}", counts[SEVERITY_NOTE]);
    Strs details = {0};
    add_count(arena, &details, unseen, "{n} new");
    add_count(arena, &details, report->acked.len, "{n} acknowledged");
    add_count(arena, &details, report->switched_off, "{n} hidden by [checks]");
    add_count(arena, &details, report->ignored, "{n} hidden by [scan] ignore");
    if (details.len)
        page_prose(page, PLAIN, 0, fmt(arena, " ({})", strs_join(arena, details, ", ")));
    PARAGRAPH(page, DIM, 0, " · token counts are approximate");
}

static void write_bill(Page *page, const Loadout *loadout)
{
    Arena *arena = page->out.arena;
    const Agent *largest = NULL;
    FOR_EACH (agent, loadout->agents)
        largest = !largest || agent_bill(agent).total > agent_bill(largest).total ? agent : largest;
    if (!largest)
        return;
    Bill bill = agent_bill(largest);
    Strs parts = {0};
    add_count(arena, &parts, bill.skills, "{n} skill catalog");
    add_count(arena, &parts, bill.instructions, "{n} instructions");
    add_count(arena, &parts, bill.subagents, "{n} subagents");
    add_count(arena, &parts, bill.mcp, "{n} MCP tool definitions");
    PARAGRAPH(page, PLAIN, 0,
              parts.len ? "largest context bill: {}, about {n} token{s} ({})"
                        : "largest context bill: {}, {n} tokens",
              largest->harness->id, bill.total, strs_join(arena, parts, " + "));
}

// A text file that was not read is a finding. A binary one is only named here.
static void write_skipped_files(Page *page, const Result *result)
{
    enum { MOST_NAMED = 3 };
    Arena *arena = page->out.arena;
    Strs files = {0};
    Strs holders = {0};
    FOR_EACH (skill, result->loadout->skills)
        FOR_EACH (file, skill->bundle) {
            if (file->content < CONTENT_DATA)
                continue;
            PUSH(arena, files, shown(result->loadout, file->path));
            PUSH(arena, holders, skill->name);
        }
    files = strs_unique(arena, files);
    bool cut = files.len > MOST_NAMED && !result->with_tables;
    if (files.len)
        PARAGRAPH(page, DIM, 0, "{n} binary file{s} in {n} skill{s} not scanned: {}{}", files.len,
                  strs_unique(arena, holders).len,
                  strs_sentence(arena, files, cut ? MOST_NAMED : SIZE_MAX),
                  cut ? " (--detailed names them all)" : "");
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
    size_t room = page->look.wraps ? page->look.width - MIN(page->column, page->look.width) : 200;
    page_write(
        page, DIM,
        shortened(arena, escaped(arena, strs_sentence(arena, strs_unique(arena, names), 3)), room));
    page_end_line(page);
}

static void write_recap(Page *page, Findings active)
{
    while (active.len && LAST(active)->severity == SEVERITY_NOTE)
        active.len--;
    if (!active.len)
        return;
    page_end_line(page);
    Entries entries = fold_findings(page->out.arena, active);
    page_write(page, PLAIN, S("To accept findings as they are: "));
    WRITE(page, CYAN, entries.len > 1 ? "loadout ack {} {}" : "loadout ack {}", active.at[0]->id,
          LAST(entries).at[0]->id);
    page_end_line(page);
    FOR_EACH (entry, entries)
        write_recap_line(page, entry);
}

void write_scan(Page *page, const Result *result)
{
    FindingWriter writer = {.page = page, .loadout = result->loadout};
    write_header(page, result->loadout);
    write_sections(&writer, result->report.active);
    if (!result->report.active.len)
        PARAGRAPH(page, GREEN, 0, "No findings.");
    page_end_line(page);
    write_summary(page, &result->report);
    write_bill(page, result->loadout);
    write_skipped_files(page, result);
    write_legend(&writer);
    write_recap(page, result->report.active);
    if (result->with_tables) {
        page_end_line(page);
        write_agent_tables(page, result);
    }
}
