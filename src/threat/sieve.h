// The one pass that looks at every byte. It finds the starts of the words that may be triggers, and
// the few odd places, so that the rest of the scanner visits only those.
#pragma once

#include "base/bytes.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    SIEVE_WINDOW = 2048,
    SIEVE_REACH = 8, // How far past its window it may read
    SIEVE_BITS = 15,
    SIEVE_RUN = 16, // The fewest base64 characters that are worth a look
};

// A trigger's key is its first bytes: as many as it has, of these sizes.
static const uint8_t KEY_SIZES[] = {3, 4, 5, 6, 8};

// A slot has a bit for each size of key, and one for the first four bytes of any longer trigger.
enum { KEY_COUNT = sizeof KEY_SIZES, SHORTEST_KEY = 1, STARTS_LONGER = 1 << KEY_COUNT };

// Where a word's first few bytes, in any case, are filed. The low bytes of a product depend only on
// the low bytes of its factors, so one multiplication serves for every size.
static inline size_t sieve_slot(uint64_t word, size_t bytes)
{
    uint64_t product = (word | 0x2020202020202020U) * 0x9E3779B97F4A7C15U;
    return product >> (8 * bytes - SIEVE_BITS) & ((1U << SIEVE_BITS) - 1);
}

typedef struct {
    const uint8_t *slots;
    bool is_in_word;      // At the end of the last window
    uint64_t last_base64; // Of the last 64 bytes, a bit each
    // The words that may be triggers and the characters outside ASCII, in order.
    uint16_t places[SIEVE_WINDOW];
    uint8_t keys[SIEVE_WINDOW]; // For each place, a bit for each size of key that it may have
    size_t count;
    // Each '&', each other mark that follows a letter, and a place or two in each run of base64.
    uint16_t oddities[SIEVE_WINDOW];
    size_t oddity_count;
} Sieve;

// These may start a character reference, or split a word.
static inline bool is_sieve_mark(char c)
{
    return c == '&' || c == '*' || c == '<' || c == '\\';
}

// `size` is rounded up to 64 bytes, which must be there to read.
typedef void Sifter(Sieve *sieve, const char *window, size_t size);

// The ways that this processor has, fastest first. The last uses no vector instructions.
Sifter *const *sifters(void);
