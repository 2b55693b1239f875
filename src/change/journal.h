// The record of one transaction: the renames that it makes, and a copy of what they discard.
//
// Records are in ~/.loadout/changes/KEY, where KEY is a hash of the project's real path, and only
// their owner may read them. The one in progress is the folder `pending`; the name of the journal
// in it tells the phase. Finished ones are numbered, and the latest twenty are kept.
//
// They are loadout's own state, at a path that no request can choose, so they are written under
// `loadout mcp` too. With no home folder to write in, the journal is only in memory: a failure is
// still undone, but a kill is not.
#pragma once

#include "base/context.h"
#include "model/edit.h"

typedef struct {
    Str from, to;
    // The new content that is put at `to`. EXPECT_ANYTHING if it moves something of the user's.
    Expected placed;
    Str spare;      // Where `to` is overwritten: a copy of the old file, to rename back
    Str copy;       // The name in the record of a copy of what is overwritten or discarded
    bool is_backup; // `to` is in .loadout/backups
} Rename;

typedef enum {
    PHASE_NONE,
    PHASE_STAGING, // Nothing of the user's has been touched
    PHASE_MOVING,
    PHASE_DONE, // Only tidying is left
} Phase;

typedef struct {
    const Context *context;
    Str base;
    Str record; // Its folder; empty if it is only in memory
    Phase phase;
    Str staging;      // In .loadout/tmp; empty if only files are written, each beside its place
    Strs new_folders; // Parents first
    VEC(Rename) renames;
} Journal;

// The pending one, which has PHASE_NONE if there is none.
Error journal_read(const Context *context, Str base, Journal *journal);
// Makes the record, if there is a home for it, and enters PHASE_STAGING.
Error journal_start(Journal *journal);
Error journal_enter(Journal *journal, Phase phase);
// Gives the record its number, and sets `record` to that folder.
Error journal_keep(Journal *journal);
Error journal_discard(Journal *journal);

// The numbers that name things in a folder, from the lowest. Records and backups are named so.
Indexes numbered_children(Arena *arena, const Overlay *overlay, Str folder);
Str numbered_path(Arena *arena, Str folder, size_t number);
