// What is the same about an edit's command in every shell.
#include "model/edit_command.h"

#include "format/text.h"
#include "secret/secret.h"

// Past these, a command would be too long to read before pasting it.
enum { LONGEST_HUNK = 4096, MOST_CONTEXT_LINES = 3 };

bool shows_credential(Str text)
{
    Arena scratch = {0};
    bool would_be_masked = !str_eq(mask_secrets(&scratch, text), text);
    arena_free(&scratch);
    return would_be_masked;
}

static size_t line_start(Str text, size_t offset)
{
    size_t line_feed = str_find_last(str_take(text, offset), '\n');
    return line_feed == NOT_FOUND ? 0 : line_feed + 1;
}

static size_t line_end(Str text, size_t offset)
{
    return offset + str_span_not(str_skip(text, offset), "\r\n");
}

static Span with_neighbouring_lines(Str text, Span span)
{
    size_t next = span.end + str_span(str_skip(text, span.end), "\r\n");
    return (Span){.start = line_start(text, span.start - MIN(span.start, 1)),
                  .end = line_end(text, next)};
}

bool edit_removes_bom(Arena *arena, const Edit *edit)
{
    return str_starts(edit->before, BOM) &&
           str_eq(edit_result(arena, edit), str_skip(edit->before, strlen(BOM)));
}

// It replaces whole lines, and takes in their neighbours until the old text is found first at the
// right place, and is gone afterwards.
Replacement edit_replacement(Arena *arena, const Edit *edit)
{
    if (!edit->splices.len)
        return (Replacement){0};
    Str before = edit->before;
    Str after = edit_result(arena, edit);
    Span hunk = {.start = line_start(before, edit->splices.at[0].span.start),
                 .end = line_end(before, LAST(edit->splices).span.end)};
    for (size_t lines = 0; lines <= MOST_CONTEXT_LINES; lines++) {
        Str old_text = span_text(before, hunk);
        Str new_text = span_text(after, (Span){hunk.start, after.len - (before.len - hunk.end)});
        if (old_text.len + new_text.len > LONGEST_HUNK || str_count(old_text, '\0') ||
            shows_credential(old_text) || shows_credential(new_text))
            break;
        if (old_text.len && str_find(before, old_text) == hunk.start &&
            str_find(after, old_text) == NOT_FOUND)
            return (Replacement){.old_text = old_text, .new_text = new_text};
        hunk = with_neighbouring_lines(before, hunk);
    }
    return (Replacement){0};
}

Str edits_command(const Context *context, Edits edits)
{
    Arena *arena = context->arena;
    bool is_powershell = quotes_for_powershell(arena);
    Strs commands = {0};
    FOR_EACH (edit, edits)
        PUSH(arena, commands,
             is_powershell ? powershell_edit_command(context, &edit)
                           : sh_edit_command(context, &edit));
    if (!commands.len || strs_have(commands, S("")))
        return S("");
    if (!is_powershell)
        return strs_join(arena, commands, " && ");
    // Windows PowerShell has no &&. The block also keeps its variables out of the user's session.
    return fmt(arena, "& { $ErrorActionPreference = 'Stop'; {} }",
               strs_join(arena, commands, "; "));
}
