// One pass of the rules over a text, as it stands.
#pragma once

#include "base/span.h"
#include "threat/scanner.h"

enum { MOST_HITS = 500, LONGEST_QUOTE = 2000 };

typedef struct {
    Str text;
    TextKind kind;
    size_t frontmatter;
} Source;

// Hits that are not yet placed: `start` and `end` are offsets in the whole text.
typedef struct {
    Hits hits;
    size_t counts[THREAT_COUNT][2];
} Matches;

// Quoted ones are capped apart, so that a flood of them cannot crowd out a real one.
static inline bool has_room_for(Matches *matches, Hit hit)
{
    return matches->counts[hit.threat][hit.is_quoted]++ < MOST_HITS;
}

typedef struct {
    Matches in_lines;  // In line order
    Matches joined;    // With wrapped lines read as one; some are in `in_lines` too
    VEC(Span) encoded; // What may be base64
    bool has_disguise;
    size_t gave_up_at; // One more than an offset at which a pattern reached its limit
} LineScan;

LineScan scan_lines(Arena *arena, Scanner *scanner, Source source);
