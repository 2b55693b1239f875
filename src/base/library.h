// Libraries that are loaded on first use. Linking them would cost every command more start-up time
// than a small scan takes. Windows comes with none of them, so there they are linked in.
#pragma once

#include "base/error.h"

typedef void Function(void);

#ifdef _WIN32
#define LINKED_FUNCTIONS(...) \
    (Function *const[])       \
    {                         \
        __VA_ARGS__ NULL      \
    }
#else
#define LINKED_FUNCTIONS(...) NULL
#endif

typedef struct {
    const char *files;       // Its names on Linux and its path on macOS, space-separated
    const char *package;     // What to install, by each distribution's name
    const char *symbols;     // Space-separated
    Function *const *linked; // The same, from LINKED_FUNCTIONS()
} Library;

// Fills `functions`, a struct with one function pointer for each symbol, in order.
Error library_load(Arena *arena, const Library *library, void *functions);
