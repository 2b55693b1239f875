// What was read from each trace, and how far, in ~/.loadout/cache/audit. It holds people's prompts,
// so only its owner may read it. Any entry can be lost: the trace is then read again.
#pragma once

#include "base/context.h"
#include "usage/trace.h"

// How much of which version of a file a Trace covers.
typedef struct {
    size_t size, modified; // Of the file
    size_t offset, lines;  // Where reading goes on
    size_t edges;          // log_edges() up to there
} TracePosition;

// Empty with no home folder.
Str trace_cache_folder(const Context *context);

// False, with `t` untouched, if there is no sound entry for its path and reader.
bool trace_cache_load(Trace *t, Str folder, TracePosition *position);
// A failure is silent.
void trace_cache_store(Trace *t, Str folder, TracePosition position);

size_t trace_cache_count(Arena *arena, Str folder);
// Deletes the entries of traces that are gone. `live` are known to exist.
void trace_cache_tidy(Arena *arena, Str folder, Strs live);
// Returns how many entries it deleted.
size_t trace_cache_clear(Arena *arena, Str folder);
