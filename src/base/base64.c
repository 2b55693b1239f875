// Regroups bits from eights to sixes and back.
#include "base/base64.h"

#include "base/buf.h"

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" DIGITS "+/";

Str to_base64(Arena *arena, Str bytes)
{
    Buf text = buf_new(arena);
    buf_reserve(&text, (bytes.len + 2) / 3 * 4);
    for (; bytes.len; bytes = str_skip(bytes, MIN(bytes.len, 3))) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (uint8_t)str_at(bytes, i);
        for (size_t i = 0; i < 4; i++)
            buf_char(&text, (char)(i > bytes.len ? '=' : ALPHABET[group >> (18 - 6 * i) & 63]));
    }
    return buf_str(&text);
}

#define THIRTEEN_FROM(n)                                                                  \
    (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7, (n) + 8, (n) + 9, \
        (n) + 10, (n) + 11, (n) + 12

// Negative for what is no digit.
static int digit_value(char c)
{
    static const uint8_t values_plus_one[UINT8_MAX + 1] = {['A'] = THIRTEEN_FROM(1),
                                                           THIRTEEN_FROM(14),
                                                           ['a'] = THIRTEEN_FROM(27),
                                                           THIRTEEN_FROM(40),
                                                           ['0'] = 53,
                                                           54,
                                                           55,
                                                           56,
                                                           57,
                                                           58,
                                                           59,
                                                           60,
                                                           61,
                                                           62,
                                                           ['+'] = 63,
                                                           ['-'] = 63,
                                                           ['/'] = 64,
                                                           ['_'] = 64};
    return values_plus_one[(unsigned char)c] - 1;
}

Str from_base64(Arena *arena, Str text)
{
    Buf bytes = buf_new(arena);
    buf_reserve(&bytes, text.len);
    uint32_t bits = 0;
    int held = 0;
    for (size_t i = 0; i < text.len; i++) {
        int value = digit_value(text.ptr[i]);
        if (value < 0)
            continue;
        bits = bits << 6 | (uint32_t)value;
        held += 6;
        if (held >= 8) {
            held -= 8;
            buf_char(&bytes, (char)(bits >> held));
        }
    }
    return buf_str(&bytes);
}

Str to_base64url(Arena *arena, Str bytes)
{
    Str text = to_base64(arena, bytes);
    text = str_take(text, str_span_not(text, "="));
    return str_swap(arena, str_swap(arena, text, "+", '-'), "/", '_');
}
