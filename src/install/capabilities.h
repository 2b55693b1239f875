// What a skill says that it needs, and what its text suggests that it does. This is no sandbox.
#pragma once

#include "install/assessment.h"
#include "project/capability.h"

// Lists are sorted.
typedef struct {
    bool has_declaration;
    Strs declared, denied, invalid, inferred, undeclared;
    Map evidence; // Strs of "file:line", by capability
} Capabilities;

Capabilities capabilities_of(Arena *arena, const Assessment *assessment);
