// SHA-256 through Nettle, whose versions 3 and 4 differ in how a digest is asked for.
#include "base/sha256.h"

#include "base/buf.h"

#include <nettle/version.h>

Sha256 sha256_start(void)
{
    Sha256 hash;
    sha256_init(&hash);
    return hash;
}

Sha256 *sha256_add(Sha256 *hash, Str bytes)
{
    if (bytes.len)
        sha256_update(hash, bytes.len, (const uint8_t *)bytes.ptr);
    return hash;
}

Str sha256_bytes(Arena *arena, Sha256 *hash)
{
    uint8_t digest[SHA256_DIGEST_SIZE];
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(hash, digest);
#else
    sha256_digest(hash, sizeof digest, digest);
#endif
    return str_copy(arena, (Str){(const char *)digest, sizeof digest});
}

Str sha256_hex(Arena *arena, Sha256 *hash)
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
