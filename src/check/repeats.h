// Which hashes occur more than once. Most never do, and so need no place in an index.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t once, twice;
} RepeatCell;

typedef struct {
    RepeatCell *cells;
    size_t mask;
} Repeats;

static inline Repeats repeats_new(Arena *arena, size_t hash_count)
{
    enum { HASHES_PER_CELL = 8 };
    size_t cells = 1;
    while (cells * HASHES_PER_CELL < hash_count)
        cells *= 2;
    return (Repeats){.cells = NEW_ARRAY(arena, RepeatCell, cells), .mask = cells - 1};
}

static inline void repeats_add(Repeats repeats, uint64_t hash)
{
    RepeatCell *cell = &repeats.cells[(hash >> 6) & repeats.mask];
    uint64_t bit = (uint64_t)1 << (hash & 63);
    cell->twice |= cell->once & bit;
    cell->once |= bit;
}

// It errs only towards true.
static inline bool may_repeat(Repeats repeats, uint64_t hash)
{
    return repeats.cells[(hash >> 6) & repeats.mask].twice >> (hash & 63) & 1;
}
