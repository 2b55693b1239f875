#include "format/text.h"

#include "base/utf8.h"

#include <iconv.h>
#include <nettle/base64.h>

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

static bool is_big_endian(Str bytes)
{
    return str_starts(bytes, "\xFE\xFF") || bytes.ptr[0] == '\0';
}

bool text_is_utf16(Str bytes)
{
    if (str_starts(bytes, "\xFF\xFE") || str_starts(bytes, "\xFE\xFF"))
        return true;
    // With no BOM, the sign is ASCII in every other byte.
    enum { SAMPLE = 8 };
    if (bytes.len < SAMPLE)
        return false;
    for (size_t i = 0; i < SAMPLE; i++)
        if ((bytes.ptr[i] == '\0') != (i % 2 != is_big_endian(bytes)))
            return false;
    return true;
}

static int32_t unit_at(Str bytes, size_t at, bool big_endian)
{
    unsigned first = (unsigned char)str_at(bytes, at);
    unsigned second = (unsigned char)str_at(bytes, at + 1);
    return (int32_t)(big_endian ? first << 8 | second : second << 8 | first);
}

static Str from_utf16(Arena *arena, Str bytes)
{
    Buf out = buf_new(arena);
    bool big_endian = is_big_endian(bytes);
    for (size_t at = 0; at + 1 < bytes.len; at += 2) {
        int32_t code = unit_at(bytes, at, big_endian);
        int32_t next = unit_at(bytes, at + 2, big_endian);
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10) + (next & 0x3FF);
            at += 2;
        }
        buf_rune(&out, code >= 0xD800 && code <= 0xDFFF ? REPLACEMENT_CHARACTER : code);
    }
    return buf_str(&out);
}

Str text_decode(Arena *arena, Str bytes)
{
    Str text = text_normalize(arena, text_is_utf16(bytes) ? from_utf16(arena, bytes) : bytes);
    str_eat(&text, BOM);
    return text;
}

bool text_convert(Arena *arena, Str bytes, const char *encoding, Str *utf8)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 2 * bytes.len + 1;
    char *start = arena_alloc_unzeroed(arena, room);
    char *in = (char *)bytes.ptr;
    char *out = start;
    bool is_valid = iconv(converter, &in, &bytes.len, &out, &room) != SIZE_MAX;
    iconv_close(converter);
    *utf8 = (Str){start, (size_t)(out - start)};
    return is_valid;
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

Str text_line(Str text, size_t line)
{
    for (; line > 1 && text.len; line--)
        str_cut(&text, '\n');
    return str_cut(&text, '\n');
}

Str base64(Arena *arena, Str bytes)
{
    size_t length = BASE64_ENCODE_RAW_LENGTH(bytes.len);
    char *text = arena_alloc_unzeroed(arena, length);
    base64_encode_raw(text, bytes.len, (const uint8_t *)bytes.ptr);
    return (Str){text, length};
}
