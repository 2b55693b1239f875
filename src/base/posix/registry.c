// There is no registry here.
#include "base/registry.h"

bool is_registry_path(Str path)
{
    (void)path;
    return false;
}

bool registry_read(Arena *arena, Str path, Str *text)
{
    (void)arena;
    (void)path;
    *text = S("");
    return false;
}
