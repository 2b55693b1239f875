// Finds values by stepping over the others. Most of the time goes into finding the end of a string,
// so that takes sixteen bytes at a time.
#include "format/skim.h"

#include "base/bytes.h"
#include "base/utf8.h"
#include "format/text.h"

static bool is_escaped(Str text, size_t at)
{
    size_t backslashes = 0;
    while (text.ptr[at - 1 - backslashes] == '\\')
        backslashes++;
    return backslashes % 2;
}

static size_t string_end_from(Str text, size_t at)
{
    while (at < text.len && (text.ptr[at] != '"' || is_escaped(text, at)))
        at++;
    return MIN(at, text.len);
}

size_t skim_string_end_portably(Str text)
{
    return string_end_from(text, 1);
}

size_t skim_string_end(Str text)
{
    size_t at = 2;
    if (str_at(text, 1) == '"')
        return 1;
#ifdef HAS_BYTE_VECTORS
    // A quote after exactly one backslash, as quoted code is full of, does not stop the loop.
    for (; at + sizeof(Bytes) <= text.len; at += sizeof(Bytes)) {
        const char *block = text.ptr + at;
        Bytes maybe_bare =
            (Bytes)(bytes_at(block - 1) != '\\') | (Bytes)(bytes_at(block - 2) == '\\');
        uint32_t quotes = mask_of((Bytes)(bytes_at(block) == '"') & maybe_bare);
        for (; quotes; quotes &= quotes - 1)
            if (!is_escaped(text, at + (size_t)__builtin_ctz(quotes)))
                return at + (size_t)__builtin_ctz(quotes);
    }
#endif
    return string_end_from(text, at);
}

static inline Str after_blanks(Str text)
{
    while (text.len && is_space(text.ptr[0]))
        text = (Str){text.ptr + 1, text.len - 1};
    return text;
}

// NOT_FOUND if it is not closed.
static size_t container_length(Str text)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.ptr[at];
        if (c == '"')
            at += skim_string_end(str_skip(text, at));
        else if (c == '{' || c == '[')
            depth++;
        else if ((c == '}' || c == ']') && --depth == 0)
            return at + 1;
    }
    return NOT_FOUND;
}

static size_t value_length(Skim value)
{
    if (skim_starts(value, '"'))
        return skim_string_end(value.rest) + 1;
    if (skim_starts(value, '{') || skim_starts(value, '['))
        return container_length(value.rest);
    size_t length = 0;
    for (char c; (c = str_at(value.rest, length)) > ' ' && c != ',' && c != '}' && c != ']';)
        length++;
    return length;
}

// What follows the value and then `separator`; absent if something else does.
static inline Skim after(Skim value, size_t length, char separator)
{
    Str rest = after_blanks(str_skip(value.rest, length));
    if (str_at(rest, 0) != separator)
        return (Skim){0};
    return (Skim){after_blanks(str_skip(rest, 1))};
}

Skim skim(Str document)
{
    str_eat(&document, BOM);
    return (Skim){after_blanks(document)};
}

Skim skim_first(Skim list)
{
    Skim first = after(list, 0, '[');
    return skim_starts(first, ']') ? (Skim){0} : first;
}

Skim skim_next(Skim element)
{
    return after(element, value_length(element), ',');
}

static Skim member(Skim map, Str wanted)
{
    for (Skim key = after(map, 0, '{'); skim_starts(key, '"');) {
        size_t end = skim_string_end(key.rest);
        Skim value = after(key, end + 1, ':');
        if (str_eq((Str){key.rest.ptr + 1, end - 1}, wanted))
            return value;
        key = skim_next(value);
    }
    return (Skim){0};
}

Skim skim_get(Skim map, const char *path)
{
    size_t length = 0;
    while (path[length] && path[length] != '.')
        length++;
    Skim value = member(map, (Str){path, length});
    return path[length] ? skim_get(value, path + length + 1) : value;
}

void skim_pick(Skim map, const Str *keys, Skim *values, size_t count)
{
    memset(values, 0, count * sizeof *values);
    for (Skim key = after(map, 0, '{'); skim_starts(key, '"');) {
        Str name = skim_word(key);
        Skim value = after(key, name.len + 2, ':');
        for (size_t i = 0; i < count; i++)
            if (!values[i].rest.len && str_eq(name, keys[i]))
                values[i] = value;
        key = skim_next(value);
    }
}

bool skim_is_true(Skim value)
{
    return str_starts(value.rest, "true");
}

bool skim_is_false(Skim value)
{
    return str_starts(value.rest, "false");
}

bool skim_exists(Skim value)
{
    return value.rest.len && !str_starts(value.rest, "null");
}

size_t skim_count(Skim value)
{
    return str_to_count(str_take(value.rest, 32));
}

Str skim_word(Skim value)
{
    if (!skim_starts(value, '"'))
        return S("");
    return (Str){value.rest.ptr + 1, skim_string_end(value.rest) - 1};
}

static bool eat_code_unit(Str *text, int32_t *unit)
{
    Str digits = str_take(str_skip(*text, 2), 4);
    if (!str_starts(*text, "\\u") || str_span(digits, HEX_DIGITS) != 4)
        return false;
    *unit = 0;
    for (size_t i = 0; i < digits.len; i++)
        *unit = *unit * 16 + hex_value(digits.ptr[i]);
    *text = str_skip(*text, 6);
    return true;
}

static int32_t eat_code_point(Str *text)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, END = 0xE000 };
    int32_t high;
    if (!eat_code_unit(text, &high)) {
        *text = str_skip(*text, 2);
        return REPLACEMENT_CHARACTER;
    }
    if (high < HIGH || high >= END)
        return high;
    int32_t low;
    Str rest = *text;
    if (high >= LOW || !eat_code_unit(&rest, &low) || low < LOW || low >= END)
        return REPLACEMENT_CHARACTER;
    *text = rest;
    return 0x10000 + ((high - HIGH) << 10) + (low - LOW);
}

static void add_escaped(Buf *out, Str *text)
{
    static const char meanings[256] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                       ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
    char meaning = meanings[(unsigned char)str_at(*text, 1)];
    if (meaning) {
        buf_char(out, meaning);
        *text = str_skip(*text, 2);
    } else {
        buf_rune(out, eat_code_point(text));
    }
}

void skim_decode(Buf *out, Skim value, size_t most)
{
    size_t start = out->len;
    for (Str rest = skim_word(value); rest.len && out->len - start < most;) {
        Str plain = str_take(rest, most - (out->len - start));
        const char *escape = memchr(plain.ptr, '\\', plain.len);
        if (escape)
            plain.len = (size_t)(escape - plain.ptr);
        buf_add(out, plain);
        rest = str_skip(rest, plain.len);
        if (escape)
            add_escaped(out, &rest);
    }
}

Str skim_text(Arena *arena, Skim value)
{
    Buf out = buf_new(arena);
    out.cap = skim_word(value).len;
    out.ptr = out.cap ? arena_alloc_unzeroed(arena, out.cap) : NULL;
    skim_decode(&out, value, SIZE_MAX);
    return buf_str(&out);
}

Str skim_source(Skim value)
{
    return str_take(value.rest, value_length(value));
}

bool skim_is_whole(Skim document)
{
    if (!skim_starts(document, '{'))
        return false;
    size_t length = container_length(document.rest);
    return length != NOT_FOUND && !after_blanks(str_skip(document.rest, length)).len;
}
