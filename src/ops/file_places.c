// From evidence, which may have only a line, to the characters to underline: those that the check
// has named, or those that its fix replaces, or the value on that line, or else the whole line.
#include "format/lines.h"
#include "ops/open_file.h"

static Span trimmed(Str text, Span span)
{
    while (span.start < span.end && is_space(text.ptr[span.start]))
        span.start++;
    while (span.start < span.end && is_space(text.ptr[span.end - 1]))
        span.end--;
    return span;
}

// From a span in the file's bytes, which may start with a BOM that the text lacks.
static Span in_text(const FileReport *report, Span span)
{
    return (Span){span.start - MIN(span.start, report->hidden_bytes),
                  span.end - MIN(span.end, report->hidden_bytes)};
}

// Of one that goes on for several lines, the first.
static bool find_match(Str text, Span line, Str match, Span *found)
{
    match = span_text(match, trimmed(match, line_from(match, 0)));
    size_t at = match.len ? str_find(span_text(text, line), match) : NOT_FOUND;
    if (at == NOT_FOUND)
        return false;
    *found = (Span){line.start + at, line.start + at + match.len};
    return true;
}

// Without the items at either end of a list that stay as they are.
static Span changed_part(Str text, Span span, Str replacement)
{
    Str old = span_text(text, span);
    Span part = span;
    size_t shorter = MIN(old.len, replacement.len);
    for (size_t i = 0; i < shorter && old.ptr[i] == replacement.ptr[i]; i++)
        if (is_one_of(old.ptr[i], " ,|["))
            part.start = span.start + i + 1;
    for (size_t i = 1; i <= shorter && old.ptr[old.len - i] == replacement.ptr[replacement.len - i];
         i++)
        if (is_one_of(old.ptr[old.len - i], " ,|]"))
            part.end = span.end - i;
    return part.start < part.end ? part : span;
}

static bool find_replaced(const FileReport *report, const Finding *finding, Span line, Span *found)
{
    Fixes fixes = text_fixes(report, finding);
    if (!fixes.len || finding->evidence.len > 1)
        return false;
    const Edit *edit = &fixes.at[0].edits.at[0];
    if (edit->splices.len != 1 || !file_report_is_about(report, edit->path))
        return false;
    Span span = in_text(report, edit->splices.at[0].span);
    if (span.start < line.start || span.start >= line.end)
        return false;
    span = changed_part(report->text, span, edit->splices.at[0].text);
    *found = trimmed(report->text, (Span){span.start, MIN(span.end, line.end)});
    return found->end > found->start;
}

static Span value_span(const Document *document, const Member *member)
{
    Span span = member->value->span;
    return trimmed(document->bytes,
                   document_file_span(document, span.end > span.start ? span : member->key_span));
}

// The part of a file that stands for all of it.
static Span heading_span(const Document *document, const Finding *finding)
{
    bool is_about_listing =
        finding->family & (FAMILY_BUDGET | FAMILY_WORDING) && finding->skills.len > 1;
    const Member *member =
        value_member(document->fields, is_about_listing ? S("description") : S("name"));
    if (member)
        return value_span(document, member);
    Str text = document->bytes;
    return trimmed(text, line_from(text, str_span(text, " \t\r\n")));
}

Span place_in_file(const FileReport *report, const Finding *finding, Evidence evidence)
{
    Str text = report->text;
    if (evidence.span.end > evidence.span.start)
        return in_text(report, evidence.span);
    if (!evidence.line)
        return heading_span(&report->document, finding);
    Span line = line_number(text, evidence.line - 1);
    Span found = {0};
    if (find_match(text, line, evidence.match, &found) ||
        find_replaced(report, finding, line, &found))
        return found;
    FOR_EACH (member, value_members(report->document.fields))
        if (member.line == evidence.line)
            return value_span(&report->document, &member);
    // A server's entry is cited by the line of its name.
    if (finding->names.len &&
        find_match(text, line, fmt(report->context->arena, "\"{}\"", finding->names.at[0]), &found))
        return found;
    return trimmed(text, line);
}
