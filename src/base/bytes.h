// Eight or sixteen bytes at a time. Every x86-64 processor has SSE2, and every AArch64 one has
// NEON; code that uses this keeps a portable twin for the rest.
#pragma once

#include <stdint.h>
#include <string.h>

#ifdef _WIN32
// Its C library has none.
void *memmem(const void *text, size_t length, const void *needle, size_t needle_length);
#endif

// The first `count` bytes of the eight there, with the first in the low bits on any processor.
static inline uint64_t word_at(const char *start, size_t count)
{
    uint64_t word;
    memcpy(&word, start, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    size_t half = 4 * (count < sizeof word ? count : sizeof word);
    return word & ((UINT64_C(1) << half << half) - 1);
}

// Its ASCII capitals made small.
static inline uint64_t word_lowered(uint64_t word)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t low = word & 0x7F * ones;
    uint64_t capitals = (low + (0x80 - 'A') * ones) & ~(low + (0x7F - 'Z') * ones) & ~word;
    return word | (capitals & 0x80 * ones) >> 2;
}

enum { LISTING_SLACK = 16 };

// Appends `base` plus the index of each set bit, and returns the new end. It writes up to
// LISTING_SLACK more, since a loop that stopped in time would be mispredicted at every call.
static inline uint16_t *list_bits(uint64_t bits, size_t base, uint16_t *list)
{
    uint16_t *end = list + __builtin_popcountll(bits);
    do {
#pragma GCC unroll 16
        for (size_t i = 0; i < LISTING_SLACK; i++, bits &= bits - 1)
            *list++ = (uint16_t)(base + (size_t)__builtin_ctzll(bits | UINT64_C(1) << 63));
    } while (bits);
    return end;
}

#if defined(__SSE2__) || defined(__aarch64__)
#define HAS_BYTE_VECTORS 1

typedef unsigned char Bytes __attribute__((vector_size(16)));

static inline Bytes bytes_at(const char *start)
{
    Bytes bytes;
    memcpy(&bytes, start, sizeof bytes);
    return bytes;
}

// mask_of() turns the result of a comparison into one bit a byte.
#if defined(__SSE2__)
#include <emmintrin.h>

static inline uint32_t mask_of(Bytes flags)
{
    return (uint32_t)_mm_movemask_epi8((__m128i)flags);
}
#else
#include <arm_neon.h>

static inline uint32_t mask_of(Bytes flags)
{
    uint8x16_t bits =
        (uint8x16_t)(flags & (Bytes){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
#endif

#endif
