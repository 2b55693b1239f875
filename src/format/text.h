// Bytes to text. A byte order mark (BOM) names the encoding, and without one it is UTF-8.
#pragma once

#include "base/error.h"

#define BOM "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"

// Valid UTF-8 with LF line ends. Each invalid sequence becomes U+FFFD, and a BOM stays.
Str text_normalize(Arena *arena, Str bytes);

// "UTF-16" or "UTF-32", as iconv and people call them, if the bytes start with that BOM; else NULL.
const char *text_wide_encoding(Str bytes);
// As text_normalize(), but the BOM chooses the encoding, and is dropped.
Str text_decode(Arena *arena, Str bytes);
// Why text_decode() may not give the text that the file holds: NUL bytes with no BOM to explain
// them, or a fault in UTF-16 or UTF-32. Whoever calls a file clean must report this.
Error text_decoding_error(Arena *arena, Str bytes);

// For a text that a parser has failed on: a git conflict or NUL bytes explain more than the
// parser's own `error`. `first_line` is the number of the text's first line.
Error text_explain_failure(Str text, size_t first_line, Error error);
// Names the character if a parser stopped at `rest` for a no-break space, which nobody can see.
Error text_blame_no_break_space(Str rest, Error error);

// Where, in UTF-8 `bytes`, the byte at `offset` of their decoded text came from.
size_t text_source_offset(Str bytes, size_t offset);

// The line, from 1, that holds the byte at `offset`.
size_t text_line_at(Str text, size_t offset);
// Where that line starts, and where it ends, before any line feed.
size_t text_line_start(Str text, size_t offset);
size_t text_line_end(Str text, size_t offset);
Str text_line(Str text, size_t line);
