// The things that a skill can declare that it does, and that a policy can ban.
#pragma once

#include "base/str.h"

typedef struct {
    const char *name, *aliases;
    const char *signs; // In a script, space-separated
    bool must_be_declared;
} Capability;

extern const Capability CAPABILITIES[]; // Ends with a zeroed one.

// The capability that a name or an alias stands for; empty if there is none.
Str capability_find(Arena *arena, Str word);
