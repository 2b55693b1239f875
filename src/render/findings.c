// One finding as text: its message, evidence, agents and fixes. digest.c fits many to a screen.
#include "render/findings.h"

#include "base/utf8.h"
#include "model/windows.h"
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

bool finding_is_verified(const Finding *finding, const Agent *agent)
{
    const Context *context = agent->loadout->context;
    Fact fact = finding->check->rests_on ? finding->check->rests_on : FACT_PATHS;
    if (context->on_windows && finding->files.len &&
        is_in_windows_folder(context, finding->files.at[0]))
        fact = FACT_WINDOWS;
    return agent->harness->verified & fact;
}

static void write_agents(FindingWriter *w, const Finding *finding)
{
    Arena *arena = w->page->out.arena;
    Agents agents = agents_by_id(w->loadout);
    Strs ids = {0};
    Strs doubtful = {0};
    FOR_EACH (agent, agents) {
        if (!agent_set_has(finding->agents, agent))
            continue;
        bool verified = finding_is_verified(finding, agent);
        PUSH(arena, ids, fmt(arena, "{}{}", agent->harness->id, verified ? "" : "?"));
        if (!verified)
            PUSH(arena, doubtful, LAST(ids));
    }
    bool is_obvious = agents.len == 1 && !doubtful.len && !finding_is_system(finding);
    if (!ids.len || (is_obvious && !w->in_full))
        return;
    w->showed_doubt |= doubtful.len > 0;
    Str text = strs_join(arena, ids, ", ");
    if (ids.len > 1 && ids.len == agents.len) {
        text = fmt(arena, "all {}", ids.len);
        if (doubtful.len)
            text = fmt(arena, "{} ({})", text, strs_join(arena, doubtful, ", "));
    }
    PARAGRAPH(w->page, DIM, DETAIL, "agents: {}{}", text,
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

Str show_command(const Loadout *loadout, const Finding *finding, Str ref)
{
    return fmt(loadout->context->arena, "loadout show{} {}",
               scope_options(loadout, finding->target), ref);
}

bool finding_stands_alone(const Finding *finding)
{
    return finding->approval.path.len && finding->severity > SEVERITY_NOTE;
}

static void write_rest(const FindingWriter *w, const Finding *finding, size_t indent, size_t count)
{
    if (!count)
        return;
    page_indent(w->page, indent);
    LINE(w->page, DIM, "and {n} more: {}", count, show_command(w->loadout, finding, finding->id));
}

size_t count_fixable(const Loadout *loadout, Findings findings)
{
    size_t count = 0;
    FOR_EACH (finding, findings)
        count += finding_is_fixable(finding);
    return loadout->is_catalog ? 0 : count;
}

static void write_fix_mark(const FindingWriter *w, const Finding *finding)
{
    if (count_fixable(w->loadout, (Findings){.at = (Finding **)&finding, .len = 1}))
        PARAGRAPH(w->page, GREEN, DETAIL, "fixable: yes");
    else if (offered_fixes(w->page->out.arena, finding).len)
        PARAGRAPH(w->page, DIM, DETAIL, "{} with: loadout fix{} {}",
                  finding->choices.len ? "choose" : "apply",
                  scope_options(w->loadout, finding->target), finding->id);
}

void write_finding_heading(const FindingWriter *w, const Finding *finding, Str label)
{
    Page *page = w->page;
    page_indent(page, 2);
    WRITE(page, DIM, "[{}] ", label);
    if (finding->is_new && w->marks_new)
        page_write(page, GREEN, S("new "));
    if (w->names_severity)
        WRITE(page, severity_ink(finding->severity), "{} ", severity_name(finding->severity));
    page_write(page, w->names_severity ? BOLD : severity_ink(finding->severity),
               str(finding->check->id));
    page_write(page, PLAIN, S(": "));
}

void write_finding_body(FindingWriter *w, const Finding *finding)
{
    Page *page = w->page;
    Str message = finding->message;
    if (!w->in_full)
        message = excerpt(page->out.arena, message, LONGEST_MESSAGE);
    page_paragraph(page, PLAIN, DETAIL, message);
    bool whole = w->in_full || finding->whole_lines;
    size_t count = finding->evidence.len;
    size_t shown_lines = lines_shown(w, count);
    if (finding->whole_lines && !w->in_full)
        shown_lines = MIN(finding->whole_lines, count);
    for (size_t i = 0; i < shown_lines && !repeats_message(w, finding); i++)
        write_evidence(w, finding->evidence.at[i], whole);
    write_rest(w, finding, EVIDENCE, count - shown_lines);
    write_agents(w, finding);
    for (size_t i = 0; i < lines_shown(w, finding->fixes.len); i++)
        page_fix(page, DETAIL, finding->fixes.at[i]);
    write_rest(w, finding, DETAIL, finding->fixes.len - lines_shown(w, finding->fixes.len));
    write_fix_mark(w, finding);
}

void write_finding(FindingWriter *w, const Finding *finding)
{
    write_finding_heading(w, finding, finding->id);
    write_finding_body(w, finding);
}

void write_sections(FindingWriter *w, Findings findings)
{
    static const char *const titles[] = {
        [SEVERITY_NOTE] = "NOTES", [SEVERITY_WARNING] = "WARNINGS", [SEVERITY_ERROR] = "ERRORS"};
    Severity section = SEVERITY_OFF;
    FOR_EACH (finding, findings) {
        if (finding_index)
            page_end_line(w->page);
        if (finding->severity != section) {
            section = finding->severity;
            PARAGRAPH(w->page, severity_ink(section), 0, titles[section]);
        }
        write_finding(w, finding);
    }
}

void write_legend(const FindingWriter *w)
{
    if (w->showed_doubt)
        PARAGRAPH(w->page, DIM, 0,
                  "? marks an agent for which the rule behind a finding is unverified");
}

static void write_findings_in_full(Page *page, const Result *result)
{
    FindingWriter writer = {.page = page, .loadout = result->report->loadout, .in_full = true};
    write_sections(&writer, result->report->active);
    write_legend(&writer);
}

const View FINDINGS_VIEW = {.write = write_findings_in_full, .json = report_json};
