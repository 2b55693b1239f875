// What a model said about pairs of overlapping descriptions. A verdict lasts until a name or a
// description changes.
#pragma once

#include "state/cache.h"

#define VERDICT_KINDS "distinct description_collision scope_overlap"

typedef struct {
    Str kind, rationale, detail;
    Str model, program_version, date;
    Str rewrite_target, rewrite_text, rewrite_reason;
} Verdict;

typedef struct {
    const Asset *a, *b;
    Str key;
} RivalPair;

typedef VEC(RivalPair) RivalPairs;

bool is_overlap(const Finding *finding);
// None for a cluster of more than 200, whose pairs nobody could pay to have judged.
RivalPairs rival_pairs(Arena *arena, const Finding *overlap);

// With no `kind` if it is missing or corrupt.
Verdict verdict_read(Arena *arena, Cache cache, Str key);
Error verdict_save(Arena *arena, Cache cache, Str key, Verdict verdict);
bool lacks_rewrite(Verdict verdict);

typedef struct {
    size_t unjudged, rewrites_pending;
} VerdictTally;

// Adds the verdicts to each overlap among `active`, and makes it a note if they clear it. `unacked`
// are all the findings that may cast doubt on a member.
VerdictTally apply_verdicts(Arena *arena, Findings active, Findings unacked);
