#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Under AddressSanitizer every allocation is its own block, so that an overrun is caught.
#ifdef LOADOUT_EXACT_ALLOCATIONS
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 128 * 1024 };
#endif
enum { ALIGNMENT = 8 };

struct ArenaBlock {
    ArenaBlock *previous;
    alignas(ALIGNMENT) char bytes[];
};

static _Noreturn void out_of_memory(void)
{
    (void)fputs("loadout: out of memory\n", stderr);
    abort();
}

static char *add_block(Arena *arena, size_t size)
{
    ArenaBlock *block = size > SIZE_MAX / 2 ? NULL : malloc(sizeof *block + size);
    if (!block)
        out_of_memory();
    block->previous = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

char *arena_alloc_unzeroed(Arena *arena, size_t size)
{
    if (BLOCK_SIZE == 0 || size > BLOCK_SIZE / 4)
        return add_block(arena, size);
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size >= arena->left) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->left = BLOCK_SIZE;
    }
    char *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / size)
        out_of_memory();
    return memset(arena_alloc_unzeroed(arena, count * size), 0, count * size);
}

void arena_adopt(Arena *arena, Arena *child)
{
    while (child->blocks) {
        ArenaBlock *block = child->blocks;
        child->blocks = block->previous;
        block->previous = arena->blocks;
        arena->blocks = block;
    }
    *child = (Arena){0};
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->previous;
        free(block);
    }
    *arena = (Arena){0};
}
