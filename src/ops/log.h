// The answer of `log`.
#pragma once

#include "change/history.h"
#include "install/trail.h"

typedef struct LogResult {
    TrailEvents events;   // Oldest first
    PastChanges undoable; // Newest first
} LogResult;
