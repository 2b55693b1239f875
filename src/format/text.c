// Decodes and normalises text. Valid UTF-8 with LF line ends, which nearly every file is, is
// returned as it is and never copied.
#include "format/text.h"

#include "base/system.h"
#include "base/utf8.h"

static Str replace_invalid(Arena *arena, Str bytes)
{
    size_t valid = utf8_valid_prefix(bytes);
    if (valid == bytes.len)
        return bytes;
    Buf out = buf_new(arena);
    buf_reserve(&out, bytes.len);
    for (Rune rune; utf8_next(&bytes, &rune);)
        buf_rune(&out, rune.code);
    return buf_str(&out);
}

Str text_normalize(Arena *arena, Str bytes)
{
    Str rest = replace_invalid(arena, bytes);
    if (!rest.len || !memchr(rest.ptr, '\r', rest.len))
        return rest;
    Buf out = buf_new(arena);
    buf_reserve(&out, rest.len);
    while (rest.len) {
        size_t before = rest.len;
        Str line = str_cut(&rest, '\r');
        buf_add(&out, line);
        if (line.len < before && !str_starts(rest, "\n"))
            buf_char(&out, '\n');
    }
    return buf_str(&out);
}

const char *text_wide_encoding(Str bytes)
{
    Str start = str_take(bytes, 4);
    if (str_eq(start, S("\xFF\xFE\0\0")) || str_eq(start, S("\0\0\xFE\xFF")))
        return "UTF-32";
    if (str_starts(start, "\xFF\xFE") || str_starts(start, "\xFE\xFF"))
        return "UTF-16";
    return NULL;
}

Str text_decode(Arena *arena, Str bytes)
{
    const char *encoding = text_wide_encoding(bytes);
    if (encoding)
        charset_to_utf8(arena, bytes, encoding, &bytes);
    Str text = text_normalize(arena, bytes);
    str_eat(&text, BOM);
    return text;
}

static Error find_nul(Str bytes)
{
    size_t at = str_find(bytes, S("\0"));
    if (at == NOT_FOUND)
        return (Error){0};
    return (Error){.cause = S("it holds NUL bytes, so it is not UTF-8 text"),
                   .line = text_line_at(bytes, at),
                   .kind = ERROR_ENCODING};
}

Error text_decoding_error(Arena *arena, Str bytes)
{
    const char *encoding = text_wide_encoding(bytes);
    if (!encoding)
        return find_nul(bytes);
    Str text = {0};
    if (charset_to_utf8(arena, bytes, encoding, &text))
        return (Error){0};
    return (Error){.cause = fmt(arena, "from here on it is not valid {}", encoding),
                   .line = text_line_at(text, text.len),
                   .kind = ERROR_ENCODING};
}

Error text_explain_failure(Str text, size_t first_line, Error error)
{
    str_eat(&text, BOM);
    size_t number = first_line;
    FOR_EACH_FIELD (line, text, '\n') {
        if (str_starts(line, "<<<<<<< "))
            return (Error){.cause = S("a git merge conflict starts here, and is not resolved"),
                           .line = number,
                           .kind = ERROR_MERGE_CONFLICT};
        number++;
    }
    Error nul = find_nul(text);
    nul.line += first_line - 1;
    return failed(nul) ? nul : error;
}

Error text_blame_no_break_space(Str rest, Error error)
{
    if (str_starts(rest, NO_BREAK_SPACE)) {
        error.cause = S("a no-break space (U+00A0) stands where a plain one is needed");
        error.kind = ERROR_NO_BREAK_SPACE;
    }
    return error;
}

size_t text_source_offset(Str bytes, size_t offset)
{
    Str rest = bytes;
    str_eat(&rest, BOM);
    for (size_t decoded = 0; decoded < offset && rest.len;) {
        Rune rune = utf8_decode(rest);
        decoded += rune.valid ? rune.size : strlen("\uFFFD");
        if (!str_eat(&rest, "\r\n"))
            rest = str_skip(rest, rune.size);
    }
    return bytes.len - rest.len;
}

size_t text_line_at(Str text, size_t offset)
{
    return 1 + str_count(str_take(text, offset), '\n');
}

size_t text_line_start(Str text, size_t offset)
{
    size_t newline = str_find_last(str_take(text, offset), '\n');
    return newline == NOT_FOUND ? 0 : newline + 1;
}

size_t text_line_end(Str text, size_t offset)
{
    offset = MIN(offset, text.len);
    return offset + str_span_not(str_skip(text, offset), "\n");
}

Str text_line(Str text, size_t line)
{
    for (; line > 1 && text.len; line--)
        str_cut(&text, '\n');
    return str_cut(&text, '\n');
}
