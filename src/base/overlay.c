#include "base/overlay.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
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

Arrival overlay_follow(Arena *arena, const Overlay *overlay, Str path, bool through_last_link)
{
    if (!overlay || !str_starts(path, "/"))
        return (Arrival){.path = path};
    Arrival top = arrive(overlay, (Arrival){0}, S("/"));
    Arrival at = top;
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
