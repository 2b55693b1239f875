// An index of the git work tree: what git tracks or would offer to track. It is made by one walk,
// when it is first asked for, and after that any thread may read it. All paths are absolute.
#pragma once

#include "resolve/resolver.h"

enum { MAX_TREE_ENTRIES = 1000000 };

typedef struct {
    Str path;
    Str key;              // Its name in lower case
    size_t next_namesake; // The index of another entry with that key, plus one
    bool is_folder;       // And no link
} TreeEntry;

struct WorkTree {
    Str root;
    VEC(TreeEntry) entries; // Shallowest first. A link is an entry, and is not followed.
    bool is_cut_short;      // By a limit, so that the deepest entries are missing
    Map folders;            // Those that were entered
    Map namesakes;          // The first entry, by key
};

// NULL outside git, and where the work tree is a home folder or holds one.
const WorkTree *work_tree(Disk *disk);

// The file of rules that a repository keeps beside its .gitignore files.
Str git_exclude_file(Arena *arena, const Overlay *overlay, Str root);

typedef enum {
    TREE_PRESENT,
    TREE_MISSING,
    TREE_IGNORED, // By git, whether or not it exists
    // Outside the tree, or behind a link, a nested repository, a submodule or a closed folder
    TREE_UNKNOWN,
} TreeAnswer;

// A missing path counts as ignored if it would be as a file or as a folder.
TreeAnswer work_tree_look(const WorkTree *tree, Str path);
// Even if git ignores it. False for a folder that was not entered.
bool work_tree_folder_has(const WorkTree *tree, Str folder, Str name);
// The path of an entry that equals `path` but for ASCII case; empty if there is none.
Str work_tree_spelling(Arena *arena, const WorkTree *tree, Str path);
// Up to `most` files and folders whose paths end in these whole names, such as "src/main.ts" or
// "package.json".
Strs work_tree_ending_in(Arena *arena, const WorkTree *tree, Str names, size_t most);

typedef bool EntryTest(void *state, const TreeEntry *entry);
// Whether any entry below `folder` passes. A folder that was not entered is taken to have one.
bool work_tree_has_any(const WorkTree *tree, Str folder, EntryTest *passes, void *state);
