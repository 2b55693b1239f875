// Lines that are read as one.
#pragma once

#include "threat/reading.h"

typedef enum {
    JOIN_COMMAND,   // After a backslash, a pipe or "&&"
    JOIN_PARAGRAPH, // Those, and the lines of a paragraph, a list item, a quotation or a comment
    JOIN_SENTENCE,  // The few nearest lines of a paragraph, as long as they start in lower case
} Joining;

// A quick test. If it fails, the line stands alone.
bool may_be_joined(Str text, Span line);
// Widens the span of a line to all that are joined with it.
Span joined_lines(Str text, Span line, Joining joining);

// Those lines as one, with a space for each line end and margin. Sources are offsets in `text`.
Reading unwrap(Arena *arena, Str text, Span lines);
