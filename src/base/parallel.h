#pragma once

#include "base/context.h"

// Work on item `index`. What it allocates in `arena` lives as long as the context's arena.
typedef void Task(Arena *arena, void *shared, size_t index);

// Runs `task` for each index below `count`, on every core. `stage` labels the progress line.
void parallel_for(const Context *context, const char *stage, size_t count, Task *task,
                  void *shared);
