// Decodes UTF-8, and asks utf8proc what a code point is. Runs of ASCII are passed over sixteen
// bytes at a time.
#include "base/utf8.h"

#include "base/bytes.h"

#include <utf8proc.h>

Rune utf8_decode_multibyte(Str s)
{
    const unsigned char *bytes = (const unsigned char *)s.ptr;
    unsigned lead = bytes[0];
    Rune invalid = {.code = REPLACEMENT_CHARACTER, .size = 1};
    if (lead < 0xC2 || lead > 0xF4)
        return invalid;

    // The second byte's range rules out overlong forms, surrogates and codes past U+10FFFF.
    uint8_t size = (uint8_t)(2 + (lead >= 0xE0) + (lead >= 0xF0));
    unsigned low = 0x80;
    unsigned high = 0xBF;
    if (lead == 0xE0)
        low = 0xA0;
    else if (lead == 0xF0)
        low = 0x90;
    else if (lead == 0xED)
        high = 0x9F;
    else if (lead == 0xF4)
        high = 0x8F;
    unsigned code = lead & (0xFFU >> (size + 1));
    for (; invalid.size < size; invalid.size++, low = 0x80, high = 0xBF) {
        if (invalid.size == s.len || bytes[invalid.size] < low || bytes[invalid.size] > high)
            return invalid;
        code = code << 6 | (bytes[invalid.size] & 0x3FU);
    }
    return (Rune){.code = (int32_t)code, .size = size, .valid = true};
}

void buf_rune(Buf *buf, int32_t code)
{
    if (code < 0x80) {
        buf_char(buf, (char)code);
        return;
    }
    buf_reserve(buf, 4);
    buf->len += (size_t)utf8proc_encode_char(code, (utf8proc_uint8_t *)buf->ptr + buf->len);
}

void buf_rune_escaped(Buf *buf, int32_t code)
{
    if (code > 0xFFFF) {
        buf_rune_escaped(buf, 0xD800 + ((code - 0x10000) >> 10));
        code = 0xDC00 + (code & 0x3FF);
    }
    buf_add(buf, S("\\u"));
    buf_hex(buf, (uint64_t)code, 4);
}

int32_t rune_wide_lower(int32_t code)
{
    return utf8proc_tolower(code);
}

bool rune_is_letter(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool rune_is_wide_space(int32_t code)
{
    return code == 0x85 || code == 0x2028 || code == 0x2029 ||
           utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

bool rune_is_showable(int32_t code)
{
    if (code < 0x80)
        return code >= ' ' && code <= '~';
    const utf8proc_property_t *property = utf8proc_get_property(code);
    switch (property->category) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return false;
    default:
        // U+FE0F only picks an emoji's style, and is everywhere in ordinary text.
        return !property->ignorable || code == 0xFE0F;
    }
}

size_t ascii_prefix(Str s)
{
    size_t at = 0;
#ifdef HAS_BYTE_VECTORS
    for (; at + sizeof(Bytes) <= s.len; at += sizeof(Bytes)) {
        uint32_t wide = mask_of((Bytes)(bytes_at(s.ptr + at) >= 0x80));
        if (wide)
            return at + (size_t)__builtin_ctz(wide);
    }
#endif
    while (at < s.len && !(s.ptr[at] & 0x80))
        at++;
    return at;
}

size_t utf8_valid_prefix(Str s)
{
    size_t at = 0;
    while ((at += ascii_prefix(str_skip(s, at))) < s.len) {
        for (Rune rune; str_at(s, at) & 0x80; at += rune.size) {
            rune = utf8_decode_multibyte(str_skip(s, at));
            if (!rune.valid)
                return at;
        }
    }
    return at;
}

bool utf8_is_showable(Str s)
{
    for (Rune rune; utf8_next(&s, &rune);)
        if (!rune.valid || !rune_is_showable(rune.code))
            return false;
    return true;
}

size_t utf8_length(Str s)
{
    size_t length = 0;
    for (Rune rune; utf8_next(&s, &rune);)
        length++;
    return length;
}

size_t utf8_width(Str s)
{
    size_t width = 0;
#ifdef HAS_BYTE_VECTORS
    for (; s.len >= sizeof(Bytes) && !mask_of((Bytes)(bytes_at(s.ptr) - ' ' > '~' - ' '));
         width += sizeof(Bytes))
        s = str_skip(s, sizeof(Bytes));
#endif
    for (Rune rune; utf8_next(&s, &rune);)
        width += rune.code >= ' ' && rune.code <= '~' ? 1 : (size_t)utf8proc_charwidth(rune.code);
    return width;
}

Str utf8_take(Str s, size_t code_points)
{
    if (code_points >= s.len)
        return s;
    size_t plain = ascii_prefix(str_take(s, code_points));
    Str rest = str_skip(s, plain);
    code_points -= plain;
    for (Rune rune; code_points && utf8_next(&rest, &rune);)
        code_points--;
    return str_take(s, s.len - rest.len);
}

Str utf8_trim(Str s)
{
    while (s.len && rune_is_space(utf8_decode(s).code))
        s = str_skip(s, utf8_decode(s).size);
    while (s.len) {
        size_t start = s.len - 1;
        while (start > 0 && s.len - start < 3 && (s.ptr[start] & 0xC0) == 0x80)
            start--;
        Rune last = utf8_decode(str_skip(s, start));
        if (!rune_is_space(last.code) || start + last.size != s.len)
            break;
        s.len = start;
    }
    return s;
}

Str utf8_one_line(Arena *arena, Str s)
{
    Buf out = buf_new(arena);
    s = utf8_trim(s);
    buf_reserve(&out, s.len);
    bool after_space = false;
    for (Rune rune; utf8_next(&s, &rune);) {
        bool space = rune_is_space(rune.code);
        if (!space && rune.code < 0x80)
            buf_char(&out, (char)rune.code);
        else if (!space || !after_space)
            buf_rune(&out, space ? ' ' : rune.code);
        after_space = space;
    }
    return buf_str(&out);
}
