// Memory that one arena after another starts in. The system clears fresh pages, which is a good
// part of the time of a request that takes milliseconds and comes again at once.
#pragma once

#include "base/arena.h"

typedef struct {
    char *memory;
    size_t size;
} Workbench;

static inline Workbench workbench_new(Arena *owner, size_t size)
{
    return (Workbench){.memory = arena_alloc_unzeroed(owner, size), .size = size};
}

// It is freed like any other, and must be before the next is made.
static inline Arena workbench_arena(Workbench bench)
{
#ifdef LOADOUT_EXACT_ALLOCATIONS
    bench = (Workbench){0};
#endif
    return (Arena){.next = bench.memory, .left = bench.size};
}
