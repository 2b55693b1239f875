// Follows a path one name at a time, through the overlay where it has an entry and through the disk
// elsewhere, and then holds the result to the boundary.
#include "base/overlay.h"

#include "base/file.h"
#include "base/mirror.h"
#include "base/path.h"
#include "base/spelling.h"
#include "base/system.h"

#include <errno.h>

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

static ResolvedPath arrive(const Overlay *overlay, ResolvedPath from, Str path)
{
    const OverlayEntry *entry =
        overlay->mirror ? mirror_entry(overlay->mirror, path) : map_get(&overlay->entries, path);
    if (from.entry && !entry)
        return (ResolvedPath){.failure = S_ISDIR(from.entry->mode) ? ENOENT : ENOTDIR};
    return (ResolvedPath){.path = path, .entry = entry && entry->mode ? entry : NULL};
}

static Str link_target(Arena *arena, const Overlay *overlay, ResolvedPath at)
{
    Str target = {0};
    if (!at.entry)
        return spelled_link_target(arena, at.path);
    if (S_ISLNK(at.entry->mode))
        overlay->fetch(arena, overlay->state, at.entry, &target);
    return target;
}

// On Windows an overlay folds case, as the disk below it does.
static Str name_as_listed(const OverlayEntry *folder, Str name)
{
    if (ON_WINDOWS && folder)
        FOR_EACH (child, folder->children)
            if (str_eq_nocase(child, name))
                return child;
    return name;
}

static ResolvedPath follow_links(Arena *arena, const Overlay *overlay, Str path,
                                 bool through_last_link)
{
    Str start = path_root(path);
    if (overlay->boundary && path_within(path, overlay->boundary->workspace))
        start = overlay->boundary->workspace;
    ResolvedPath at = arrive(overlay, (ResolvedPath){0}, start);
    path = path_below(path, start);
    for (size_t links = 0; path.len && !at.failure;) {
        Str name = str_cut(&path, '/');
        ResolvedPath from = str_is(name, "..") ? (ResolvedPath){0} : at;
        ResolvedPath next = arrive(overlay, from, path_join(arena, at.path, name));
        if (next.failure == ENOENT)
            next =
                arrive(overlay, from, path_join(arena, at.path, name_as_listed(from.entry, name)));
        Str target = {0};
        if (!next.failure && (path.len || through_last_link))
            target = link_target(arena, overlay, next);
        if (!target.len) {
            at = next;
            continue;
        }
        if (++links > MAX_LINKS)
            return (ResolvedPath){.failure = ELOOP};
        Str root = path_root(target);
        if (root.len)
            at = arrive(overlay, (ResolvedPath){0}, path_join(arena, at.path, root));
        target = str_skip(target, root.len);
        path = path.len ? fmt(arena, "{}/{}", target, path) : target;
    }
    return at;
}

// What lies outside seems not to exist, unless a link from inside leads to it.
static ResolvedPath meet_boundary(Boundary *boundary, Str written, ResolvedPath at)
{
    if (at.failure)
        return at;
    if (path_within(at.path, boundary->workspace)) {
        at.boundary = boundary;
        return at;
    }
    if (path_within(written, boundary->workspace)) {
        boundary->was_met = true;
        return (ResolvedPath){.failure = EXDEV};
    }
    if (!boundary->opens_outside)
        return (ResolvedPath){.failure = ENOENT};
    return at;
}

ResolvedPath overlay_follow(Arena *arena, const Overlay *overlay, Str path, bool through_last_link)
{
    if (!overlay || (!overlay->boundary && !path_is_absolute(path)))
        return (ResolvedPath){.path = path};
    const OverlayEntry *known = overlay->mirror ? mirror_known_entry(overlay->mirror, path) : NULL;
    if (known && known->mode && !S_ISLNK(known->mode))
        return (ResolvedPath){.path = path, .entry = known};
    if (!overlay->boundary)
        return follow_links(arena, overlay, path, through_last_link);
    if (!path.len || path.len >= SYSTEM_PATH_LIMIT || memchr(path.ptr, '\0', path.len))
        return (ResolvedPath){.failure = ENOENT};
    if (!path_is_absolute(path))
        path = path_join(arena, overlay->boundary->workspace, path);
    return meet_boundary(overlay->boundary, path,
                         follow_links(arena, overlay, path, through_last_link));
}
