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

// Negative for what is no digit.
static int digit_value(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    if (c == '+' || c == '-')
        return 62;
    return c == '/' || c == '_' ? 63 : -1;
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
