// A text as a model would read it, with the way back to the bytes that are really there.
#pragma once

#include "base/buf.h"
#include "base/span.h"

// From here on the two texts run in step, up to the next anchor.
typedef struct {
    size_t read, source;
} Anchor;

typedef struct {
    Buf text;
    VEC(Anchor) anchors;
} Reading;

// Says that whatever is added to the text next comes from this offset of the source.
void reading_anchor(Reading *reading, size_t source);

size_t reading_to_source(const Reading *reading, size_t offset);
size_t reading_from_source(const Reading *reading, size_t source);
// The bytes that a part of the reading came from.
Span reading_source_span(const Reading *reading, Span span);
