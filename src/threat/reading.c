// An anchor is kept only where a reading and its source fall out of step.
#include "threat/reading.h"

void reading_anchor(Reading *reading, size_t source)
{
    Anchor anchor = {.read = reading->text.len, .source = source};
    if (reading->anchors.len) {
        Anchor *last = &LAST(reading->anchors);
        if (anchor.read - last->read == source - last->source)
            return;
        if (anchor.read == last->read) {
            *last = anchor;
            return;
        }
    }
    PUSH(reading->text.arena, reading->anchors, anchor);
}

size_t reading_to_source(const Reading *reading, size_t offset)
{
    const Anchor *anchors = reading->anchors.at;
    size_t low = 0;
    for (size_t high = reading->anchors.len; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (anchors[middle].read <= offset)
            low = middle;
        else
            high = middle;
    }
    size_t source = anchors[low].source + offset - anchors[low].read;
    if (low + 1 < reading->anchors.len)
        return MIN(source, anchors[low + 1].source);
    return source;
}

size_t reading_from_source(const Reading *reading, size_t source)
{
    size_t offset = 0;
    FOR_EACH (anchor, reading->anchors) {
        if (anchor.source > source)
            return MIN(offset, anchor.read);
        offset = anchor.read + source - anchor.source;
    }
    return MIN(offset, reading->text.len);
}

Span reading_source_span(const Reading *reading, Span span)
{
    return (Span){.start = reading_to_source(reading, span.start),
                  .end = reading_to_source(reading, span.end)};
}
