// Visits all that is below a folder: in name order, each folder before what it holds, and no folder
// twice. It reads through the Folders' overlay, and keeps a list of what it could not read.
//
//     FolderWalk walk = folder_walk(folders, real_path, (WalkOptions){0});
//     for (WalkEntry entry; walk_next(&walk, &entry);)
//         if (str_is(entry.name, ".git"))
//             walk_skip(&walk);
//     FOR_EACH (folder, walk.unread) ...
#pragma once

#include "base/folder.h"

typedef struct {
    bool includes_top; // As the first entry
    // Enters links to folders outside the top one. Those inside are entered by their real names.
    bool follows_links;
    size_t most_levels;  // Of folders below the top one; 64 unless set
    size_t most_entries; // No limit unless set
} WalkOptions;

typedef struct {
    Str name;
    Str path;      // From the top folder's, by the names that led here
    Str relative;  // The part of `path` below the top folder
    Str real_path; // With links resolved
    FileKind kind; // Of a link's target; FILE_MISSING for a link that dangles or loops
    bool is_link;
    size_t depth; // 1 for what the top folder holds
} WalkEntry;

typedef struct {
    Str path;
    const Folder *folder;
    size_t next;
    bool is_behind_link;
} WalkLevel;

typedef struct {
    UnreadFolders unread; // Closed, or too deep
    bool is_cut_short;    // By `most_entries`

    Folders *folders;
    WalkOptions options;
    Str top;
    VEC(WalkLevel) levels;
    Map entered; // The real paths of folders behind links
    WalkEntry last;
    bool enters_last;
    size_t count;
} FolderWalk;

FolderWalk folder_walk(Folders *folders, Str real_path, WalkOptions options);
// A folder is not listed until the call after the one that gives it.
bool walk_next(FolderWalk *walk, WalkEntry *entry);
// Does not enter the entry that walk_next() has just given.
void walk_skip(FolderWalk *walk);
