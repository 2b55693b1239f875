// Points in time, as agents' traces give them.
#pragma once

#include "base/buf.h"

// Microseconds since 1970, in UTC. 0 stands for "unknown".
typedef int64_t Moment;

#define SECOND ((Moment)1000000)
#define DAY (86400 * SECOND)

// A day, or an ISO 8601 time, which is UTC unless it has an offset.
Moment moment_parse(Str text);
Moment moment_of_milliseconds(size_t count);

Str moment_text(Arena *arena, Moment moment);   // 2026-07-20T10:00:01.500000Z
Str moment_minute(Arena *arena, Moment moment); // 2026-07-20 10:00
Str moment_day(Arena *arena, Moment moment);
