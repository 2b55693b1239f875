// The o200k_base vocabulary as read-only tables, which tools/build_vocabulary.c generates.
#pragma once

#include "base/map.h"

enum {
    VOCABULARY_RANK_BITS = 18,
    VOCABULARY_SLOTS = 1 << 19,
    VOCABULARY_LONGEST = 128,
};

// Token `rank` is the bytes from vocabulary_offsets[rank] up to the next offset.
extern const unsigned char vocabulary_bytes[];
extern const uint32_t vocabulary_offsets[];
// Open addressing. A slot is 0, or vocabulary_tag() plus the rank plus one.
extern const uint32_t vocabulary_slots[VOCABULARY_SLOTS];

static inline uint64_t vocabulary_hash(Str token)
{
    return hash_bytes(token, 0);
}

// Hash bits kept in the slot, so that most misses never look at the token's bytes.
static inline uint32_t vocabulary_tag(uint64_t hash)
{
    return (uint32_t)(hash >> 32) >> VOCABULARY_RANK_BITS << VOCABULARY_RANK_BITS;
}
