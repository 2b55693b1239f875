// The libraries are part of the program, so no DLL is ever searched for.
#include "base/library.h"

Error library_load(Arena *arena, const Library *library, void *functions)
{
    (void)arena;
    size_t count = 0;
    while (library->linked[count])
        count++;
    memcpy(functions, (const void *)library->linked, count * sizeof *library->linked);
    return (Error){0};
}
