// Finds the ends of lines byte by byte.
#include "format/lines.h"

Span line_from(Str bytes, size_t start)
{
    size_t end = start;
    while (end < bytes.len && bytes.ptr[end] != '\n' && bytes.ptr[end] != '\r')
        end++;
    return (Span){start, end};
}

size_t line_after(Str bytes, Span line)
{
    if (str_starts(str_skip(bytes, line.end), "\r\n"))
        return line.end + 2;
    return MIN(line.end + 1, bytes.len);
}

Span line_number(Str bytes, size_t index)
{
    Span line = line_from(bytes, 0);
    for (; index && line.start < bytes.len; index--)
        line = line_from(bytes, line_after(bytes, line));
    return line;
}
