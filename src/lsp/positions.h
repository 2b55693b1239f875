// Byte offsets to the protocol's positions, and back. A line ends at LF, CRLF or a lone CR.
#pragma once

#include "secret/object.h"

// What the characters of a line are counted in.
typedef enum { UNIT_UTF16, UNIT_UTF8, UNIT_UTF32 } PositionUnit;

typedef struct {
    size_t line, character; // From 0
} Position;

Position position_at(Str text, size_t offset, PositionUnit unit);
// A position past the end of its line, or of the text, is at that end. One inside a character is
// before it.
size_t position_offset(Str text, Position position, PositionUnit unit);

// False if the value is not of that form.
bool read_position(const Value *value, Str text, PositionUnit unit, size_t *offset);
bool read_range(const Value *value, Str text, PositionUnit unit, Span *span);
// `text` may start with a BOM, which an editor does not count.
void put_range(Object holder, Str text, Span span, PositionUnit unit);
// For a file whose text is not at hand. `line` is from 1, or 0 for the top.
void put_line_range(Object holder, size_t line);
