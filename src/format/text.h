// Bytes to text.
#pragma once

#include "base/str.h"

#define BOM "\xEF\xBB\xBF"

// Valid UTF-8 with LF line ends. Each invalid sequence becomes U+FFFD, and a BOM stays.
Str text_normalize(Arena *arena, Str bytes);

bool text_is_utf16(Str bytes);
// As text_normalize(), but UTF-16 is understood and a BOM is dropped.
Str text_decode(Arena *arena, Str bytes);

// Exactly, as iconv does. False if the bytes are not valid in that encoding.
bool text_convert(Arena *arena, Str bytes, const char *encoding, Str *utf8);

// Where, in UTF-8 `bytes`, the byte at `offset` of their decoded text came from.
size_t text_source_offset(Str bytes, size_t offset);

// The line, from 1, that holds the byte at `offset`.
size_t text_line_at(Str text, size_t offset);
Str text_line(Str text, size_t line);

Str base64(Arena *arena, Str bytes);
