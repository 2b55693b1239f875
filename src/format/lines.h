// Lines of a file's own bytes, which may end in LF, CRLF or a lone CR. A line's span is without its
// end.
#pragma once

#include "base/span.h"

Span line_from(Str bytes, size_t start);
// Where the next line starts; `line.end` if there is none.
size_t line_after(Str bytes, Span line);
// Counting from 0. Past the last line, it is empty and at the end of the bytes.
Span line_number(Str bytes, size_t index);
