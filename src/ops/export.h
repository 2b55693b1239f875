// The answer of `export`.
#pragma once

#include "model/harness.h"

typedef struct ExportResult {
    Str path, digest;
    size_t size;
    Level level;
    Strs skills, harnesses, profiles;
    Strs excluded; // Sensitive files
} ExportResult;
