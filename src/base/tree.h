// A folder's files as one value. A skill is read into a tree once, and that same tree is hashed,
// scanned and written, so nothing can change between the three.
#pragma once

#include "base/file.h"

typedef enum { TREE_FILE, TREE_LINK, TREE_SPECIAL, TREE_UNREADABLE, TREE_FOLDER } TreeKind;

typedef struct {
    Str path; // Relative
    TreeKind kind;
    bool is_executable;
    unsigned mode; // 0 for the usual. Only an exact tree is read with it.
    Str bytes;     // A link's target; a file's content, if that was kept; or why it is unreadable
    Str digest;    // Empty unless it is a file or a link
} TreeFile;

typedef struct {
    VEC(TreeFile) files; // In path order
    Str hash;
    Strs omitted; // Files and folders that were passed over for their names
    size_t size;
    Error error; // About the first thing that could not be read
} Tree;

enum { MAX_TREE_BYTES = 256 * MIB };

typedef struct {
    bool keeps_bytes;
    bool is_exact; // For a copy: it omits nothing, and has modes and folders, the top one too
    bool (*omits)(Str name); // Besides .git, __pycache__, .skillporter and the Finder's files
} TreeOptions;

bool tree_omits(TreeOptions options, Str name);

// Links inside the folder are listed, never followed.
Tree tree_read(Arena *arena, const Overlay *overlay, Str real_folder, TreeOptions options);
// Sorts and hashes a tree that was put together by hand.
void tree_seal(Arena *arena, Tree *tree);
const TreeFile *tree_file(const Tree *tree, Str path);

typedef enum { LEADS_INSIDE, LEADS_NOWHERE, LEADS_OUT } LinkEnd;

// Where a path leads through the tree's links, wherever the tree may be put. `end` may be NULL.
LinkEnd tree_follow(Arena *arena, const Tree *tree, Str path, Str *end);

// An overlay for trees, at a `folder` that is not on the disk.
Overlay tree_overlay(Str folder);
// Lays the files, and the links that stay inside, over a folder in such an overlay.
void tree_mount(Arena *arena, Overlay *overlay, Str folder, const Tree *tree);

// Writes and flushes a folder that must not exist yet.
Error tree_write(Arena *arena, const Overlay *overlay, const Tree *tree, Str folder);
