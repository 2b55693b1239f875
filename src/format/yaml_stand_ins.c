// See yaml_stand_ins.h.
#include "format/yaml_stand_ins.h"

#include "base/buf.h"
#include "base/utf8.h"

#define STAND_IN_PREFIX "\xEF\xB7"
#define BACKSLASH_STAND_IN STAND_IN_PREFIX "\x90"

static const struct {
    const char *character, *stand_in;
} FORMER_LINE_BREAKS[] = {
    {"\xC2\x85", STAND_IN_PREFIX "\x91"},
    {"\xE2\x80\xA8", STAND_IN_PREFIX "\x92"},
    {"\xE2\x80\xA9", STAND_IN_PREFIX "\x93"},
};

enum { HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00, SURROGATE_COUNT = 0x400 };

// Takes one \uXXXX of that half, and returns its place in the half; -1 if there is none.
static int32_t eat_surrogate(Str *text, const char *backslash, int32_t half)
{
    if (!str_eat(text, backslash) || !str_eat(text, "u") ||
        str_span(str_take(*text, 4), HEX_DIGITS) < 4)
        return -1;
    int32_t code = 0;
    for (size_t i = 0; i < 4; i++)
        code = code * 16 + hex_value(text->ptr[i]);
    *text = str_skip(*text, 4);
    return code >= half && code < half + SURROGATE_COUNT ? code - half : -1;
}

// Takes a pair and returns its code point, or takes nothing and returns 0.
static int32_t eat_pair(Str *text, const char *backslash)
{
    Str rest = *text;
    int32_t high = eat_surrogate(&rest, backslash, HIGH_SURROGATES);
    int32_t low = eat_surrogate(&rest, backslash, LOW_SURROGATES);
    if (high < 0 || low < 0)
        return 0;
    *text = rest;
    return 0x10000 + high * SURROGATE_COUNT + low;
}

Str yaml_with_stand_ins(Arena *arena, Str text)
{
    if (str_has(text, STAND_IN_PREFIX))
        return S("");
    Buf out = buf_new(arena);
    for (Str rest = text; rest.len;) {
        Str start = rest;
        if (eat_pair(&rest, "\\")) {
            Str pair = str_take(start, start.len - rest.len);
            buf_add(&out, str_replace(arena, pair, "\\", S(BACKSLASH_STAND_IN)));
        } else if (str_eat(&rest, "\\\\")) {
            buf_add(&out, S("\\\\"));
        } else {
            buf_char(&out, rest.ptr[0]);
            rest = str_skip(rest, 1);
        }
    }
    Str changed = buf_str(&out);
    for (size_t i = 0; i < COUNT_OF(FORMER_LINE_BREAKS); i++)
        changed = str_replace(arena, changed, FORMER_LINE_BREAKS[i].character,
                              str(FORMER_LINE_BREAKS[i].stand_in));
    return str_eq(changed, text) ? S("") : changed;
}

Str yaml_without_stand_ins(Arena *arena, Str scalar, bool has_escapes)
{
    if (!str_has(scalar, STAND_IN_PREFIX))
        return scalar;
    for (size_t i = 0; i < COUNT_OF(FORMER_LINE_BREAKS); i++)
        scalar = str_replace(arena, scalar, FORMER_LINE_BREAKS[i].stand_in,
                             str(FORMER_LINE_BREAKS[i].character));
    if (!has_escapes)
        return str_replace(arena, scalar, BACKSLASH_STAND_IN, S("\\"));
    Buf out = buf_new(arena);
    while (scalar.len) {
        int32_t code = eat_pair(&scalar, BACKSLASH_STAND_IN);
        if (code) {
            buf_rune(&out, code);
            continue;
        }
        buf_char(&out, scalar.ptr[0]);
        scalar = str_skip(scalar, 1);
    }
    return buf_str(&out);
}
