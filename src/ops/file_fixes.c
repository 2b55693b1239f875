// Fixing and acking from an editor. A fix goes back as edits for the editor to make, so nothing is
// written here but an ack.
#include "base/mirror.h"
#include "format/limits.h"
#include "format/text.h"
#include "ops/open_file.h"
#include "ops/record.h"

// Each try checks the whole file again.
enum { MOST_TRIES = 100, MOST_TRIED_BYTES = 2 * MIB };

// An editor's text has no BOM, so no edit of it can remove one.
static bool only_replaces_text(Fix fix)
{
    FOR_EACH (edit, fix.edits) {
        if (edit.kind != EDIT_SPLICE || !edit.splices.len)
            return false;
        if (str_starts(edit.before, BOM) && edit.splices.at[0].span.start < strlen(BOM))
            return false;
    }
    return true;
}

Fixes text_fixes(const FileReport *report, const Finding *finding)
{
    Arena *arena = report->context->arena;
    Fixes offered = offered_fixes(arena, finding);
    Fixes fixes = {0};
    FOR_EACH (fix, offered)
        if (only_replaces_text(fix))
            PUSH(arena, fixes, fix);
    return fixes;
}

typedef struct {
    const Context *context;
    OpenFile file;
    Str bytes; // With the fixes that have been tried
    Map tried; // The keys of fixes
    size_t count;
} Fixer;

// Makes the first certain fix that has not been tried. False if there is none.
static bool make_next_fix(Fixer *fixer, const FileReport *report)
{
    Arena *arena = fixer->context->arena;
    FOR_EACH (placed, report->findings) {
        Fixes fixes = text_fixes(report, placed.finding);
        FOR_EACH (fix, fixes) {
            const Edit *edit = &fix.edits.at[0];
            if (!fix.is_certain || fix.edits.len > 1 || !file_report_is_about(report, edit->path) ||
                !map_add(arena, &fixer->tried,
                         fmt(arena, "{}\n{}", placed.finding->message, fix.text)))
                continue;
            fixer->bytes = edit_result(arena, edit);
            fixer->count++;
            return true;
        }
    }
    return false;
}

static bool try_next_fix(Fixer *fixer)
{
    Arena scratch = {0};
    Context context = *fixer->context;
    context_use_arena(&context, &scratch);
    OpenFile file = fixer->file;
    file.text = fixer->bytes;
    str_eat(&file.text, BOM);
    mirror_set_text(context.overlay->mirror, file.real_path, fixer->bytes, context.now);
    FileReport report = examine_open_file(&context, file);
    bool is_made = make_next_fix(fixer, &report);
    arena_free(&scratch);
    return is_made;
}

// Whole lines, so that it never starts or ends inside a character or a CRLF.
static Splice difference(Str before, Str after)
{
    size_t start = 0;
    while (start < MIN(before.len, after.len) && before.ptr[start] == after.ptr[start])
        start++;
    start = text_line_start(before, start);
    if (!start && str_starts(before, BOM))
        start = strlen(BOM);
    size_t same = 0;
    while (start + same < MIN(before.len, after.len) &&
           before.ptr[before.len - same - 1] == after.ptr[after.len - same - 1])
        same++;
    size_t end = MIN(text_line_end(before, before.len - same) + 1, before.len);
    return (Splice){.span = {start, end},
                    .text = span_text(after, (Span){start, after.len - (before.len - end)})};
}

FixAll fix_open_file(const Context *context, OpenFile file)
{
    Arena *arena = context->arena;
    FileContent content = file_read(arena, context->overlay, file.real_path, MAX_TEXT_BYTES);
    if (failed(content.error) || text_wide_encoding(content.bytes))
        return (FixAll){0};
    Str before = str_copy(arena, content.bytes);
    Fixer fixer = {.context = context, .file = file, .bytes = before};
    while (fixer.count < MOST_TRIES && fixer.count * before.len < MOST_TRIED_BYTES &&
           try_next_fix(&fixer))
        ;
    mirror_set_text(context->overlay->mirror, file.real_path, before, content.modified);
    if (str_eq(before, fixer.bytes))
        return (FixAll){0};
    FixAll all = {.count = fixer.count};
    Splice splice = difference(before, fixer.bytes);
    PUSH(arena, all.edits, edit_splice(arena, file.real_path, before, splice.span, splice.text));
    return all;
}

static Error record_ack(const FileReport *report, PlacedFinding placed)
{
    Context on_disk = *report->context;
    on_disk.overlay = ON_DISK;
    Loadout loadout = *placed.loadout;
    loadout.context = &on_disk;
    Decision decision = {.destination = loadout.is_authored ? TO_PROJECT : TO_EITHER};
    Result result = {0};
    record_acks(&(AckResult){.loadout = &loadout}, (Findings){.at = &placed.finding, .len = 1},
                decision, &result);
    return (Error){.cause = result.error};
}

Error ack_in_open_file(const Context *context, OpenFile file, Str fingerprint)
{
    FileReport report = examine_open_file(context, file);
    FOR_EACH (placed, report.findings)
        if (str_eq(placed.finding->fingerprint, fingerprint))
            return record_ack(&report, placed);
    return (Error){.cause = S("nothing was acked: the finding has changed or gone")};
}
