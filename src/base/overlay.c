#include "base/overlay.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

enum { MAX_LINKS = 40 };

void overlay_add(Arena *arena, Overlay *overlay, Str path, OverlayEntry entry)
{
    if (map_get(&overlay->entries, path) || !path_within(path, overlay->folder))
        return;
    *OBTAIN(arena, &overlay->entries, path, OverlayEntry) = entry;
    if (str_eq(path, overlay->folder))
        return;
    overlay_add(arena, overlay, path_parent(path), (OverlayEntry){.mode = S_IFDIR});
    OverlayEntry *parent = map_get(&overlay->entries, path_parent(path));
    PUSH(arena, parent->children, path_name(path));
}

static Arrival arrive(const Overlay *overlay, Arrival from, Str path)
{
    const OverlayEntry *entry = map_get(&overlay->entries, path);
    if (from.entry && !entry)
        return (Arrival){.failure = S_ISDIR(from.entry->mode) ? ENOENT : ENOTDIR};
    return (Arrival){path, entry && entry->mode ? entry : NULL};
}

static Str link_target(Arena *arena, const Overlay *overlay, Arrival at)
{
    Str target = {0};
    if (!at.entry)
        return file_link_target(arena, ON_DISK, at.path);
    if (S_ISLNK(at.entry->mode))
        overlay->fetch(arena, overlay->state, at.entry, &target);
    return target;
}

static Arrival follow_links(Arena *arena, const Overlay *overlay, Str path, bool through_last_link)
{
    Arrival top = arrive(overlay, (Arrival){0}, S("/"));
    Arrival at = top;
    if (overlay->boundary && path_within(path, overlay->boundary->workspace)) {
        at.path = overlay->boundary->workspace;
        path = path_below(path, at.path);
    }
    for (size_t links = 0; path.len && !at.failure;) {
        Str name = str_cut(&path, '/');
        Arrival next = arrive(overlay, str_is(name, "..") ? (Arrival){0} : at,
                              path_join(arena, at.path, name));
        bool follows = !next.failure && (path.len || through_last_link);
        Str target = follows ? link_target(arena, overlay, next) : S("");
        if (target.len && ++links > MAX_LINKS)
            return (Arrival){.failure = ELOOP};
        if (target.len)
            path = path.len ? fmt(arena, "{}/{}", target, path) : target;
        at = !target.len ? next : str_starts(target, "/") ? top : at;
    }
    return at;
}

// What lies outside seems not to exist, unless a link from inside leads to it.
static Arrival meet_boundary(Boundary *boundary, Str written, Arrival at)
{
    bool starts_inside = path_within(written, boundary->workspace);
    if (at.failure || path_within(at.path, boundary->workspace))
        return (Arrival){at.path, .failure = at.failure, .boundary = at.failure ? NULL : boundary};
    if (starts_inside)
        boundary->was_met = true;
    return starts_inside || !boundary->opens_outside
               ? (Arrival){.failure = starts_inside ? EXDEV : ENOENT}
               : at;
}

Arrival overlay_follow(Arena *arena, const Overlay *overlay, Str path, bool through_last_link)
{
    if (!overlay || (!overlay->boundary && !str_starts(path, "/")))
        return (Arrival){.path = path};
    if (!overlay->boundary)
        return follow_links(arena, overlay, path, through_last_link);
    if (!path.len || path.len >= PATH_MAX || memchr(path.ptr, '\0', path.len))
        return (Arrival){.failure = ENOENT};
    path = path.ptr[0] == '/' ? path : path_join(arena, overlay->boundary->workspace, path);
    return meet_boundary(overlay->boundary, path,
                         follow_links(arena, overlay, path, through_last_link));
}
