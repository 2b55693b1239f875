// Sixteen bytes at a time. Every x86-64 processor has SSE2, and every AArch64 one has NEON; code
// that uses this keeps a portable twin for the rest.
#pragma once

#include <stdint.h>
#include <string.h>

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
