// One change to the disk, as data. A fix is made of edits, and so is whatever `ack` and the
// installer write. Shell commands, JSON and SARIF are rendered from them, src/change carries them
// out, and edit_overlay.h shows their effect without writing.
//
// Each edit records what it expects at its path, so that it is never applied to something that has
// changed since it was worked out.
#pragma once

#include "base/span.h"
#include "base/tree.h"

typedef enum {
    EDIT_SPLICE,   // Replace some ranges of a file's bytes
    EDIT_CONVERT,  // Save a file as UTF-8
    EDIT_WRITE,    // Put a whole file there
    EDIT_ADD_TREE, // Put a whole folder there
    EDIT_LINK,     // Put a symbolic link there
    EDIT_MOVE,     // Rename it, to a path where there is nothing
    EDIT_SET_MODE, // Set or clear its execute bits
    EDIT_REMOVE,   // Take it away, whatever it is
} EditKind;

typedef enum {
    EXPECT_NOTHING,
    EXPECT_FILE,     // `hash` is the SHA-256 of its bytes
    EXPECT_TREE,     // A folder; `hash` is its Tree's
    EXPECT_LINK,     // `hash` is the SHA-256 of its target
    EXPECT_ANYTHING, // Only for what is moved, or kept in a backup: no byte is lost either way
} ExpectedKind;

typedef struct {
    ExpectedKind kind;
    Str hash;
} Expected;

// Missing folders above a new path are made.
typedef struct {
    EditKind kind;
    Str path; // Absolute
    Expected expected;
    Str before;           // The file that a splice or a conversion starts from
    Splices splices;      // In order
    const char *encoding; // That a conversion starts from, as iconv names it
    Str bytes;            // What a write or a conversion leaves in the file
    Str target;           // Of a link, as it is written; of a move, absolute
    const Tree *tree;
    bool is_executable;
    bool keeps_backup; // Of what it replaces or removes
} Edit;

typedef VEC(Edit) Edits;

Expected expect_file(Arena *arena, Str bytes);
Expected expect_link(Arena *arena, Str target);
// What is at `path` now. Links are not followed.
Expected expect_as_it_is(Arena *arena, const Overlay *overlay, Str path);
bool expectation_holds(Arena *arena, const Overlay *overlay, Str path, Expected expected);

Edit edit_splices(Arena *arena, Str path, Str before, Splices splices);
Edit edit_splice(Arena *arena, Str path, Str before, Span span, Str replacement);
Edit edit_move(Str path, Str target);
Edit edit_link(Str path, Str target);
// It keeps a backup.
Edit edit_remove(Str path);

// A splice, a conversion or a write.
bool edit_changes_text(const Edit *edit);
// The file's bytes after such an edit.
Str edit_result(Arena *arena, const Edit *edit);
const char *edit_kind_name(EditKind kind);
