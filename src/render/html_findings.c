// The page's findings: the text report's entries in the same order, and after them the notes that
// it only counts. Each fix comes with the diff that `fix` would show.
#include "ops/concern.h"
#include "render/digest.h"
#include "render/html.h"
#include "render/patch.h"

enum { MOST_EVIDENCE = 8, MOST_FIXES = 4, MOST_PATCH_LINES = 60, LONGEST_WHOLE_QUOTE = 240 };
// A diff masks its whole file, and one large file may have thousands of findings.
enum { BYTES_TO_DIFF = 8 << 20 };

typedef struct {
    Arena *arena;
    const Report *report;
    const Loadout *loadout;
    size_t bytes_diffed;
} FindingsBuilder;

void put_page_evidence(Object o, const Loadout *loadout, Evidence evidence)
{
    Str text = evidence.text;
    if (evidence.focus && text.len > LONGEST_WHOLE_QUOTE)
        text = fmt(o.arena, "…{}", str_skip(text, evidence.focus));
    put_shown(o, "place", evidence.is_bare ? S("") : evidence_place(loadout, evidence));
    put_shown(o, "text", text);
}

static void put_evidence(Object o, const Loadout *loadout, const Finding *finding)
{
    size_t count = MIN(finding->evidence.len, MAX(finding->whole_lines, MOST_EVIDENCE));
    Value *list = put_list(o, "evidence");
    for (size_t i = 0; i < count; i++)
        put_page_evidence(add_object(o.arena, list), loadout, finding->evidence.at[i]);
    put_count(o, "evidenceLeft", finding->evidence.len - count);
}

static Strs patch_lines(FindingsBuilder *b, Edits edits)
{
    Strs lines = {0};
    FOR_EACH (edit, edits)
        b->bytes_diffed += edit.before.len + edit.bytes.len;
    if (b->bytes_diffed > BYTES_TO_DIFF) {
        PUSH(b->arena, lines, S("\\ This page has no room for more diffs"));
        return lines;
    }
    Page page = page_new(b->arena, (Look){0});
    write_patch(&page, b->loadout, edits);
    FOR_EACH_FIELD (line, buf_str(&page.out), '\n')
        if (line.len)
            PUSH(b->arena, lines, line);
    return lines;
}

static void put_patch(FindingsBuilder *b, Object o, Edits edits)
{
    Value *list = put_list(o, "patch");
    Strs lines = edits.len ? patch_lines(b, edits) : (Strs){0};
    for (size_t i = 0; i < MIN(lines.len, MOST_PATCH_LINES); i++)
        add_shown(b->arena, list, lines.at[i]);
    if (lines.len > MOST_PATCH_LINES)
        add_text(b->arena, list,
                 fmt(b->arena, "\\ And {n} more line{s}", lines.len - MOST_PATCH_LINES));
}

// A command is never shortened, since it is there to be pasted.
static void put_command(Object o, const char *key, Str command)
{
    put_text(o, key, escaped(o.arena, command));
}

static void put_fix(FindingsBuilder *b, Object o, Fix fix, Str command)
{
    put_shown(o, "text", fix_shows_command(fix) ? S("") : fix.text);
    put_command(o, "command", command);
    put_shown(o, "obstacle", fix.obstacle);
    put_patch(b, o, fix.edits);
}

static void put_fixes(FindingsBuilder *b, Object o, const Finding *finding)
{
    size_t count = MIN(finding->fixes.len, MOST_FIXES);
    Value *list = put_list(o, "fixes");
    for (size_t i = 0; i < count; i++) {
        Fix fix = finding->fixes.at[i];
        put_fix(b, add_object(b->arena, list), fix, fix_shows_command(fix) ? fix.text : S(""));
    }
    put_count(o, "fixesLeft", finding->fixes.len - count);
}

// What `loadout fix` can do about it: make its edits, or make one of several choices.
static void put_offers(FindingsBuilder *b, Object o, const Finding *finding)
{
    Fixes offered = {0};
    if (!b->loadout->is_catalog)
        offered = offered_fixes(b->arena, finding);
    Str command =
        fmt(b->arena, "loadout fix{} {}", scope_options(b->loadout, finding->target), finding->id);
    Value *list = put_list(o, "choices");
    if (!finding->choices.len) {
        if (offered.len)
            put_command(o, "apply", command);
        return;
    }
    size_t count = MIN(offered.len, MOST_FIXES);
    for (size_t i = 0; i < count; i++)
        put_fix(b, add_object(b->arena, list), offered.at[i],
                fmt(b->arena, "{} --choice {}", command, i + 1));
    if (count < offered.len)
        put_command(o, "allChoices", command);
}

static void put_agents(Object o, const Loadout *loadout, const Finding *finding)
{
    Agents agents = agents_by_id(loadout);
    Value *list = put_list(o, "agents");
    FOR_EACH (agent, agents) {
        if (!agent_set_has(finding->agents, agent))
            continue;
        Object one = add_object(o.arena, list);
        put_text(one, "id", str(agent->harness->id));
        put_text(one, "name", str(agent->harness->name));
        put_flag(one, "isVerified", finding_is_verified(finding, agent));
    }
}

// All that it is about, for the search: a message names only the first few.
static void put_subjects(Object o, const Loadout *loadout, const Finding *finding)
{
    Strs subjects = {0};
    FOR_EACH (name, finding->names)
        PUSH(o.arena, subjects, name);
    FOR_EACH (skill, finding->skills)
        PUSH(o.arena, subjects, skill->name);
    FOR_EACH (file, finding->files)
        PUSH(o.arena, subjects, display_path(loadout, file));
    subjects = strs_unique(o.arena, subjects);
    Value *list = put_list(o, "subjects");
    FOR_EACH (subject, subjects)
        add_shown(o.arena, list, subject);
}

static void put_finding(FindingsBuilder *b, Object o, const Finding *finding)
{
    put_text(o, "id", finding->id);
    put_shown(o, "message", finding->message);
    put_flag(o, "isFixable",
             count_fixable(b->loadout, (Findings){.at = (Finding **)&finding, .len = 1}));
    put_agents(o, b->loadout, finding);
    put_subjects(o, b->loadout, finding);
    put_evidence(o, b->loadout, finding);
    put_fixes(b, o, finding);
    put_offers(b, o, finding);
    put_command(o, "show", show_command(b->loadout, finding, finding->id));
    put_command(o, "ack", ack_command(b->arena, b->report, finding));
}

static void put_entry(FindingsBuilder *b, Object o, Findings entry, const char *group)
{
    const Check *check = entry.at[0]->check;
    put_text(o, "group", str(group));
    put_text(o, "severity", str(severity_name(entry.at[0]->severity)));
    put_text(o, "check", str(check->id));
    put_text(o, "summary", str(check->summary));
    put_text(o, "cause", str(check->cause));
    Value *list = put_list(o, "findings");
    FOR_EACH (finding, entry)
        put_finding(b, add_object(b->arena, list), finding);
}

void put_page_findings(Object top, const Report *report)
{
    Arena *arena = top.arena;
    FindingsBuilder b = {.arena = arena, .report = report, .loadout = report->loadout};
    Findings listed = listed_findings(report);
    Findings notes = {0};
    for (size_t i = listed.len; i < report->active.len; i++)
        PUSH(arena, notes, report->active.at[i]);

    Value *list = put_list(top, "entries");
    Entries entries = digest_entries(arena, listed);
    FOR_EACH (entry, entries)
        put_entry(&b, add_object(arena, list), entry, concern_title(finding_concern(entry.at[0])));
    entries = digest_entries(arena, notes);
    FOR_EACH (entry, entries)
        put_entry(&b, add_object(arena, list), entry, "NOTES");
    put_command(top, "fixAll", fix_all_command(report));
}
