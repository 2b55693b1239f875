// The keys up to `severity`, and the order of the findings, are drskill's. The rest are ours.
#include "compat/finding_json.h"

#include "base/utf8.h"
#include "check/fixable.h"
#include "secret/file_text.h"
#include "secret/object.h"

enum { LONGEST_EVIDENCE = 2000 };

static void describe_splices(Object o, const Edit *edit)
{
    Value *list = put_list(o, "splices");
    FOR_EACH (splice, edit->splices) {
        Object one = add_object(o.arena, list);
        put_count(one, "start", splice.span.start);
        put_count(one, "end", splice.span.end);
        Str lead = str_take(edit->before, splice.span.start);
        put_text(one, "text", mask_file_part(o.arena, edit->path, lead, splice.text));
    }
}

static void describe_edit(Object o, const Edit *edit)
{
    static const char *const expected[] = {[EXPECT_NOTHING] = "nothing",
                                           [EXPECT_FILE] = "file",
                                           [EXPECT_TREE] = "tree",
                                           [EXPECT_LINK] = "link",
                                           [EXPECT_ANYTHING] = "anything"};
    put_text(o, "kind", str(edit_kind_name(edit->kind)));
    put_text(o, "path", edit->path);
    put_text(o, "expects", str(expected[edit->expected.kind]));
    put_optional(o, "sha256", edit->expected.hash);
    if (edit->kind == EDIT_SPLICE)
        describe_splices(o, edit);
    if (edit->kind == EDIT_CONVERT)
        put_text(o, "encoding", str(edit->encoding));
    if (edit->kind == EDIT_WRITE)
        put_text(o, "text", mask_file_text(o.arena, edit->path, edit->bytes));
    if (edit->kind == EDIT_MOVE || edit->kind == EDIT_LINK)
        put_text(o, "target", edit->target);
    if (edit->kind == EDIT_SET_MODE)
        put_flag(o, "executable", edit->is_executable);
}

static void describe_fix(Object o, Fix fix)
{
    static const char *const kinds[] = {
        [FIX_ADVICE] = "advice", [FIX_COMMAND] = "command", [FIX_EDITS] = "edits"};
    put_text(o, "kind", str(kinds[fix.kind]));
    put_text(o, "text", fix.text);
    put_optional(o, "command", fix.command);
    put_flag(o, "certain", fix.is_certain);
    Value *edits = put_list(o, "edits");
    FOR_EACH (edit, fix.edits)
        describe_edit(add_object(o.arena, edits), &edit);
}

Strs finding_harness_ids(Arena *arena, const Loadout *loadout, const Finding *finding)
{
    Strs ids = {0};
    FOR_EACH (agent, loadout->agents)
        if (agent_set_has(finding->agents, agent))
            PUSH(arena, ids, str(agent->harness->id));
    return strs_sorted(arena, ids);
}

static void describe_finding(Object o, const Loadout *loadout, const Finding *finding)
{
    Strs fixes = {0};
    FOR_EACH (fix, finding->fixes)
        PUSH(o.arena, fixes, fix.command.len ? fix.command : fix.text);

    put_text(o, "check_id", str(finding->check->id));
    put_texts(o, "contributor_names", finding->names);
    put_texts(o, "contributors", finding->contributors);
    put_text(o, "fingerprint", finding->fingerprint);
    put_texts(o, "fix_commands", fixes);
    put_texts(o, "harnesses", finding_harness_ids(o.arena, loadout, finding));
    put_text(o, "message", finding->message);
    put_text(o, "severity", str(severity_name(finding->severity)));
    put_text(o, "id", finding->id);
    put_optional(o, "loses", str(consequence_name(finding->loses)));
    Value *list = put_list(o, "evidence");
    FOR_EACH (evidence, finding->evidence) {
        Object e = add_object(o.arena, list);
        put_text(e, "file", evidence.file);
        put_value(e, "line",
                  evidence.line ? value_count(o.arena, evidence.line) : value_null(o.arena));
        put_text(e, "text", utf8_take(mask_secrets(o.arena, evidence.text), LONGEST_EVIDENCE));
    }
    list = put_list(o, "fixes");
    FOR_EACH (fix, finding->fixes)
        describe_fix(add_object(o.arena, list), fix);
    Fixes choices = finding->choices.len ? offered_fixes(o.arena, finding) : (Fixes){0};
    if (choices.len)
        list = put_list(o, "choices");
    FOR_EACH (choice, choices)
        describe_fix(add_object(o.arena, list), choice);
}

static const char *sorted_severity(const Finding *finding)
{
    return severity_name(finding->is_cleared ? SEVERITY_WARNING : finding->severity);
}

// Severities sort by their names, as drskill's do.
static int in_json_order(const void *left, const void *right)
{
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    int order = strcmp(sorted_severity(a), sorted_severity(b));
    if (order)
        return order;
    if (a->check != b->check)
        return strcmp(a->check->id, b->check->id);
    return str_cmp(a->message, b->message);
}

const Value *findings_value(Arena *arena, const Loadout *loadout, Findings findings)
{
    Findings sorted = {0};
    FOR_EACH (finding, findings)
        PUSH(arena, sorted, finding);
    SORT(sorted, in_json_order);
    Value *list = value_list(arena);
    FOR_EACH (finding, sorted)
        describe_finding(add_object(arena, list), loadout, finding);
    return list;
}
