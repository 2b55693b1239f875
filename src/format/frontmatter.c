// Splits a Markdown file at its fences and parses the block between them. It is the one reader of
// frontmatter; it records each oddity, so that callers can decide what an agent makes of it.
#include "format/frontmatter.h"

#include "base/utf8.h"
#include "format/text.h"

static bool eat_opening_fence(Str *text, Str *tail)
{
    Str rest = *text;
    Str line = str_cut(&rest, '\n');
    if (!str_eat(&line, "---") || str_span(line, " \t") < line.len)
        return false;
    *text = rest;
    *tail = line;
    return true;
}

static void split(Document *d)
{
    Str rest = d->body = d->text;
    if (!eat_opening_fence(&rest, &d->opening_tail)) {
        rest = utf8_trim(rest);
        d->block = str_take(rest, 0);
        if (eat_opening_fence(&rest, &d->opening_tail)) {
            d->fence = FENCE_LATE;
            d->block = str_take(rest, str_find(rest, S("\n---")));
        }
        return;
    }
    Str closer = str_starts(rest, "---") ? S("---") : S("\n---");
    size_t end = str_find(rest, closer);
    d->block = str_take(rest, end);
    if (end == NOT_FOUND) {
        d->fence = FENCE_UNCLOSED;
        return;
    }
    d->fence = FENCE_CLOSED;
    rest = str_skip(rest, end + closer.len);
    d->body = str_skip(rest, str_span(rest, "\n"));
    d->closing_tail = str_cut(&rest, '\n');
}

static Error read_fields(Arena *arena, Document *d)
{
    if (d->fence == FENCE_UNCLOSED)
        return (Error){.cause = S("the opening '---' is never closed"), .line = 1};
    if (d->fence != FENCE_CLOSED)
        return (Error){0};
    d->yaml = yaml_parse(arena, d->block, FRONTMATTER_FIRST_LINE);
    const Value *root = d->yaml.root;
    if (value_is(root, VALUE_MAP))
        d->fields = root;
    else if (!value_is_absent(root))
        return error_on_line(arena, root->line, "it is {}, not 'key: value' lines",
                             value_describe(root));
    return failed(d->yaml.error) ? d->yaml.error : d->yaml.unknown_tag;
}

// It looks like a space, and the parser notices only a line later.
static void blame_no_break_space(Document *d)
{
    size_t line = FRONTMATTER_FIRST_LINE;
    FOR_EACH_FIELD (text, d->block, '\n') {
        Str after_key = str_skip(text, str_span(text, ALNUM "_- "));
        if (line <= d->error.line &&
            (str_starts(after_key, ":" NO_BREAK_SPACE) || str_starts(text, NO_BREAK_SPACE))) {
            d->error =
                (Error){.cause = S("a no-break space (U+00A0) stands where YAML needs a plain one"),
                        .line = line,
                        .kind = ERROR_NO_BREAK_SPACE};
            return;
        }
        line++;
    }
}

// NULs at the very start hide the opening fence from every agent, as a wide encoding does.
static Error find_wrong_encoding(Arena *arena, Str bytes)
{
    const char *encoding = text_wide_encoding(bytes);
    if (!encoding)
        return text_decoding_error(arena, str_take(bytes, 2));
    return (Error){.cause = fmt(arena, "the file is saved as {}, not UTF-8", encoding),
                   .line = 1,
                   .kind = ERROR_ENCODING};
}

Document document_parse(Arena *arena, Str bytes)
{
    Document d = {.bytes = bytes, .normalized = text_normalize(arena, bytes)};
    d.text = text_wide_encoding(bytes) ? text_decode(arena, bytes) : d.normalized;
    d.has_bom = str_eat(&d.text, BOM);
    bool is_unchanged = d.normalized.ptr == bytes.ptr;
    size_t valid = is_unchanged ? bytes.len : utf8_valid_prefix(bytes);
    if (valid < bytes.len)
        d.invalid_line = text_line_at(bytes, valid);
    split(&d);
    d.error = read_fields(arena, &d);
    if (failed(d.error) && d.fence == FENCE_CLOSED)
        blame_no_break_space(&d);
    Error wrong_encoding = find_wrong_encoding(arena, bytes);
    d.is_utf16 = failed(wrong_encoding);
    if (d.is_utf16)
        d.error = wrong_encoding;
    return d;
}

Span document_file_span(const Document *document, Span in_block)
{
    size_t block = (size_t)(document->block.ptr - document->text.ptr);
    return (Span){text_source_offset(document->bytes, block + in_block.start),
                  text_source_offset(document->bytes, block + in_block.end)};
}
