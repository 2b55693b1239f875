// Ranges of bytes in a text, and replacements for them.
#pragma once

#include "base/buf.h"

// From `start` up to, but without, `end`.
typedef struct {
    size_t start, end;
} Span;

typedef struct {
    Span span;
    Str text;
} Splice;

typedef VEC(Splice) Splices;

static inline Str span_text(Str text, Span span)
{
    return str_skip(str_take(text, span.end), span.start);
}

// The splices must be in order, and must not overlap.
static inline Str splices_apply(Arena *arena, Str text, Splices splices)
{
    Buf out = buf_new(arena);
    size_t copied = 0;
    FOR_EACH (splice, splices) {
        buf_add(&out, span_text(text, (Span){copied, splice.span.start}));
        buf_add(&out, splice.text);
        copied = splice.span.end;
    }
    buf_add(&out, str_skip(text, copied));
    return buf_str(&out);
}
