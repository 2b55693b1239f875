// Growable arrays in an arena. A zeroed vector is empty.
#pragma once

#include "base/arena.h"

#define VEC(Type)        \
    struct {             \
        Type *at;        \
        size_t len, cap; \
    }

typedef VEC(size_t) Indexes;

#define ITEM_SIZE(vec) sizeof(__typeof__(*(vec).at))

// `item` must not itself push to `vec`.
#define PUSH(arena, vec, ...)                                                     \
    ((vec).at = vec_grow(arena, (vec).at, (vec).len, &(vec).cap, ITEM_SIZE(vec)), \
     (vec).at[(vec).len] = (__VA_ARGS__), (void)(vec).len++)

#define LAST(vec) ((vec).at[(vec).len - 1])

// Stable, so that equal items keep their discovery order.
#define SORT(vec, compare) stable_sort((vec).at, (vec).len, ITEM_SIZE(vec), compare)

// Binds a copy of each item in turn. Items pushed meanwhile are visited too.
#define FOR_EACH(item, vec)                                                             \
    for (size_t item##_index = 0, item##_go = 1; item##_go && item##_index < (vec).len; \
         item##_go = !item##_go, item##_index++)                                        \
        for (__typeof__(*(vec).at) item = (vec).at[item##_index]; item##_go; item##_go = 0)

typedef int Compare(const void *, const void *);

void *vec_grow(Arena *arena, void *items, size_t len, size_t *cap, size_t size);
void stable_sort(void *items, size_t count, size_t size, Compare *compare);

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

// Iterates over an array that ends at the first element without `field`.
#define FOR_ROWS(row, rows, field) \
    for (__typeof__(*(rows)) *(row) = (rows); (row) && (row)->field; (row)++)
