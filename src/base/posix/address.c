// Turns a path into a folder and a name for the *at() system calls. Under a boundary it opens one
// folder at a time and follows no link, so a link that is swapped in meanwhile leads nowhere.
#include "base/posix/address.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

const char *system_path(SystemPath *buffer, Str path)
{
    bool fits = path.len && path.len < sizeof buffer->text && !memchr(path.ptr, '\0', path.len);
    if (!fits)
        path = S("");
    memcpy(buffer->text, path.ptr, path.len);
    buffer->text[path.len] = '\0';
    return buffer->text;
}

static bool descend(const Boundary *boundary, Str path, Address *address)
{
    const int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    Str rest = path_below(path, boundary->workspace);
    address->folder = open(system_path(&address->name, boundary->workspace), flags);
    system_path(&address->name, rest.len ? str_cut(&rest, '/') : S("."));
    while (address->folder >= 0 && rest.len) {
        int inner = openat(address->folder, address->name.text, flags);
        address_leave(address);
        address->folder = inner;
        system_path(&address->name, str_cut(&rest, '/'));
    }
    return address->folder >= 0;
}

bool address_find(ResolvedPath at, Address *address)
{
    errno = at.failure;
    address->folder = AT_FDCWD;
    if (at.failure)
        return false;
    if (at.boundary)
        return descend(at.boundary, at.path, address);
    system_path(&address->name, at.path);
    return true;
}

bool address_of(const Overlay *overlay, Str path, Address *address)
{
    Arena scratch = {0};
    bool is_found = address_find(overlay_follow(&scratch, overlay, path, false), address);
    int cause = errno;
    arena_free(&scratch);
    errno = cause;
    return is_found;
}

void address_leave(const Address *address)
{
    int cause = errno;
    if (address->folder >= 0)
        close(address->folder);
    errno = cause;
}
