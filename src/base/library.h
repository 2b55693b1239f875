// Libraries that are loaded on first use. Linking them would cost every command more start-up time
// than a small scan takes.
#pragma once

#include "base/error.h"

typedef struct {
    const char *files;   // Its names on Linux and its path on macOS, space-separated
    const char *package; // What to install, by each distribution's name
    const char *symbols; // Space-separated
} Library;

// Fills `functions`, a struct with one function pointer for each symbol, in order.
Error library_load(Arena *arena, const Library *library, void *functions);
