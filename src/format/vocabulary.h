// The o200k_base vocabulary as read-only tables, which tools/build_vocabulary.c generates.
#pragma once

#include "base/bytes.h"
#include "base/map.h"

enum {
    VOCABULARY_RANK_BITS = 18,
    VOCABULARY_SLOTS = 3 << 17,
    VOCABULARY_LONGEST = 128,
};

// Open addressing. A slot is 0, or vocabulary_tag() plus the rank plus one.
extern const uint64_t vocabulary_slots[VOCABULARY_SLOTS];

// The rank plus one of each token of two bytes, or 0. Every merge starts with these.
extern const uint32_t byte_pair_ranks[1 << 16];

static inline size_t byte_pair_slot(const char *pair)
{
    return (size_t)(unsigned char)pair[0] << 8 | (unsigned char)pair[1];
}

static inline uint64_t vocabulary_hash(Str token)
{
    return hash_bytes(token, 0);
}

// These 46 bits of its hash stand for the token, so that a lookup misses the processor's cache only
// once. About one lookup in 10^13 takes some other text for a token.
static inline uint64_t vocabulary_tag(uint64_t hash)
{
    return hash >> VOCABULARY_RANK_BITS << VOCABULARY_RANK_BITS;
}

// The commonest short tokens again, each whole in its one slot, so that most pieces cost one look
// at a table that fits the cache.
enum { COMMON_BITS = 15, LONGEST_COMMON = 15 };

typedef struct {
    uint64_t head, tail; // The bytes, then zeros, and last the length
} CommonToken;

extern const CommonToken common_tokens[1 << COMMON_BITS];

// It reads 16 bytes.
static inline CommonToken common_token(const char *start, size_t size)
{
    return (CommonToken){.head = word_at(start, size),
                         .tail = word_at(start + 8, size - MIN(size, 8)) | (uint64_t)size << 56};
}

static inline size_t common_slot(CommonToken token)
{
    return (token.head * 0x9E3779B97F4A7C15U + token.tail) * 0xD6E8FEB86659FD93U >>
           (64 - COMMON_BITS);
}
