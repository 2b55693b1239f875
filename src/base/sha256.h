// SHA-256 digests, of one string or of several in turn.
#pragma once

#include "base/sha256_blocks.h"
#include "base/str.h"

typedef struct {
    uint32_t state[SHA256_WORDS];
    uint64_t length;
    uint8_t unfinished[SHA256_BLOCK];
} Sha256;

Sha256 sha256_start(void);
Sha256 *sha256_add(Sha256 *hash, Str bytes);
// The digest so far, as 32 bytes.
Str sha256_bytes(Arena *arena, const Sha256 *hash);
// The same, as 64 lower-case hex digits.
Str sha256_hex(Arena *arena, const Sha256 *hash);

Str sha256(Arena *arena, Str bytes);
