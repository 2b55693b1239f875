// Lines are found by their bytes, and only the last one is decoded.
#include "lsp/positions.h"

#include "base/utf8.h"
#include "format/lines.h"
#include "format/text.h"

static size_t units_of(Rune rune, PositionUnit unit)
{
    if (unit == UNIT_UTF8)
        return rune.size;
    return unit == UNIT_UTF16 && rune.code > 0xFFFF ? 2 : 1;
}

Position position_at(Str text, size_t offset, PositionUnit unit)
{
    Position position = {0};
    offset = MIN(offset, text.len);
    Span line = line_from(text, 0);
    for (size_t next; (next = line_after(text, line)) > line.end && next <= offset;) {
        line = line_from(text, next);
        position.line++;
    }
    Str before = span_text(text, (Span){line.start, MIN(offset, line.end)});
    for (Rune rune; utf8_next(&before, &rune);)
        position.character += units_of(rune, unit);
    return position;
}

size_t position_offset(Str text, Position position, PositionUnit unit)
{
    Span line = line_number(text, position.line);
    Str rest = span_text(text, line);
    size_t offset = line.start;
    size_t counted = 0;
    for (Rune rune; utf8_next(&rest, &rune); offset += rune.size) {
        counted += units_of(rune, unit);
        if (counted > position.character)
            break;
    }
    return offset;
}

static bool read_count(const Value *value, size_t *count)
{
    if (!value_is(value, VALUE_INTEGER) || !str_all(value->text, DIGITS))
        return false;
    *count = str_to_count(value->text);
    return true;
}

bool read_position(const Value *value, Str text, PositionUnit unit, size_t *offset)
{
    Position position;
    if (!read_count(value_get(value, "line"), &position.line) ||
        !read_count(value_get(value, "character"), &position.character))
        return false;
    *offset = position_offset(text, position, unit);
    return true;
}

bool read_range(const Value *value, Str text, PositionUnit unit, Span *span)
{
    return read_position(value_get(value, "start"), text, unit, &span->start) &&
           read_position(value_get(value, "end"), text, unit, &span->end) &&
           span->start <= span->end;
}

static void put_positions(Object holder, Position start, Position end)
{
    Object range = put_object(holder, "range");
    Object from = put_object(range, "start");
    Object to = put_object(range, "end");
    put_count(from, "line", start.line);
    put_count(from, "character", start.character);
    put_count(to, "line", end.line);
    put_count(to, "character", end.character);
}

void put_range(Object holder, Str text, Span span, PositionUnit unit)
{
    size_t hidden = str_eat(&text, BOM) ? strlen(BOM) : 0;
    put_positions(holder, position_at(text, span.start - MIN(span.start, hidden), unit),
                  position_at(text, span.end - MIN(span.end, hidden), unit));
}

void put_line_range(Object holder, size_t line)
{
    Position start = {.line = line ? line - 1 : 0};
    put_positions(holder, start, start);
}
