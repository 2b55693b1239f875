// What the views of `audit` and `audit --unused` share.
#pragma once

#include "ops/audit.h"
#include "render/view.h"
#include "secret/object.h"

Str audit_json_text(Arena *arena, const Result *result);

// The traces that could not be read or understood.
void write_trace_faults(Page *page, const AuditResult *audit);
void put_trace_faults(Object top, Traces traces);
// How many traces of each harness have drifted: size_t, by id.
Map count_drifted_traces(Arena *arena, Traces traces);
