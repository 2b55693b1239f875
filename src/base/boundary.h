// The workspace boundary of `loadout mcp`. It rides on an Overlay, so every read and write in the
// file layer meets it. A path is first resolved, and must end up inside; it is then opened one
// folder at a time from the workspace, following no link, so a link that is swapped in meanwhile
// leads nowhere.
#pragma once

#include "base/str.h"

#include <stdatomic.h>

#define BOUNDARY_ERROR "escapes workspace boundary"

typedef struct {
    Str workspace;       // Real
    bool opens_outside;  // Paths that do not start in the workspace may be read
    atomic_bool was_met; // A link that leads out was not followed
} Boundary;
