// Code points in strings that may not be valid UTF-8.
#pragma once

#include "base/buf.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct {
    int32_t code; // REPLACEMENT_CHARACTER for a maximal invalid sequence
    uint8_t size;
    bool valid;
} Rune;

Rune utf8_decode_multibyte(Str s);

// The first code point of a string that is not empty.
static inline Rune utf8_decode(Str s)
{
    unsigned char first = (unsigned char)s.ptr[0];
    if (first < 0x80)
        return (Rune){.code = first, .size = 1, .valid = true};
    return utf8_decode_multibyte(s);
}

static inline bool utf8_next(Str *rest, Rune *rune)
{
    if (!rest->len)
        return false;
    *rune = utf8_decode(*rest);
    *rest = str_skip(*rest, rune->size);
    return true;
}

void buf_rune(Buf *buf, int32_t code);
// \uXXXX, as a surrogate pair above U+FFFF.
void buf_rune_escaped(Buf *buf, int32_t code);

bool rune_is_wide_space(int32_t code);
int32_t rune_wide_lower(int32_t code);

static inline bool rune_is_space(int32_t code)
{
    return code < 0x80 ? is_space(code) : rune_is_wide_space(code);
}

static inline int32_t rune_lower(int32_t code)
{
    return code < 0x80 ? to_lower((char)code) : rune_wide_lower(code);
}

bool rune_is_letter(int32_t code);
// False for controls, bidi marks and anything else that is invisible or steers a terminal.
bool rune_is_showable(int32_t code);

size_t ascii_prefix(Str s);
size_t utf8_valid_prefix(Str s); // In bytes.
bool utf8_is_showable(Str s);
size_t utf8_length(Str s);
size_t utf8_width(Str s); // In terminal columns.
Str utf8_take(Str s, size_t code_points);
Str utf8_trim(Str s);
// Trimmed, with each run of white space as one space.
Str utf8_one_line(Arena *arena, Str s);
