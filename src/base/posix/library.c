// Opens a shared library with dlopen(), and looks up its functions by name.
#include "base/library.h"

#include <dlfcn.h>

static void *open_library(Arena *arena, Str file)
{
#ifdef __APPLE__
    // macOS looks for a bare name in the working folder too, which may be a stranger's project.
    if (!str_starts(file, "/"))
        return NULL;
#endif
    return dlopen(str_c(arena, file), RTLD_NOW | RTLD_LOCAL);
}

Error library_load(Arena *arena, const Library *library, void *functions)
{
    void *handle = NULL;
    FOR_EACH_FIELD (file, str(library->files), ' ')
        if (!handle)
            handle = open_library(arena, file);
    if (!handle)
        return new_error(arena, "this needs {}, which is not installed", library->package);
    char *next = functions;
    FOR_EACH_FIELD (symbol, str(library->symbols), ' ') {
        void *function = dlsym(handle, str_c(arena, symbol));
        if (!function)
            return new_error(arena, "the installed {} is too old: it lacks {}", library->package,
                             symbol);
        memcpy(next, &function, sizeof function);
        next += sizeof function;
    }
    return (Error){0};
}
