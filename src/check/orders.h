// The plain orders in an instruction file, in a form in which two can be compared.
#pragma once

#include "model/asset.h"

// Two orders are about the same thing, under the same conditions, if they have the same `subject`.
typedef struct {
    uint64_t subject;
    const char *choice; // The job, if the order picks one of several options for it; else NULL
    Str option;         // That option, or else the action
    size_t width;       // Of an indent; 0 if it is not given
    bool forbids;
    size_t line;
    Str sentence;
} Order;

typedef VEC(Order) Orders;

// From its first MiB. With `has_title`, a top heading at the start names the project, and limits
// nothing.
Orders read_orders(Arena *arena, const Document *document, bool has_title);
// For two with the same subject.
bool orders_conflict(const Order *a, const Order *b);
