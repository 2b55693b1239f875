// Growing a vector, and a merge sort, since qsort() need not be stable.
#include "base/vec.h"

#include <string.h>

void *vec_grow(Arena *arena, void *items, size_t len, size_t *cap, size_t size)
{
    if (len < *cap)
        return items;
    *cap = MAX(len * 2, 2);
    void *grown = arena_alloc_unzeroed(arena, *cap * size);
    if (len)
        memcpy(grown, items, len * size);
    return grown;
}

static void merge_sort(char *items, char *spare, size_t count, size_t size, Compare *compare)
{
    if (count < 2)
        return;
    size_t half = count / 2;
    char *right = items + half * size;
    merge_sort(items, spare, half, size, compare);
    merge_sort(right, spare, count - half, size, compare);
    if (compare(right - size, right) <= 0)
        return;

    const char *end = items + count * size;
    char *left = memcpy(spare, items, half * size);
    for (char *out = items; out < right; out += size) {
        char **next = right < end && compare(right, left) < 0 ? &right : &left;
        memcpy(out, *next, size);
        *next += size;
    }
}

void stable_sort(void *items, size_t count, size_t size, Compare *compare)
{
    if (count < 2)
        return;
    Arena scratch = {0};
    merge_sort(items, arena_alloc_unzeroed(&scratch, count / 2 * size), count, size, compare);
    arena_free(&scratch);
}
