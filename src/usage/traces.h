// Finding the agents' traces, and reading them on every core.
#pragma once

#include "model/loadout.h"
#include "usage/trace.h"

typedef VEC(Trace *) Traces;

extern const TraceReader *const TRACE_READERS[]; // In order of harness id; ends with NULL.

const Harness *reader_agent(const TraceReader *reader);

// `harness` may be empty, for all. Nothing is read yet. A folder that cannot be listed comes back
// as a trace with an error.
Traces find_traces(const Context *context, Str root, Str harness);
// With no `harness`, NULL unless the file is in some agent's trace folder.
Trace *trace_at(const Context *context, Str root, Str harness, Str real_path);

typedef enum { WITHOUT_CACHE, READING_CACHE, KEEPING_CACHE } CacheUse;

void read_traces(const Context *context, Traces traces, CacheUse cache);

// It has records, but none that its reader understands.
static inline bool trace_has_drifted(const Trace *t)
{
    return t->has_unknown && !t->has_conversation;
}
