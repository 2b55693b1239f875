// A hash map from strings to pointers that remembers insertion order, so that no output ever
// depends on hashing. A zeroed Map is empty. Keys are not copied.
#pragma once

#include "base/str.h"

typedef struct {
    Str key;
    void *value;
} MapItem;

typedef struct {
    VEC(MapItem) items;
    uint32_t *slots; // Item index plus one
    size_t slot_count;
} Map;

void *map_get(const Map *map, Str key);
// The place of `key`'s value, added as NULL if new. Valid until the next addition.
void **map_slot(Arena *arena, Map *map, Str key);
// The value for `key`, made as `size` zeroed bytes if new.
void *map_obtain(Arena *arena, Map *map, Str key, size_t size);
// Uses the map as a set: true if `key` was not in it yet.
bool map_add(Arena *arena, Map *map, Str key);

#define OBTAIN(arena, map, key, Type) ((Type *)map_obtain(arena, map, key, sizeof(Type)))

// Appends `item` to the vector of type `List` that is kept under `key`.
#define GROUP(arena, map, key, List, item)            \
    do {                                              \
        List *group_ = OBTAIN(arena, map, key, List); \
        PUSH(arena, *group_, item);                   \
    } while (0)

static inline uint64_t hash_mix(uint64_t x)
{
    x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93U;
    x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93U;
    return x ^ (x >> 32);
}

uint64_t hash_bytes(Str s, uint64_t seed);

static inline Str hash_as_key(const uint64_t *hash)
{
    return (Str){(const char *)hash, sizeof *hash};
}
