// Lists folders, and keeps each listing for the rest of the request. Probes and globs answer from
// those listings where they can.
#include "base/folder.h"

#include "base/disk.h"
#include "base/mirror.h"
#include "base/parallel.h"
#include "base/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

enum { MAX_GLOB_FOLDERS = 20000 };

static int by_name(const void *a, const void *b)
{
    return str_cmp(((const Child *)a)->name, ((const Child *)b)->name);
}

typedef struct {
    Arena *arena;
    const Overlay *overlay;
    Folder folder;
} Listing;

static void add_child(void *state, Str name, FileKind kind)
{
    Listing *listing = state;
    Str path = path_join(listing->arena, listing->folder.real_path, name);
    Child child = {.name = path_name(path), .real_path = path, .kind = kind};
    if (kind == FILE_SPECIAL) {
        child.kind = file_kind(listing->overlay, path);
        child.is_link = file_is_link(listing->overlay, path);
    }
    if (child.is_link)
        child.real_path = file_real_path(listing->arena, listing->overlay, path);
    PUSH(listing->arena, listing->folder.children, child);
}

Folder folder_read(Arena *arena, const Overlay *overlay, Str real_path)
{
    Listing listing = {.arena = arena, .overlay = overlay, .folder.real_path = real_path};
    ResolvedPath at = overlay_follow(arena, overlay, real_path, true);
    bool is_listed = true;
    if (at.entry && overlay->mirror)
        is_listed = mirror_list(overlay->mirror, at.path, add_child, &listing);
    else if (at.entry)
        FOR_EACH (name, at.entry->children)
            add_child(&listing, name, FILE_SPECIAL);
    else
        is_listed = disk_list(arena, at, add_child, &listing);
    if (!is_listed)
        listing.folder.error = system_error(arena);
    SORT(listing.folder.children, by_name);
    return listing.folder;
}

const Folder *folder_at_real_path(Folders *folders, Str real_path)
{
    Folder *folder = OBTAIN(folders->arena, &folders->by_real_path, real_path, Folder);
    if (!folder->real_path.len)
        *folder = folder_read(folders->arena, folders->overlay, real_path);
    return folder;
}

typedef struct {
    const Overlay *overlay;
    VEC(Folder *) folders;
} Batch;

static void list_one(Arena *arena, void *shared, size_t index)
{
    const Batch *batch = shared;
    Folder *folder = batch->folders.at[index];
    *folder = folder_read(arena, batch->overlay, folder->real_path);
}

void folders_list_ahead(const Context *context, Folders *folders, Strs real_paths)
{
    Batch batch = {.overlay = folders->overlay};
    FOR_EACH (path, real_paths) {
        Folder *folder = OBTAIN(folders->arena, &folders->by_real_path, path, Folder);
        if (!folder->real_path.len)
            PUSH(folders->arena, batch.folders, folder);
        folder->real_path = path;
    }
    parallel_for(context, NULL, batch.folders.len, list_one, &batch);
}

// Asking the system takes a call for each step of the path, so its answers are kept.
static Str remembered_real_path(Folders *folders, Str path)
{
    if (map_get(&folders->by_real_path, path))
        return path;
    Str *known = map_get(&folders->real_paths, path);
    if (!known) {
        Str kept = str_copy(folders->arena, path);
        known = OBTAIN(folders->arena, &folders->real_paths, kept, Str);
        *known = file_real_path(folders->arena, folders->overlay, kept);
    }
    return *known;
}

Str folders_real_path(Folders *folders, Str path)
{
    if (map_get(&folders->by_real_path, path))
        return path;
    Str real_parent = remembered_real_path(folders, path_parent(path));
    const Folder *parent = map_get(&folders->by_real_path, real_parent);
    const Child *child = parent ? folder_child(parent, path_name(path)) : NULL;
    if (child)
        return child->real_path;
    return remembered_real_path(folders, path);
}

const Folder *folder_at(Folders *folders, Str path)
{
    return folder_at_real_path(folders, folders_real_path(folders, path));
}

const Child *folder_child(const Folder *folder, Str name)
{
    Child key = {.name = name};
    if (!folder->children.len)
        return NULL;
    return bsearch(&key, folder->children.at, folder->children.len, sizeof key, by_name);
}

typedef struct {
    int cause; // errno, or 0 if it exists
    UnreadFolder closed;
} Probe;

static const Probe *probe(Folders *folders, Str top, Str path)
{
    Probe *known = map_get(&folders->probes, path);
    if (known)
        return known;
    Str parent = path_parent(path);
    if (parent.len > top.len && path.len < SYSTEM_PATH_LIMIT) {
        const Probe *above = probe(folders, top, parent);
        if (above->cause == ENOENT || above->cause == EACCES)
            return above;
    }
    Probe *new = OBTAIN(folders->arena, &folders->probes, path, Probe);
    new->cause = file_mode(folders->overlay, path) ? 0 : errno;
    if (new->cause == EACCES)
        new->closed = (UnreadFolder){.path = parent, .error = system_error(folders->arena)};
    return new;
}

bool folders_have(Folders *folders, Str folder, Str path)
{
    const Probe *found = probe(folders, folder, path);
    if (found->closed.path.len)
        PUSH(folders->arena, folders->unread, found->closed);
    return !found->cause;
}

typedef struct {
    Folders *folders;
    Map entered; // Real folder and what was left of the pattern there
    Strs found;
    bool is_cut_short;
} Glob;

static void expand(Glob *glob, Str path, Str pattern)
{
    Arena *arena = glob->folders->arena;
    Str rest = pattern;
    Str segment = str_cut(&rest, '/');
    for (; segment.len + rest.len && !is_pattern(segment); segment = str_cut(&rest, '/')) {
        path = path_join(arena, path, segment);
        pattern = rest;
    }
    FileKind kind = file_kind(glob->folders->overlay, path);
    if (!segment.len && (kind == FILE_REGULAR || kind == FILE_SPECIAL))
        PUSH(arena, glob->found, path);
    if (!segment.len || kind != FILE_FOLDER)
        return;
    if (glob->entered.items.len > MAX_GLOB_FOLDERS) {
        glob->is_cut_short = true;
        return;
    }

    const Folder *folder = folder_at(glob->folders, path);
    if (!map_add(arena, &glob->entered, fmt(arena, "{}:{}", pattern.len, folder->real_path)))
        return;
    if (failed(folder->error))
        PUSH(arena, glob->folders->unread, (UnreadFolder){.path = path, .error = folder->error});
    bool any_depth = str_is(segment, "**");
    if (any_depth)
        expand(glob, path, rest.len ? rest : S("*"));
    FOR_EACH (child, folder->children) {
        if (any_depth && child.kind == FILE_FOLDER && !str_in(child.name, ".git node_modules"))
            expand(glob, path_join(arena, path, child.name), pattern);
        else if (!any_depth && name_matches(segment, child.name))
            expand(glob, path_join(arena, path, child.name), rest);
    }
}

Strs folder_glob(Folders *folders, Str folder, Str pattern)
{
    Glob glob = {.folders = folders};
    Str root = path_root(pattern);
    if (pattern.len < SYSTEM_PATH_LIMIT)
        expand(&glob, path_join(folders->arena, folder, root), str_skip(pattern, root.len));
    if (glob.is_cut_short) {
        Error error = {.cause =
                           fmt(folders->arena, "the search stopped at the limit of {n} folders",
                               (size_t)MAX_GLOB_FOLDERS),
                       .kind = ERROR_LIMIT};
        PUSH(folders->arena, folders->unread, (UnreadFolder){.path = folder, .error = error});
    }
    return strs_unique(folders->arena, glob.found);
}
