// Folder listings, each read from disk once however many paths and agents lead to it.
#pragma once

#include "base/context.h"
#include "base/file.h"
#include "base/map.h"

typedef struct {
    Str name;
    Str real_path;
    FileKind kind; // Of a link's target; FILE_MISSING for a link that dangles or loops
    bool is_link;
} Child;

typedef struct {
    Str real_path;
    VEC(Child) children; // Sorted by name
    Error error;         // Also set if its names can be read, but not its files
} Folder;

// A folder that is there, but could not be looked into.
typedef struct {
    Str path;
    Error error;
} UnreadFolder;

typedef VEC(UnreadFolder) UnreadFolders;

typedef struct {
    Arena *arena;
    const Overlay *overlay;
    Map by_real_path, probes;
    Map real_paths;       // Str, by a path that may lead through links
    UnreadFolders unread; // What folders_have() and folder_glob() ran into, with repeats
} Folders;

// Lists one afresh, which any thread may do.
Folder folder_read(Arena *arena, const Overlay *overlay, Str real_path);
const Folder *folder_at_real_path(Folders *folders, Str real_path);
// Lists many on every core, for the calls to come.
void folders_list_ahead(const Context *context, Folders *folders, Strs real_paths);
// A path that is no folder gives an empty listing with an error.
const Folder *folder_at(Folders *folders, Str path);
// As file_real_path(), but from the listings where they have the answer.
Str folders_real_path(Folders *folders, Str path);
const Child *folder_child(const Folder *folder, Str name);
// Whether anything has that path, even a broken link. It is not asked of the system twice, nor
// below a folder that is missing, except for `folder` and those above it.
bool folders_have(Folders *folders, Str folder, Str path);

// The files below `folder` that match a path_matches() pattern, in path order.
Strs folder_glob(Folders *folders, Str folder, Str pattern);
