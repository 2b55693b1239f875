// An arena hands out the next bytes of its current block. A large request gets a block of its own.
#include "base/arena.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

// Under AddressSanitizer every allocation is its own block, so that an overrun is caught.
#ifdef LOADOUT_EXACT_ALLOCATIONS
enum { IS_EXACT = 1 };
#else
enum { IS_EXACT = 0 };
#endif
enum { SMALL_BLOCK = 64 * 1024 };
// An arena that has grown goes on in huge pages: one fault, in place of 512.
enum { HUGE_PAGE = 2 * 1024 * 1024, GROWN = HUGE_PAGE / 4, ALIGNMENT = 8 };

struct ArenaBlock {
    ArenaBlock *previous;
    alignas(ALIGNMENT) char bytes[];
};

// The unused end of a block, described in its own first bytes.
struct ArenaRoom {
    ArenaRoom *next;
    size_t left, arena_size;
};

static _Noreturn void out_of_memory(void)
{
    (void)fputs("loadout: out of memory\n", stderr);
    abort();
}

static ArenaBlock *huge_block(size_t size)
{
#ifdef __linux__
    void *block = NULL;
    if (posix_memalign(&block, HUGE_PAGE, size) != 0)
        return NULL;
    madvise(block, size, MADV_HUGEPAGE);
    return block;
#else
    return malloc(size);
#endif
}

static char *add_block(Arena *arena, ArenaBlock *block)
{
    if (!block)
        out_of_memory();
    block->previous = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

char *arena_alloc_unzeroed(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        out_of_memory();
    size_t rounded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (rounded >= arena->left) {
        bool is_grown = arena->size >= GROWN;
        size_t usual = is_grown ? HUGE_PAGE : SMALL_BLOCK;
        if (IS_EXACT || size >= usual / 4) {
            arena->size += MIN(size, SMALL_BLOCK);
            return add_block(arena, malloc(sizeof(ArenaBlock) + size));
        }
        arena->size += usual;
        arena->next = add_block(arena, is_grown ? huge_block(usual) : malloc(usual));
        arena->left = usual - sizeof(ArenaBlock);
    }
    char *memory = arena->next;
    arena->next += rounded;
    arena->left -= rounded;
    return memory;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / size)
        out_of_memory();
    return memset(arena_alloc_unzeroed(arena, count * size), 0, count * size);
}

Arena arena_child(Arena *arena)
{
    ArenaRoom *room = arena->spare;
    if (!room)
        return (Arena){.quoting = arena->quoting};
    arena->spare = room->next;
    return (Arena){.next = (char *)room,
                   .left = room->left,
                   .size = room->arena_size,
                   .quoting = arena->quoting};
}

void arena_adopt(Arena *arena, Arena *child)
{
    if (child->left >= sizeof(ArenaRoom)) {
        ArenaRoom *room = (ArenaRoom *)child->next;
        *room = (ArenaRoom){.next = arena->spare, .left = child->left, .arena_size = child->size};
        arena->spare = room;
    }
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
