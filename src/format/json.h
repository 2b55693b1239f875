// Reading and writing JSON.
#pragma once

#include "format/value.h"

// Comments, trailing commas and a BOM are read and noted, since agents differ on each.
typedef struct {
    const Value *root; // NULL on error
    Error error;       // Never quotes the input, which may hold secrets
    bool has_bom, is_empty;
    size_t comment_line, trailing_comma_line; // The first of each; 0 for none
} Json;

Json json_parse(Arena *arena, Str bytes);
// The same with another limit on nesting.
Json json_parse_nested(Arena *arena, Str bytes, size_t most_levels);
// Of the comment that starts `text`, without its line end; 0 if none does.
size_t json_comment_length(Str text);

typedef enum {
    JSON_INDENTED,  // Two spaces a level
    JSON_STORED,    // The same, but visible characters beyond ASCII stay as they are
    JSON_COMPACT,   // One line with no spaces
    JSON_TERSE,     // The same, with visible characters beyond ASCII as they are
    JSON_CANONICAL, // One line with sorted keys, as fingerprints use
} JsonStyle;

Str json_text(Arena *arena, const Value *value, JsonStyle style);
// As loadout stores a file: JSON_STORED, and a final line end.
Str stored_json(Arena *arena, const Value *value);
// As json_text(), for a part of a larger text, `depth` levels in.
void json_write(Buf *out, const Value *value, JsonStyle style, size_t depth);
