// Where a cursor stands in the keys of a text that is being typed, and so need not parse.
#pragma once

#include "base/span.h"

typedef enum { CURSOR_IN_JSON, CURSOR_IN_TOML, CURSOR_IN_FRONTMATTER } CursorSyntax;

typedef enum { AT_NOTHING, AT_KEY, AT_VALUE } CursorPlace;

typedef struct {
    CursorPlace place;
    Strs path;      // To the map of the key, or to the value. An item of a list is an empty step.
    Span word;      // Around the cursor; may be empty
    bool is_quoted; // It is inside a string
    bool has_colon; // Its key is already followed by ':' or '='
} Cursor;

Cursor cursor_at(Arena *arena, Str text, size_t offset, CursorSyntax syntax);
