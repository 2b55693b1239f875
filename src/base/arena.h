// Memory that is released all at once. One arena serves one request.
#pragma once

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;
typedef struct ArenaRoom ArenaRoom;

// The shell that {q} quotes for.
typedef enum { QUOTING_NATIVE, QUOTING_SH, QUOTING_POWERSHELL } ShellQuoting;

// A zeroed Arena is ready for use. It belongs to one thread at a time.
typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t left, size;
    ArenaRoom *spare;     // What its children left unused
    ShellQuoting quoting; // Here because it is all that fmt() is given of a request
} Arena;

// Neither returns NULL: the process aborts when the system has no memory left.
void *arena_alloc(Arena *arena, size_t count, size_t size);
char *arena_alloc_unzeroed(Arena *arena, size_t size);

// An arena for another thread, which starts where an earlier one stopped. It must be adopted.
Arena arena_child(Arena *arena);
// Moves everything in `child` to `arena`, to be freed with it.
void arena_adopt(Arena *arena, Arena *child);
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
