// Cuts a message into SHA-256's blocks, and pads the last.
#include "base/sha256.h"

#include "base/buf.h"

Sha256 sha256_start(void)
{
    return (Sha256){.state = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f,
                              0x9b05688c, 0x1f83d9ab, 0x5be0cd19}};
}

Sha256 *sha256_add(Sha256 *hash, Str bytes)
{
    while (bytes.len) {
        size_t held = hash->length % SHA256_BLOCK;
        size_t taken = MIN(bytes.len, SHA256_BLOCK - held);
        if (taken == SHA256_BLOCK) {
            taken = bytes.len - bytes.len % SHA256_BLOCK;
            sha256_blocks(hash->state, (const uint8_t *)bytes.ptr, taken / SHA256_BLOCK);
        } else {
            memcpy(hash->unfinished + held, bytes.ptr, taken);
            if (held + taken == SHA256_BLOCK)
                sha256_blocks(hash->state, hash->unfinished, 1);
        }
        hash->length += taken;
        bytes = str_skip(bytes, taken);
    }
    return hash;
}

static void put_big_endian(char *out, uint64_t number, size_t size)
{
    for (; size; number >>= 8)
        out[--size] = (char)number;
}

Str sha256_bytes(Arena *arena, const Sha256 *hash)
{
    enum { LENGTH_SIZE = 8 };
    char padding[SHA256_BLOCK + LENGTH_SIZE] = "\x80";
    size_t gap = SHA256_BLOCK - (hash->length + LENGTH_SIZE) % SHA256_BLOCK;
    put_big_endian(padding + gap, 8 * hash->length, LENGTH_SIZE);
    Sha256 whole = *hash;
    sha256_add(&whole, (Str){padding, gap + LENGTH_SIZE});
    char digest[sizeof whole.state];
    for (size_t i = 0; i < SHA256_WORDS; i++)
        put_big_endian(digest + 4 * i, whole.state[i], 4);
    return str_copy(arena, (Str){digest, sizeof digest});
}

Str sha256_hex(Arena *arena, const Sha256 *hash)
{
    Str digest = sha256_bytes(arena, hash);
    Buf hex = buf_new(arena);
    for (size_t i = 0; i < digest.len; i++)
        buf_hex(&hex, (uint8_t)digest.ptr[i], 2);
    return buf_str(&hex);
}

Str sha256(Arena *arena, Str bytes)
{
    Sha256 hash = sha256_start();
    return sha256_hex(arena, sha256_add(&hash, bytes));
}
