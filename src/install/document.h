// What the installer's JSON needs besides format/object.h.
#pragma once

#include "format/object.h"

// How many digits of a hash or a commit are shown.
enum { SHORT_HASH = 12 };

// For a key that comes from outside.
static inline void put_under(Object o, Str key, const Value *value)
{
    PUSH(o.arena, o.map->members, (Member){.key = key, .value = value});
}
