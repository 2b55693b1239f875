// The items are kept in a vector, in the order of their insertion. A table with open addressing
// holds their indexes.
#include "base/map.h"

// Up to eight bytes, without a loop. With the length, the result tells any two apart.
static uint64_t packed(Str s)
{
    uint32_t ends[2] = {0};
    if (s.len >= sizeof *ends) {
        memcpy(&ends[0], s.ptr, sizeof *ends);
        memcpy(&ends[1], s.ptr + s.len - sizeof *ends, sizeof *ends);
    } else if (s.len) {
        ends[0] = (uint32_t)(uint8_t)s.ptr[0] | (uint32_t)(uint8_t)s.ptr[s.len / 2] << 8;
        ends[1] = (uint8_t)s.ptr[s.len - 1];
    }
    return (uint64_t)ends[1] << 32 | ends[0];
}

uint64_t hash_bytes(Str s, uint64_t seed)
{
    uint64_t hash = seed ^ s.len * 0x9E3779B97F4A7C15U;
    for (uint64_t word; s.len > sizeof word; s = str_skip(s, sizeof word)) {
        memcpy(&word, s.ptr, sizeof word);
        hash = hash_mix(hash ^ word);
    }
    return hash_mix(hash ^ packed(s));
}

// For long keys, such as paths, it takes half the steps of hash_bytes(), whose values are stored in
// files and so must stay as they are.
static uint64_t hash_key(Str key, uint64_t seed)
{
    uint64_t hash = seed;
    for (uint64_t words[2]; key.len > sizeof words; key = str_skip(key, sizeof words)) {
        memcpy(words, key.ptr, sizeof words);
        __uint128_t product = (__uint128_t)(words[0] ^ seed * 0x9E3779B97F4A7C15U) *
                              (words[1] ^ hash * 0xD6E8FEB86659FD93U);
        hash = (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    return hash_bytes(key, hash);
}

static uint32_t *find_slot(const Map *map, Str key)
{
    // The table's address changes from run to run, so a file cannot be built to collide in it.
    size_t mask = map->slot_count - 1;
    size_t at = hash_key(key, (uintptr_t)map->slots) & mask;
    while (map->slots[at] && !str_eq(map->items.at[map->slots[at] - 1].key, key))
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(Arena *arena, Map *map)
{
    map->slot_count = MAX(map->slot_count * 4, 16);
    map->slots = NEW_ARRAY(arena, uint32_t, map->slot_count);
    FOR_EACH (item, map->items)
        *find_slot(map, item.key) = (uint32_t)item_index + 1;
}

void *map_get(const Map *map, Str key)
{
    if (!map->slot_count)
        return NULL;
    uint32_t index = *find_slot(map, key);
    return index ? map->items.at[index - 1].value : NULL;
}

void **map_slot(Arena *arena, Map *map, Str key)
{
    if (map->items.len * 2 >= map->slot_count)
        grow(arena, map);
    uint32_t *slot = find_slot(map, key);
    if (!*slot) {
        PUSH(arena, map->items, (MapItem){.key = key});
        *slot = (uint32_t)map->items.len;
    }
    return &map->items.at[*slot - 1].value;
}

void *map_obtain(Arena *arena, Map *map, Str key, size_t size)
{
    void **slot = map_slot(arena, map, key);
    if (!*slot)
        *slot = arena_alloc(arena, 1, size);
    return *slot;
}

bool map_add(Arena *arena, Map *map, Str key)
{
    void **slot = map_slot(arena, map, key);
    bool added = !*slot;
    *slot = map;
    return added;
}
