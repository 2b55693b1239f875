// The compression function of SHA-256 (FIPS 180-4).
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SHA256_BLOCK = 64, SHA256_WORDS = 8 };

// Mixes `count` whole blocks into the state, with the processor's own instructions if it has them.
void sha256_blocks(uint32_t state[SHA256_WORDS], const uint8_t *blocks, size_t count);
void sha256_blocks_portably(uint32_t state[SHA256_WORDS], const uint8_t *blocks, size_t count);
