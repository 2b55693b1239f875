// SHA-256's rounds three times: in plain C, for x86's SHA extensions, and for those of ARMv8.
#include "base/sha256_blocks.h"

#include "base/cpu.h"

#include <string.h>

enum { ROUNDS = 64, BLOCK_WORDS = 16 };

static const uint32_t ROUND_CONSTANTS[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static inline uint32_t rotate(uint32_t word, int bits)
{
    return word >> bits | word << (32 - bits);
}

// `words` holds the last sixteen of the message schedule.
static inline uint32_t next_word(uint32_t *words, const uint8_t *block, size_t round)
{
    if (round < BLOCK_WORDS) {
        const uint8_t *bytes = block + 4 * round;
        words[round] = (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 |
                       (uint32_t)bytes[2] << 8 | bytes[3];
        return words[round];
    }
    uint32_t early = words[(round - 15) % BLOCK_WORDS];
    uint32_t late = words[(round - 2) % BLOCK_WORDS];
    uint32_t *word = &words[round % BLOCK_WORDS];
    *word += rotate(early, 7) ^ rotate(early, 18) ^ early >> 3;
    *word += rotate(late, 17) ^ rotate(late, 19) ^ late >> 10;
    *word += words[(round - 7) % BLOCK_WORDS];
    return *word;
}

// The standard's variables, by its names.
typedef struct {
    uint32_t a, b, c, d, e, f, g, h;
} Working;

static inline Working one_round(Working w, uint32_t input)
{
    uint32_t choice = w.g ^ (w.e & (w.f ^ w.g));
    uint32_t majority = w.b ^ ((w.a ^ w.b) & (w.b ^ w.c));
    uint32_t first = w.h + (rotate(w.e, 6) ^ rotate(w.e, 11) ^ rotate(w.e, 25)) + choice + input;
    uint32_t second = (rotate(w.a, 2) ^ rotate(w.a, 13) ^ rotate(w.a, 22)) + majority;
    return (Working){first + second, w.a, w.b, w.c, w.d + first, w.e, w.f, w.g};
}

void sha256_blocks_portably(uint32_t state[SHA256_WORDS], const uint8_t *blocks, size_t count)
{
    for (; count; count--, blocks += SHA256_BLOCK) {
        uint32_t words[BLOCK_WORDS];
        Working w;
        memcpy(&w, state, sizeof w);
#pragma GCC unroll 64
        for (size_t round = 0; round < ROUNDS; round++)
            w = one_round(w, ROUND_CONSTANTS[round] + next_word(words, blocks, round));
        const uint32_t sums[] = {w.a, w.b, w.c, w.d, w.e, w.f, w.g, w.h};
        for (size_t i = 0; i < SHA256_WORDS; i++)
            state[i] += sums[i];
    }
}

#if defined(__x86_64__)
#include <immintrin.h>

#define WITH_SHA __attribute__((target("sha,ssse3")))

typedef uint32_t Words __attribute__((vector_size(16)));

// `quads` holds the last sixteen words of the message schedule, four by four.
WITH_SHA static inline Words next_quad(__m128i *quads, const uint8_t *block, size_t step)
{
    __m128i *quad = &quads[step % 4];
    if (step < 4) {
        __m128i swap = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
        *quad = _mm_shuffle_epi8(_mm_loadu_si128((const void *)(block + 16 * step)), swap);
        return (Words)*quad;
    }
    __m128i last = quads[(step + 3) % 4];
    Words sum = (Words)_mm_sha256msg1_epu32(*quad, quads[(step + 1) % 4]);
    sum += (Words)_mm_alignr_epi8(last, quads[(step + 2) % 4], 4);
    *quad = _mm_sha256msg2_epu32((__m128i)sum, last);
    return (Words)*quad;
}

// The instructions want the variables in two vectors, each named from its highest lane down.
WITH_SHA static void blocks_in_hardware(uint32_t *state, const uint8_t *blocks, size_t count)
{
    Words abef = {state[5], state[4], state[1], state[0]};
    Words cdgh = {state[7], state[6], state[3], state[2]};
    for (; count; count--, blocks += SHA256_BLOCK) {
        __m128i quads[4];
        __m128i front = (__m128i)abef;
        __m128i back = (__m128i)cdgh;
#pragma GCC unroll 16
        for (size_t step = 0; step < ROUNDS / 4; step++) {
            Words input = (Words)_mm_loadu_si128((const void *)&ROUND_CONSTANTS[4 * step]);
            input += next_quad(quads, blocks, step);
            back = _mm_sha256rnds2_epu32(back, front, (__m128i)input);
            front = _mm_sha256rnds2_epu32(front, back, _mm_srli_si128((__m128i)input, 8));
        }
        abef += (Words)front;
        cdgh += (Words)back;
    }
    const uint32_t sums[] = {abef[3], abef[2], cdgh[3], cdgh[2],
                             abef[1], abef[0], cdgh[1], cdgh[0]};
    memcpy(state, sums, sizeof sums);
}
#elif defined(__aarch64__)
#include <arm_neon.h>

#define WITH_SHA __attribute__((target("+crypto")))

// `quads` holds the last sixteen words of the message schedule, four by four.
WITH_SHA static inline uint32x4_t next_quad(uint32x4_t *quads, const uint8_t *block, size_t step)
{
    uint32x4_t *quad = &quads[step % 4];
    if (step < 4) {
        *quad = vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(block + 16 * step)));
        return *quad;
    }
    uint32x4_t sum = vsha256su0q_u32(*quad, quads[(step + 1) % 4]);
    *quad = vsha256su1q_u32(sum, quads[(step + 2) % 4], quads[(step + 3) % 4]);
    return *quad;
}

WITH_SHA static void blocks_in_hardware(uint32_t *state, const uint8_t *blocks, size_t count)
{
    for (; count; count--, blocks += SHA256_BLOCK) {
        uint32x4_t quads[4];
        uint32x4_t abcd = vld1q_u32(state);
        uint32x4_t efgh = vld1q_u32(state + 4);
#pragma GCC unroll 16
        for (size_t step = 0; step < ROUNDS / 4; step++) {
            uint32x4_t input =
                vld1q_u32(&ROUND_CONSTANTS[4 * step]) + next_quad(quads, blocks, step);
            uint32x4_t before = abcd;
            abcd = vsha256hq_u32(abcd, efgh, input);
            efgh = vsha256h2q_u32(efgh, before, input);
        }
        vst1q_u32(state, vld1q_u32(state) + abcd);
        vst1q_u32(state + 4, vld1q_u32(state + 4) + efgh);
    }
}
#endif

void sha256_blocks(uint32_t state[SHA256_WORDS], const uint8_t *blocks, size_t count)
{
#ifdef WITH_SHA
    if (cpu_has(CPU_SHA256)) {
        blocks_in_hardware(state, blocks, count);
        return;
    }
#endif
    sha256_blocks_portably(state, blocks, count);
}
