// The answer of `log`.
#pragma once

#include "install/trail.h"

typedef struct LogResult {
    TrailEvents events; // Oldest first
} LogResult;
