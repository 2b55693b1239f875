// The one pass that looks at every byte. It classifies 32 at a time, so that the rest of the
// scanner visits only the starts of words and the few odd places.
#pragma once

#include <stdint.h>

enum { SIEVE_BLOCK = 32 };

// Bit i describes byte i.
typedef struct {
    uint32_t alnum;
    uint32_t base64;    // Also '+' and '/'
    uint32_t wide_lead; // Starts a character from U+2000 up
} ByteClasses;

ByteClasses classify_block(const char *block);
// The same answer without vector instructions.
ByteClasses classify_block_portably(const char *block);
