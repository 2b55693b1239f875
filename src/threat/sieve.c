#include "threat/sieve.h"

#include "base/str.h"

enum { FIRST_WIDE_LEAD = 0xE2 };

ByteClasses classify_block_portably(const char *block)
{
    ByteClasses classes = {0};
    for (unsigned i = 0; i < SIEVE_BLOCK; i++) {
        char c = block[i];
        classes.alnum |= (uint32_t)is_alnum(c) << i;
        classes.base64 |= (uint32_t)(is_alnum(c) || c == '+' || c == '/') << i;
        classes.wide_lead |= (uint32_t)((unsigned char)c >= FIRST_WIDE_LEAD) << i;
    }
    return classes;
}

// Every x86-64 processor has SSE2, and every AArch64 one has NEON.
#if defined(__SSE2__) || defined(__aarch64__)

typedef unsigned char Bytes __attribute__((vector_size(16)));

#if defined(__SSE2__)
#include <emmintrin.h>

static uint32_t mask_of(Bytes flags)
{
    return (uint32_t)_mm_movemask_epi8((__m128i)flags);
}
#else
#include <arm_neon.h>

static uint32_t mask_of(Bytes flags)
{
    uint8x16_t bits =
        (uint8x16_t)(flags & (Bytes){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
#endif

ByteClasses classify_block(const char *block)
{
    ByteClasses classes = {0};
    for (unsigned at = 0; at < SIEVE_BLOCK; at += sizeof(Bytes)) {
        Bytes bytes;
        memcpy(&bytes, block + at, sizeof bytes);
        Bytes alnum = (Bytes)((bytes | 0x20) - 'a' < 26) | (Bytes)(bytes - '0' < 10);
        classes.alnum |= mask_of(alnum) << at;
        classes.base64 |= mask_of(alnum | (Bytes)(bytes == '+') | (Bytes)(bytes == '/')) << at;
        classes.wide_lead |= mask_of((Bytes)(bytes >= FIRST_WIDE_LEAD)) << at;
    }
    return classes;
}

#else

ByteClasses classify_block(const char *block)
{
    return classify_block_portably(block);
}

#endif
