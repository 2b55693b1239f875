// Findings as text: a section for each severity, with many of one check folded into one entry.
#include "render/findings.h"

#include "base/map.h"
#include "base/utf8.h"
#include "render/formats.h"

enum {
    DETAIL = 6,
    EVIDENCE = 8,
    MOST_LINES = 3,
    QUOTE_WIDTH = 100,
    NARROWEST_QUOTE = 24,
    LONGEST_MESSAGE = 600
};

Str evidence_place(const Loadout *loadout, Evidence evidence)
{
    Str path = display_path(loadout, evidence.file);
    return evidence.line ? fmt(loadout->context->arena, "{}:{}", path, evidence.line) : path;
}

Str evidence_line(const Loadout *loadout, Evidence evidence)
{
    if (evidence.is_bare)
        return evidence.text;
    if (!evidence.text.len)
        return evidence_place(loadout, evidence);
    return fmt(loadout->context->arena, "{}: {}", evidence_place(loadout, evidence), evidence.text);
}

static Str fold_key(Arena *arena, const Finding *finding)
{
    return fmt(arena, "{} {}", (size_t)finding->severity, finding->check->id);
}

Entries fold_findings(Arena *arena, Findings findings)
{
    Map by_check = {0};
    FOR_EACH (finding, findings)
        GROUP(arena, &by_check, fold_key(arena, finding), Findings, finding);
    Entries entries = {0};
    for (size_t i = 0; i < findings.len; i++) {
        const Findings *alike = map_get(&by_check, fold_key(arena, findings.at[i]));
        if (alike->len < FOLD_FROM ||
            (findings.at[i]->approval.path.len && findings.at[i]->severity > SEVERITY_NOTE))
            PUSH(arena, entries, (Findings){.at = findings.at + i, .len = 1});
        else if (alike->at[0] == findings.at[i])
            PUSH(arena, entries, *alike);
    }
    return entries;
}

static void write_agents(FindingWriter *w, const Finding *finding)
{
    Arena *arena = w->page->out.arena;
    Fact fact = finding->check->rests_on ? finding->check->rests_on : FACT_PATHS;
    Agents agents = agents_by_id(w->loadout);
    Strs ids = {0};
    Strs doubtful = {0};
    FOR_EACH (agent, agents) {
        if (!agent_set_has(finding->agents, agent))
            continue;
        bool verified = agent->harness->verified & fact;
        PUSH(arena, ids, fmt(arena, "{}{}", agent->harness->id, verified ? "" : "?"));
        if (!verified)
            PUSH(arena, doubtful, LAST(ids));
    }
    if (!ids.len)
        return;
    w->showed_doubt |= doubtful.len > 0;
    Str text = strs_join(arena, ids, ", ");
    if (ids.len > 1 && ids.len == agents.len) {
        text = fmt(arena, "all {} harnesses", ids.len);
        if (doubtful.len)
            text = fmt(arena, "{} ({})", text, strs_join(arena, doubtful, ", "));
    }
    PARAGRAPH(w->page, DIM, DETAIL, "harnesses: {}{}", text,
              finding_is_system(finding) ? " [system skill]" : "");
}

static Ink diff_ink(Str line)
{
    if (str_starts(line, "+ "))
        return GREEN;
    if (str_starts(line, "- "))
        return RED;
    return PLAIN;
}

static void write_bare_evidence(Page *page, Evidence evidence, bool whole)
{
    Arena *arena = page->out.arena;
    Str text = evidence.text;
    if (!whole)
        text = excerpt(arena, text, MIN(page_room(page, QUOTE_WIDTH), QUOTE_WIDTH));
    page_prose(page, diff_ink(evidence.text), EVIDENCE + 2, text);
}

static void write_quotation(Page *page, Evidence evidence, bool whole)
{
    Arena *arena = page->out.arena;
    page_write(page, PLAIN, S(": "));
    if (whole) {
        page_write(page, DIM, evidence.text);
        return;
    }
    Str text = evidence.text;
    if (evidence.focus)
        text = fmt(arena, "…{}", str_skip(text, evidence.focus));
    text = escaped(arena, text);
    size_t room = page_room(page, QUOTE_WIDTH);
    if (utf8_width(text) > room && room < NARROWEST_QUOTE) {
        page_end_line(page);
        page_indent(page, EVIDENCE + 2);
    }
    page_write(page, DIM, shortened(arena, text, MIN(page_room(page, QUOTE_WIDTH), QUOTE_WIDTH)));
}

static void write_evidence(const FindingWriter *w, Evidence evidence, bool whole)
{
    Page *page = w->page;
    page_indent(page, EVIDENCE);
    if (evidence.is_bare) {
        write_bare_evidence(page, evidence, whole);
    } else {
        page_write(page, CYAN, evidence_place(w->loadout, evidence));
        if (evidence.text.len)
            write_quotation(page, evidence, whole);
    }
    page_end_line(page);
}

// A bare path that the message has already given says nothing more.
static bool repeats_message(const FindingWriter *w, const Finding *finding)
{
    Evidence only = finding->evidence.len == 1 ? finding->evidence.at[0] : (Evidence){0};
    return only.file.len && !only.text.len && !only.line &&
           str_find(finding->message, display_path(w->loadout, only.file)) != NOT_FOUND;
}

static size_t lines_shown(const FindingWriter *w, size_t count)
{
    return w->in_full || count <= MOST_LINES + 1 ? count : MOST_LINES;
}

static void write_rest(const FindingWriter *w, const Finding *finding, size_t indent, size_t count,
                       Str ref)
{
    if (count)
        PARAGRAPH(w->page, DIM, indent, "and {n} more: loadout show{} {}", count,
                  scope_options(w->loadout, finding->target), ref);
}

size_t count_fixable(const Loadout *loadout, Findings findings)
{
    size_t count = 0;
    FOR_EACH (finding, findings)
        count += finding_is_fixable(finding);
    return loadout->is_authored || loadout->is_catalog ? 0 : count;
}

static void write_fix_mark(const FindingWriter *w, Findings findings)
{
    size_t count = count_fixable(w->loadout, findings);
    if (count && findings.len > 1)
        PARAGRAPH(w->page, GREEN, DETAIL, "fixable: {n} of {n}", count, findings.len);
    else if (count)
        PARAGRAPH(w->page, GREEN, DETAIL, "fixable: yes");
    else if (findings.len == 1 && findings.at[0]->choices.len && !w->loadout->is_authored &&
             offered_fixes(w->page->out.arena, findings.at[0]).len)
        PARAGRAPH(w->page, DIM, DETAIL, "choose with: loadout fix{} {}",
                  scope_options(w->loadout, NULL), findings.at[0]->id);
}

static void write_heading(Page *page, const Finding *finding, Str label, bool is_new)
{
    page_indent(page, 2);
    WRITE(page, DIM, "[{}] ", label);
    if (is_new)
        page_write(page, GREEN, S("new "));
    page_write(page, severity_ink(finding->severity), str(finding->check->id));
    page_write(page, PLAIN, S(": "));
}

void write_finding(FindingWriter *w, const Finding *finding)
{
    Page *page = w->page;
    Arena *arena = page->out.arena;
    write_heading(page, finding, finding->id, finding->is_new);
    Str message = finding->message;
    if (!w->in_full)
        message = excerpt(arena, message, LONGEST_MESSAGE);
    page_paragraph(page, PLAIN, DETAIL, message);
    bool whole = w->in_full || finding->whole_lines;
    size_t count = finding->evidence.len;
    size_t shown_lines = lines_shown(w, count);
    if (finding->whole_lines && !w->in_full)
        shown_lines = MIN(finding->whole_lines, count);
    for (size_t i = 0; i < shown_lines && !repeats_message(w, finding); i++)
        write_evidence(w, finding->evidence.at[i], whole);
    write_rest(w, finding, EVIDENCE, count - shown_lines, finding->id);
    write_agents(w, finding);
    for (size_t i = 0; i < lines_shown(w, finding->fixes.len); i++)
        page_fix(page, DETAIL, finding->fixes.at[i]);
    write_rest(w, finding, DETAIL, finding->fixes.len - lines_shown(w, finding->fixes.len),
               finding->id);
    write_fix_mark(w, (Findings){.at = (Finding **)&finding, .len = 1});
}

static void write_folded(FindingWriter *w, Findings findings)
{
    Page *page = w->page;
    Arena *arena = page->out.arena;
    Finding together = *findings.at[0];
    together.skills.len = 0;
    FOR_EACH (finding, findings)
        agent_set_unite(&together.agents, finding->agents);
    write_heading(page, &together, fmt(arena, "{n}×", findings.len), together.is_new);
    page_paragraph(page, PLAIN, DETAIL, str(together.check->summary));
    for (size_t i = 0; i < MOST_LINES; i++) {
        page_indent(page, EVIDENCE);
        WRITE(page, DIM, "[{}] ", findings.at[i]->id);
        page_line(page, PLAIN,
                  excerpt(arena, findings.at[i]->message, page_room(page, LONGEST_MESSAGE)));
    }
    write_rest(w, &together, EVIDENCE, findings.len - MOST_LINES, str(together.check->id));
    write_agents(w, &together);
    page_fix(page, DETAIL, fix_advice(str(together.check->cure)));
    write_fix_mark(w, findings);
}

void write_sections(FindingWriter *w, Findings findings)
{
    static const char *const titles[] = {
        [SEVERITY_NOTE] = "NOTES", [SEVERITY_WARNING] = "WARNINGS", [SEVERITY_ERROR] = "ERRORS"};
    Arena *arena = w->page->out.arena;
    Entries entries = {0};
    if (w->in_full)
        for (size_t i = 0; i < findings.len; i++)
            PUSH(arena, entries, (Findings){.at = findings.at + i, .len = 1});
    else
        entries = fold_findings(arena, findings);
    Severity section = SEVERITY_OFF;
    FOR_EACH (entry, entries) {
        if (entry_index)
            page_end_line(w->page);
        if (entry.at[0]->severity != section) {
            section = entry.at[0]->severity;
            PARAGRAPH(w->page, severity_ink(section), 0, titles[section]);
        }
        if (entry.len == 1)
            write_finding(w, entry.at[0]);
        else
            write_folded(w, entry);
    }
}

void write_legend(const FindingWriter *w)
{
    if (w->showed_doubt)
        PARAGRAPH(w->page, DIM, 0, "? the rule behind the finding is unverified for that harness");
}

static void write_findings_in_full(Page *page, const Result *result)
{
    FindingWriter writer = {.page = page, .loadout = result->report->loadout, .in_full = true};
    write_sections(&writer, result->report->active);
    write_legend(&writer);
}

const View FINDINGS_VIEW = {.write = write_findings_in_full, .json = report_json};
