// The record of one transaction: the renames that it makes, and a copy of what they discard.
//
// Records are in ~/.loadout/changes/KEY, where KEY is a hash of the project's real path, and only
// their owner may read them. The one in progress is the folder `pending`; the name of the journal
// in it tells the phase. Finished ones are numbered.
//
// They are loadout's own state, at a path that no request can choose, so they are written under
// `loadout mcp` too. With no home folder to write in, the journal is only in memory: a failure is
// still undone, but a kill is not, and `undo` knows nothing of it.
#pragma once

#include "change/scope.h"
#include "model/edit.h"

enum { KEPT_RECORDS = 100 };

// The file in a record that holds the discarded files and links, one after another.
#define COPIES_FILE "replaced"

// What is at a path, as far as a later change to it must be noticed.
typedef struct {
    Expected identity;
    unsigned mode;       // Of a file; 0 if it does not count
    const Tree *listing; // Of a folder: its files' paths and digests. May be NULL.
} Placed;

// What the record keeps of something that is overwritten or discarded.
typedef struct {
    Expected identity;
    unsigned mode;
    Span bytes; // In COPIES_FILE
    Str folder; // In their place, the name of a folder in the record
} Copy;

typedef enum {
    RENAME_PLACE,   // A draft, to where there is nothing
    RENAME_REPLACE, // A draft, over a file
    RENAME_MOVE,
    RENAME_BACK_UP, // To .loadout/backups
    RENAME_DISCARD, // To a temporary name
} RenameKind;

typedef struct {
    RenameKind kind;
    Str from, to;
    Str spare;      // Where `to` is overwritten: a second name of the old file, to rename back
    Placed content; // That it leaves at `to`
    Copy old;
} Rename;

typedef enum {
    PHASE_NONE,
    PHASE_STAGING, // Nothing of the user's has been touched
    PHASE_MOVING,
    PHASE_DONE,      // Only tidying is left
    PHASE_ABANDONED, // It was interrupted, and could be neither finished nor wholly undone
} Phase;

typedef struct {
    const Context *context;
    ChangeScope scope;
    int64_t time;
    size_t undoes; // The number of the record that it takes back, or 0
    Str record;    // Its folder; empty if it is only in memory
    Phase phase;
    Str staging;      // In .loadout/tmp; empty if each draft is beside its place
    Strs new_folders; // Parents first
    Strs old_folders; // That the change which it takes back had made
    VEC(Rename) renames;
} Journal;

bool places_draft(const Rename *step);

// The folder of a project's records.
Str records_folder(const Context *context, Str base);
// False if the home folder is missing or closed. Any other failure shows at the first write there.
bool make_records_folder(const Context *context, Str base);
// The pending one, which has PHASE_NONE if there is none.
Error journal_read_pending(const Context *context, Str base, Journal *journal);
// A finished one, by its number. The label is all that comes before its folders and renames.
Error journal_read_kept(const Context *context, Str base, size_t number, Journal *journal);
Error journal_read_label(const Context *context, Str base, size_t number, Journal *journal);

// Makes the record, if there is a home for it, and enters PHASE_STAGING.
Error journal_start(Journal *journal);
Error journal_enter(Journal *journal, Phase phase);
// Gives the record its number, and sets `record` to that folder.
Error journal_keep(Journal *journal);
Error journal_discard(Journal *journal);

// "cannot VERB PATH: cause", unless there is no error.
Error change_error(const Journal *journal, const char *verb, Str path, Error error);
// The same for a path that does not hold what was expected.
Error stale_error(const Journal *journal, Str path, Expected expected);

// The numbers that name things in a folder, from the lowest. Records and backups are named so.
Indexes numbered_children(Arena *arena, const Overlay *overlay, Str folder);
Str numbered_path(Arena *arena, Str folder, size_t number);
