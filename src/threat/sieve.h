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

// Where a word's first few bytes, in any case, are filed.
static inline size_t sieve_slot(uint64_t word, size_t bytes)
{
    uint64_t start = (word | 0x2020202020202020U) << 8 * (sizeof word - bytes);
    return (start * 0x9E3779B97F4A7C15U) >> (64 - SIEVE_BITS);
}

// A slot holds four bits of the caller's for three bytes of any trigger, and four for each kind of
// key: a trigger's key is its first 3 to 6 bytes, as many as it has.
enum { STARTS_ANY = 0, KEY_OF_3 = 4, KEY_OF_4 = 8, LONG_KEY = 12 };

typedef struct {
    const uint16_t *slots;
    unsigned bits;        // Those that are wanted
    bool is_in_word;      // At the end of the last window
    uint64_t last_base64; // Of the last 64 bytes, a bit each
    // The wanted words and the characters outside ASCII, in order.
    uint16_t places[SIEVE_WINDOW + LISTING_SLACK];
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
