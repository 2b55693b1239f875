// The body of a pull request comment or a job summary.
//
// Whatever may hold scanned text goes in a code span. Backslashes would stop markup, but a code
// host finds mentions, issue numbers and bare links after it has removed them. Spans stay out of
// tables, where '|' ends a cell even inside one.
#include "base/utf8.h"
#include "render/formats.h"
#include "render/grants.h"

// GitHub refuses a comment of more than 65,536 characters.
enum {
    GRANTS_ROOM = 12000,
    CHANGES_ROOM = 20000,
    FINDINGS_ROOM = 50000,
    LONGEST_SPAN = 400,
    MOST_LINES = 3,
    MOST_WHOLE = 16,
    MOST_FOLDED = 10
};

static Str code_span(Arena *arena, Str text)
{
    text = excerpt(arena, text, LONGEST_SPAN);
    if (text.len > 4 * (size_t)LONGEST_SPAN)
        text = utf8_take(text, LONGEST_SPAN);
    Buf fence = buf_new(arena);
    do
        buf_char(&fence, '`');
    while (str_find(text, buf_str(&fence)) != NOT_FOUND);
    const char *pad = fence.len > 1 || !text.len ? " " : "";
    return fmt(arena, "{}{}{}{}{}", buf_str(&fence), pad, text, pad, buf_str(&fence));
}

static void put_granted(Buf *out, const Report *report)
{
    Arena *arena = out->arena;
    Evidences granted = granted_places(arena, report);
    if (granted.len)
        buf_add(out, S("\n### What this change grants\n\n"));
    size_t listed = 0;
    for (; listed < granted.len && out->len < GRANTS_ROOM; listed++)
        PUT(out, "- {} in {}\n", code_span(arena, granted.at[listed].text),
            code_span(arena, evidence_place(report->loadout, granted.at[listed])));
    if (listed < granted.len)
        PUT(out, "- and {n} more\n", granted.len - listed);
}

static void put_changes(Buf *out, const Report *report)
{
    Arena *arena = out->arena;
    const Comparison *base = &report->base;
    PUT(out, "\n### {} since {}\n", base->changes.len ? "Changes" : "No changes",
        code_span(arena, base->name));
    size_t listed = 0;
    for (; listed < base->changes.len && out->len < CHANGES_ROOM; listed++) {
        const Change *change = &base->changes.at[listed];
        Str detail = describe_change(arena, change);
        PUT(out, "{}- **{}** {} {} in {}", listed ? "" : "\n", change_verb(change->kind),
            change_noun(change), code_span(arena, change->name),
            code_span(arena, display_path(report->loadout, change->path)));
        if (detail.len)
            PUT(out, ": {}", code_span(arena, detail));
        buf_char(out, '\n');
    }
    if (listed < base->changes.len)
        PUT(out, "- and {n} more\n", base->changes.len - listed);
    if (base->bills.len)
        buf_add(out, S("\n| Tokens at start | Before | After | Change |\n|---|--:|--:|--:|\n"));
    FOR_EACH (bill, base->bills)
        PUT(out, "| {} | {n} | {n} | {} |\n", bill.harness->name, bill.tokens.before,
            bill.tokens.after, signed_change(arena, bill.tokens));
}

static void put_finding(Buf *out, const Report *report, const Finding *finding)
{
    Arena *arena = out->arena;
    size_t most = finding->whole_lines ? MOST_WHOLE : MOST_LINES;
    PUT(out, "- **{}** `{}`: {}\n", finding->check->id, finding->id,
        code_span(arena, finding->message));
    for (size_t i = 0; i < MIN(finding->evidence.len, most); i++) {
        Evidence place = finding->evidence.at[i];
        Str where = code_span(arena, evidence_place(report->loadout, place));
        if (place.is_bare)
            PUT(out, "  - {}\n", code_span(arena, place.text));
        else if (place.text.len)
            PUT(out, "  - {} {}\n", where, code_span(arena, place.text));
        else
            PUT(out, "  - {}\n", where);
    }
    if (finding->evidence.len > most)
        PUT(out, "  - and {n} more\n", finding->evidence.len - most);
    for (size_t i = 0; i < MIN(finding->fixes.len, MOST_LINES); i++)
        PUT(out, "  - Fix: {}\n", code_span(arena, finding->fixes.at[i].text));
}

static void put_folded(Buf *out, Findings alike)
{
    PUT(out, "- **{}**, {n} times: {}\n", alike.at[0]->check->id, alike.len,
        code_span(out->arena, str(alike.at[0]->check->summary)));
    for (size_t i = 0; i < MIN(alike.len, MOST_FOLDED); i++)
        PUT(out, "  - `{}`: {}\n", alike.at[i]->id, code_span(out->arena, alike.at[i]->message));
    if (alike.len > MOST_FOLDED)
        PUT(out, "  - and {n} more\n", alike.len - MOST_FOLDED);
    PUT(out, "  - Fix: {}\n", code_span(out->arena, str(alike.at[0]->check->cure)));
}

static Str fold_key(Arena *arena, const Finding *finding)
{
    return fmt(arena, "{} {}", (size_t)finding->severity, finding->check->id);
}

// Many findings of one kind become one entry.
static Entries fold_findings(Arena *arena, Findings findings)
{
    enum { FOLD_FROM = 5 };
    Map by_check = {0};
    FOR_EACH (finding, findings)
        GROUP(arena, &by_check, fold_key(arena, finding), Findings, finding);
    Entries entries = {0};
    for (size_t i = 0; i < findings.len; i++) {
        const Findings *alike = map_get(&by_check, fold_key(arena, findings.at[i]));
        if (alike->len < FOLD_FROM || finding_stands_alone(findings.at[i]))
            PUSH(arena, entries, (Findings){.at = findings.at + i, .len = 1});
        else if (alike->at[0] == findings.at[i])
            PUSH(arena, entries, *alike);
    }
    return entries;
}

static void put_findings(Buf *out, const Report *report)
{
    static const char *const titles[] = {
        [SEVERITY_NOTE] = "Notes", [SEVERITY_WARNING] = "Warnings", [SEVERITY_ERROR] = "Errors"};
    Entries entries = fold_findings(out->arena, report->active);
    Severity section = SEVERITY_OFF;
    size_t left = report->active.len;
    for (size_t i = 0; i < entries.len && out->len < FINDINGS_ROOM; i++) {
        Findings entry = entries.at[i];
        if (entry.at[0]->severity != section)
            PUT(out, "\n### {}\n\n", titles[section = entry.at[0]->severity]);
        if (entry.len == 1)
            put_finding(out, report, entry.at[0]);
        else
            put_folded(out, entry);
        left -= entry.len;
    }
    if (left)
        PUT(out, "\n{n} more finding{s} did not fit here.\n", left);
}

Str render_markdown(Arena *arena, const Report *report)
{
    Buf out = buf_new(arena);
    Findings active = report->active;
    Strs details = tally_details(arena, report);
    Str verdict = report->base.name.len ? S("no new findings") : S("no findings");
    if (active.len)
        verdict = render_tally(arena, report);
    PUT(&out, "## loadout {}: {}\n\n{}", report->loadout->is_authored ? "lint" : "scan", verdict,
        code_span(arena, describe_subject(arena, report)));
    if (details.len)
        PUT(&out, " ({})", strs_join(arena, details, ", "));
    buf_char(&out, '\n');
    Str stopped = describe_stopped_agents(arena, report->loadout);
    if (stopped.len)
        PUT(&out, "\n**{}**\n", stopped);
    Str bill = strs_join(arena, describe_bills(arena, report->loadout), "; ");
    put_granted(&out, report);
    if (report->base.name.len)
        put_changes(&out, report);
    else if (bill.len)
        PUT(&out, "\nThe {}.\n", bill);
    put_findings(&out, report);
    Strs caveats = render_caveats(arena, report);
    FOR_EACH (caveat, caveats)
        PUT(&out, "\n{}\n", code_span(arena, caveat));
    if (active.len && active.at[0]->severity > SEVERITY_NOTE)
        PUT(&out,
            "\nTo accept a finding as it is, run a command such as {} and commit the ledger.\n",
            code_span(arena, ack_command(arena, report, active.at[0])));
    return buf_str(&out);
}
