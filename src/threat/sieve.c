// Classifies 64 bytes at a time into bit masks, lists where words start, and drops the words whose
// first few bytes begin no trigger. The same code is compiled for AVX2, for 16-byte
// vectors and for no vectors.
#include "threat/sieve.h"

#include "base/cpu.h"
#include "base/str.h"

enum { FIRST_WIDE_LEAD = 0xC2, HALF = 32 };

// Of HALF bytes. Bit i describes byte i.
typedef struct {
    uint32_t alnum;
    uint32_t base64;    // Also '+', '/', '-' and '_'
    uint32_t wide_lead; // Starts a character outside ASCII
    uint32_t ampersand;
    uint32_t splitter; // The other marks
} Classes;

// These two drop the places that cannot be triggers, without a branch for each. The close look
// costs more, so it comes second, when fewer places are left.

static inline __attribute__((always_inline)) uint16_t *list_by_start(const uint8_t *slots,
                                                                     const char *window,
                                                                     size_t block, uint64_t starts,
                                                                     uint16_t *list)
{
    for (; starts; starts &= starts - 1) {
        size_t at = block + (size_t)__builtin_ctzll(starts);
        uint64_t word = word_at(window + at, sizeof word);
        *list = (uint16_t)at;
        list += ((slots[sieve_slot(word, 3)] & SHORTEST_KEY) |
                 (slots[sieve_slot(word, 4)] & STARTS_LONGER) | (word & 0x80)) != 0;
    }
    return list;
}

static inline __attribute__((always_inline)) size_t keep_by_key(Sieve *sieve, const char *window,
                                                                size_t count)
{
    const uint8_t *slots = sieve->slots;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t at = sieve->places[i];
        uint64_t word = word_at(window + at, sizeof word);
        unsigned keys = 0;
#pragma GCC unroll 8
        for (size_t key = 0; key < KEY_COUNT; key++)
            keys |= slots[sieve_slot(word, KEY_SIZES[key])] & 1U << key;
        sieve->places[kept] = (uint16_t)at;
        sieve->keys[kept] = (uint8_t)keys;
        kept += (keys | (word & 0x80)) != 0;
    }
    return kept;
}

// The last byte of the first SIEVE_RUN of each run, and bit 0 for one that may lie across two
// blocks.
static inline uint64_t long_runs(uint64_t bits, uint64_t before)
{
    unsigned across =
        (unsigned)(__builtin_clzll(~before | 1) + __builtin_ctzll(~bits | UINT64_C(1) << 63));
    uint64_t ends = bits;
#pragma GCC unroll 4
    for (unsigned width = 1; width < SIEVE_RUN; width *= 2)
        ends &= ends << width;
    return (ends & ~(ends << 1)) | (bits & (across >= SIEVE_RUN));
}

#define BOTH_HALVES(field) (low.field | (uint64_t)high.field << HALF)

// Each sifter is this, compiled around its own classifier.
static inline __attribute__((always_inline)) void sift(Sieve *sieve, const char *window,
                                                       size_t size, Classes classify(const char *))
{
    uint16_t *end = sieve->places;
    uint16_t *oddity = sieve->oddities;
    uint64_t carry = sieve->is_in_word;
    uint64_t last_base64 = sieve->last_base64;
    for (size_t at = 0; at < size; at += 2 * (size_t)HALF) {
        Classes low = classify(window + at);
        Classes high = classify(window + at + HALF);
        uint64_t alnum = BOTH_HALVES(alnum);
        uint64_t follows_alnum = alnum << 1 | carry;
        end = list_by_start(sieve->slots, window, at,
                            (alnum & ~follows_alnum) | BOTH_HALVES(wide_lead), end);
        uint64_t odd = BOTH_HALVES(ampersand) | (BOTH_HALVES(splitter) & follows_alnum) |
                       long_runs(BOTH_HALVES(base64), last_base64);
        for (; odd; odd &= odd - 1)
            *oddity++ = (uint16_t)(at + (size_t)__builtin_ctzll(odd));
        carry = alnum >> 63;
        last_base64 = BOTH_HALVES(base64);
    }
    sieve->is_in_word = carry;
    sieve->last_base64 = last_base64;
    sieve->oddity_count = (size_t)(oddity - sieve->oddities);
    sieve->count = keep_by_key(sieve, window, (size_t)(end - sieve->places));
}

static inline Classes classify_portably(const char *bytes)
{
    Classes classes = {0};
    for (unsigned i = 0; i < HALF; i++) {
        char c = bytes[i];
        classes.alnum |= (uint32_t)is_alnum(c) << i;
        classes.base64 |= (uint32_t)(is_alnum(c) || is_one_of(c, "+/-_")) << i;
        classes.ampersand |= (uint32_t)(c == '&') << i;
        classes.splitter |= (uint32_t)(c != '&' && is_sieve_mark(c)) << i;
        classes.wide_lead |= (uint32_t)((unsigned char)c >= FIRST_WIDE_LEAD) << i;
    }
    return classes;
}

static void sift_portably(Sieve *sieve, const char *window, size_t size)
{
    sift(sieve, window, size, classify_portably);
}

// For vectors of any width.
#define CLASSIFY(Vector, bytes, mask)                                                            \
    ({                                                                                           \
        Vector alnum = (Vector)(((bytes) | 0x20) - 'a' < 26) | (Vector)((bytes) - '0' < 10);     \
        Vector signs =                                                                           \
            (Vector)(((bytes) == '+') | ((bytes) == '/') | ((bytes) == '-') | ((bytes) == '_')); \
        Vector splitter = (Vector)(((bytes) == '*') | ((bytes) == '<') | ((bytes) == '\\'));     \
        (Classes){.alnum = mask(alnum),                                                          \
                  .base64 = mask(alnum | signs),                                                 \
                  .wide_lead = mask((Vector)((bytes) >= FIRST_WIDE_LEAD)),                       \
                  .ampersand = mask((Vector)((bytes) == '&')),                                   \
                  .splitter = mask(splitter)};                                                   \
    })

#ifdef HAS_BYTE_VECTORS
static inline Classes classify_by_16(const char *bytes)
{
    Classes low = CLASSIFY(Bytes, bytes_at(bytes), mask_of);
    Classes high = CLASSIFY(Bytes, bytes_at(bytes + sizeof(Bytes)), mask_of);
    return (Classes){.alnum = low.alnum | high.alnum << 16,
                     .base64 = low.base64 | high.base64 << 16,
                     .wide_lead = low.wide_lead | high.wide_lead << 16,
                     .ampersand = low.ampersand | high.ampersand << 16,
                     .splitter = low.splitter | high.splitter << 16};
}

static void sift_by_16(Sieve *sieve, const char *window, size_t size)
{
    sift(sieve, window, size, classify_by_16);
}
#endif

#ifdef __x86_64__
#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2,bmi,popcnt")))
#define WIDE_MASK_OF(flags) (uint32_t) _mm256_movemask_epi8((__m256i)(flags))

typedef unsigned char WideBytes __attribute__((vector_size(32)));

WITH_AVX2 static inline Classes classify_by_32(const char *start)
{
    WideBytes bytes;
    memcpy(&bytes, start, sizeof bytes);
    return CLASSIFY(WideBytes, bytes, WIDE_MASK_OF);
}

WITH_AVX2 static void sift_by_32(Sieve *sieve, const char *window, size_t size)
{
    sift(sieve, window, size, classify_by_32);
}
#endif

Sifter *const *sifters(void)
{
    static Sifter *const all[] = {
#ifdef __x86_64__
        sift_by_32,
#endif
#ifdef HAS_BYTE_VECTORS
        sift_by_16,
#endif
        sift_portably, NULL};
#ifdef __x86_64__
    if (!cpu_has(CPU_AVX2))
        return all + 1;
#endif
    return all;
}
