// Running one function for many items, on several threads.
#pragma once

#include "base/context.h"

#include <stdatomic.h>

enum { MAX_THREADS = 16 };

// Work on item `index`. What it allocates in `arena` lives as long as the context's arena.
typedef void Task(Arena *arena, void *shared, size_t index);

// Runs `task` for each index below `count`, on every core. `stage` labels the progress line; with
// NULL there is none.
void parallel_for(const Context *context, const char *stage, size_t count, Task *task,
                  void *shared);

// The same for work that mostly waits, with up to `width` threads. Ctrl-C and the like only set
// `cancelled`, so that each task can end its children; the signal takes effect once all have.
void parallel_wait(const Context *context, const char *stage, size_t count, size_t width,
                   Task *task, void *shared, atomic_bool *cancelled);

Pool *pool_new(Arena *arena);
// Between these two, which may be nested, parallel_for() keeps the threads that it has started.
// Both accept NULL.
void pool_enter(Pool *pool);
void pool_leave(Pool *pool);
