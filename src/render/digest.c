// Fits a report to the screen. Findings of one kind are one entry, and entries are ranked by their
// concern. If all of them fit, each has its evidence and its own fixes. If not, each starts as one
// line, and from the top down they gain examples for as long as there is room.
#include "render/digest.h"

#include "base/map.h"
#include "ops/concern.h"
#include "render/formats.h"

enum { MOST_EXAMPLES = 3, EXAMPLE_INDENT = 4, TEXT_INDENT = 6, EXAMPLE_ROWS = 2, MESSAGE_ROWS = 3 };

typedef enum { ONE_LINE, ONE_EXAMPLE, FEW_EXAMPLES, WITH_EVIDENCE } Detail;

// Under --base the notes are what a change brings, so its reviewer sees them.
Findings listed_findings(const Report *report)
{
    Findings listed = report->active;
    while (!report->base.name.len && listed.len && LAST(listed)->severity == SEVERITY_NOTE)
        listed.len--;
    return listed;
}

static Consequence worst_loss(Findings entry)
{
    Consequence worst = LOSES_UNSTATED;
    FOR_EACH (finding, entry)
        worst = MAX(worst, finding->loses);
    return worst;
}

static int by_importance(const void *left, const void *right)
{
    Findings a = *(const Findings *)left;
    Findings b = *(const Findings *)right;
    if (finding_concern(a.at[0]) != finding_concern(b.at[0]))
        return ORDER(finding_concern(a.at[0]), finding_concern(b.at[0]));
    if (a.at[0]->severity != b.at[0]->severity)
        return ORDER(b.at[0]->severity, a.at[0]->severity);
    if (worst_loss(a) != worst_loss(b))
        return ORDER(worst_loss(b), worst_loss(a));
    return ORDER(a.at[0]->family, b.at[0]->family);
}

static Severity worst_of_concern(Entries entries, Concern concern)
{
    FOR_EACH (entry, entries)
        if (finding_concern(entry.at[0]) == concern)
            return entry.at[0]->severity;
    return SEVERITY_OFF;
}

// A leaked credential comes before a skill that does not load.
static Entries lead_with_security(Arena *arena, Entries entries)
{
    Entries ordered = {0};
    FOR_EACH (entry, entries)
        if (finding_concern(entry.at[0]) == CONCERN_SECURITY)
            PUSH(arena, ordered, entry);
    FOR_EACH (entry, entries)
        if (finding_concern(entry.at[0]) != CONCERN_SECURITY)
            PUSH(arena, ordered, entry);
    return ordered;
}

Entries digest_entries(Arena *arena, Findings findings)
{
    Map kinds = {0};
    FOR_EACH (finding, findings) {
        Str kind = fmt(arena, "{} {} {}", finding->check->id, (size_t)finding->severity,
                       finding_stands_alone(finding) ? finding_index + 1 : 0);
        GROUP(arena, &kinds, kind, Findings, finding);
    }
    Entries entries = {0};
    FOR_EACH (kind, kinds.items)
        PUSH(arena, entries, *(const Findings *)kind.value);
    SORT(entries, by_importance);
    if (worst_of_concern(entries, CONCERN_SECURITY) > worst_of_concern(entries, CONCERN_BROKEN))
        return lead_with_security(arena, entries);
    return entries;
}

// Wrapped, and cut where it would run past that many rows.
static void write_within(Page *page, size_t rows, Str text)
{
    Arena *arena = page->out.arena;
    size_t room = page_room(page, 0) + (rows - 1) * (page->look.width - TEXT_INDENT);
    Str safe = excerpt(arena, text, room);
    // Wrapping leaves the ends of rows empty, so the exact cut is found by trying.
    for (; room > 1; safe = shortened(arena, safe, --room)) {
        Page trial = page_new(arena, page->look);
        page_indent(&trial, page->column);
        page_paragraph(&trial, PLAIN, TEXT_INDENT, safe);
        if (trial.rows <= rows)
            break;
    }
    page_paragraph(page, PLAIN, TEXT_INDENT, safe);
}

static void write_entry_heading(const FindingWriter *w, Findings entry)
{
    Finding together = *entry.at[0];
    FOR_EACH (finding, entry)
        together.is_new |= finding->is_new;
    Str label = together.id;
    if (entry.len > 1)
        label = fmt(w->page->out.arena, "{n}×", entry.len);
    write_finding_heading(w, &together, label);
}

static void write_one_line(const FindingWriter *w, Findings entry)
{
    write_entry_heading(w, entry);
    write_within(w->page, 1,
                 entry.len > 1 ? str(entry.at[0]->check->summary) : entry.at[0]->message);
}

static void write_place(const FindingWriter *w, const Finding *finding)
{
    Evidences places = finding_places(w->page->out.arena, finding);
    if (!places.len || !places.at[0].line ||
        str_find(finding->message, display_path(w->loadout, places.at[0].file)) != NOT_FOUND)
        return;
    page_indent(w->page, TEXT_INDENT);
    page_line(w->page, CYAN, evidence_place(w->loadout, places.at[0]));
}

static void write_first_fix(const FindingWriter *w, const Finding *finding)
{
    if (finding->fixes.len)
        page_fix(w->page, TEXT_INDENT, finding->fixes.at[0]);
}

static void write_short_finding(const FindingWriter *w, const Finding *finding)
{
    write_finding_heading(w, finding, finding->id);
    write_within(w->page, MESSAGE_ROWS, finding->message);
    write_place(w, finding);
    write_first_fix(w, finding);
}

static void write_example(FindingWriter *w, const Finding *finding, Detail detail)
{
    page_indent(w->page, EXAMPLE_INDENT);
    WRITE(w->page, DIM, "[{}] ", finding->id);
    if (finding->is_new && w->marks_new)
        page_write(w->page, GREEN, S("new "));
    if (detail == WITH_EVIDENCE) {
        write_finding_body(w, finding);
        return;
    }
    write_within(w->page, EXAMPLE_ROWS, finding->message);
    write_place(w, finding);
}

static void write_group(FindingWriter *w, Findings entry, Detail detail)
{
    Page *page = w->page;
    const Check *check = entry.at[0]->check;
    size_t examples = MIN(entry.len, detail == ONE_EXAMPLE ? 1 : MOST_EXAMPLES);
    write_entry_heading(w, entry);
    page_paragraph(page, PLAIN, TEXT_INDENT, str(check->summary));
    for (size_t i = 0; i < examples; i++)
        write_example(w, entry.at[i], detail);
    if (examples < entry.len) {
        page_indent(page, EXAMPLE_INDENT);
        LINE(page, DIM, "and {n} more: {}", entry.len - examples,
             show_command(w->loadout, entry.at[examples], str(check->id)));
    }
    if (detail < WITH_EVIDENCE)
        page_fix(page, EXAMPLE_INDENT, fix_advice(str(check->cure)));
}

// All but a single line is followed by an empty row.
static void write_entry(FindingWriter *w, Findings entry, Detail detail)
{
    if (finding_stands_alone(entry.at[0]) || (entry.len == 1 && detail == WITH_EVIDENCE)) {
        write_finding(w, entry.at[0]);
    } else if (detail == ONE_LINE) {
        write_one_line(w, entry);
        return;
    } else if (entry.len == 1) {
        write_short_finding(w, entry.at[0]);
    } else {
        write_group(w, entry, detail);
    }
    page_end_line(w->page);
}

static size_t entry_rows(const FindingWriter *w, Findings entry, Detail detail)
{
    Page trial = page_new(w->page->out.arena, screen_look(w->page->look));
    FindingWriter writer = *w;
    writer.page = &trial;
    write_entry(&writer, entry, detail);
    return trial.rows;
}

static bool starts_section(Entries entries, size_t index)
{
    return !index ||
           finding_concern(entries.at[index].at[0]) != finding_concern(entries.at[index - 1].at[0]);
}

static bool fits_with_evidence(const FindingWriter *w, Entries entries, size_t rows)
{
    size_t used = 0;
    for (size_t i = 0; i < entries.len && used <= rows; i++)
        used += starts_section(entries, i) + entry_rows(w, entries.at[i], WITH_EVIDENCE);
    return used <= rows;
}

typedef struct {
    const FindingWriter *writer;
    Entries entries;
    Detail *details;
    size_t rows, used;
} Layout;

// Gives that detail to each entry of these concerns that has the one before it, if it fits.
static void add_detail(Layout *layout, Detail detail, Concern last)
{
    FOR_EACH (entry, layout->entries) {
        if (layout->used >= layout->rows || layout->details[entry_index] != detail - 1 ||
            finding_concern(entry.at[0]) > last)
            continue;
        size_t used = layout->used + entry_rows(layout->writer, entry, detail) -
                      entry_rows(layout->writer, entry, detail - 1);
        if (used > layout->rows)
            continue;
        layout->used = used;
        layout->details[entry_index] = detail;
    }
}

static Detail *share_rows(const FindingWriter *w, Entries entries, size_t rows)
{
    Layout layout = {.writer = w,
                     .entries = entries,
                     .details = NEW_ARRAY(w->page->out.arena, Detail, entries.len),
                     .rows = rows};
    FOR_EACH (entry, entries) {
        // An error has its example whether or not there is room.
        Detail least = entry.at[0]->severity == SEVERITY_ERROR ? ONE_EXAMPLE : ONE_LINE;
        layout.details[entry_index] = least;
        layout.used += entry_rows(w, entry, least);
        if (starts_section(entries, entry_index))
            layout.used += 2;
    }
    add_detail(&layout, ONE_EXAMPLE, CONCERN_COST);
    add_detail(&layout, FEW_EXAMPLES, CONCERN_SECURITY);
    add_detail(&layout, ONE_EXAMPLE, CONCERN_STYLE);
    add_detail(&layout, FEW_EXAMPLES, CONCERN_STYLE);
    add_detail(&layout, WITH_EVIDENCE, CONCERN_STYLE);
    return layout.details;
}

static void end_section(Page *page)
{
    if (!str_ends(buf_str(&page->out), "\n\n"))
        page_end_line(page);
}

Findings write_digest(FindingWriter *w, Entries entries, size_t rows)
{
    Page *page = w->page;
    Detail *details = NULL;
    Findings first_shortened = {0};
    if (!fits_with_evidence(w, entries, rows)) {
        details = share_rows(w, entries, rows);
        page->look = screen_look(page->look);
    }
    FOR_EACH (entry, entries) {
        if (starts_section(entries, entry_index)) {
            end_section(page);
            page_line(page, BOLD, str(concern_title(finding_concern(entry.at[0]))));
        }
        Detail detail = details ? details[entry_index] : WITH_EVIDENCE;
        write_entry(w, entry, detail);
        if (detail < WITH_EVIDENCE && !first_shortened.len)
            first_shortened = entry;
    }
    end_section(page);
    return first_shortened;
}
