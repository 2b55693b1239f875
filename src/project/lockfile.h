// loadout.lock: exactly what was installed, from where, and for whom. It holds no time and no
// destination, so it changes only when a skill does.
#pragma once

#include "base/tree.h"
#include "format/value.h"

typedef enum { STRATEGY_UNSET, STRATEGY_COPY, STRATEGY_SYMLINK } Strategy;

const char *strategy_name(Strategy strategy);
// STRATEGY_UNSET for anything but "copy" and "symlink".
Strategy strategy_parse(Str name);

typedef struct {
    Str name, source, ref, commit, version, tree_hash, scope;
    Strategy strategy;
    Strs executables; // The files with an execute bit, which the hashes do not cover
    Strs targets;     // Sorted harness ids. With none, the entry is not written.
    const Value *file_hashes, *dependencies;
    const Value *local_edits; // That an update kept, or NULL. The hashes are of the edited files.
    Strs earlier_hashes;      // Its latest other tree hashes. A copy with one is old, not edited.
    size_t risk_score;
    size_t line; // In the file that it was read from
} LockEntry;

typedef struct {
    bool exists;
    Map entries; // LockEntry, by name
} Lockfile;

Error lockfile_read(Arena *arena, const Overlay *overlay, Str path, Lockfile *lock);
Str lockfile_text(Arena *arena, const Lockfile *lock);

// Path to digest.
const Value *file_hashes_value(Arena *arena, const Tree *tree);
// The members of a map that are scalars, as strings and sorted.
const Value *text_map(Arena *arena, const Value *map);

// The forms that a locked source and its commit have.
bool is_git_address(Str text);
bool is_scp_address(Str text); // USER@HOST:PATH
bool is_commit(Str ref);
