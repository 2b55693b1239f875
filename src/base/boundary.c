#include "base/boundary.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

int boundary_open_parent(Arena *arena, const Boundary *boundary, Str path, const char **name)
{
    const int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    Str rest = path_below(path, boundary->workspace);
    int folder = open(str_c(arena, boundary->workspace), flags);
    *name = str_c(arena, rest.len ? str_cut(&rest, '/') : S("."));
    while (folder >= 0 && rest.len) {
        int inner = openat(folder, *name, flags);
        int cause = errno;
        close(folder);
        errno = cause;
        folder = inner;
        *name = str_c(arena, str_cut(&rest, '/'));
    }
    return folder;
}
