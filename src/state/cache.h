// The folders of JSON files that go with a ledger. Each file is named for a hash.
#pragma once

#include "check/check.h"

#define VERDICTS ""
#define SNAPSHOTS "mcp-tools"
#define APPROVED_SNAPSHOTS "mcp-tools/approved"
#define SHELL_BASELINES "skill-shell"
#define HOOK_BASELINES "hooks"

typedef struct {
    Str folder; // Empty if there is none, as with no home folder
    Str within; // A project, which no write may leave
    const Overlay *overlay;
} Shelf;

Shelf shelf_of(Arena *arena, const Project *project, bool for_machine, const char *name);
// The project's, or under --global the machine's.
Shelf own_shelf(Arena *arena, const Project *project, const char *name);

Strs shelf_keys(Arena *arena, Shelf shelf);
// Empty if it is missing.
Str shelf_read(Arena *arena, Shelf shelf, Str key);
// When it was written; 0 if it is missing.
int64_t shelf_time(Arena *arena, Shelf shelf, Str key);
// NULL if it is missing or corrupt.
const Value *shelf_value(Arena *arena, Shelf shelf, Str key);
Error shelf_write(Arena *arena, Shelf shelf, Str key, Str text);
// The same as an edit, to go in the transaction of an ack.
Error shelf_edit(Arena *arena, Shelf shelf, Str key, Str text, Edit *edit);
Str stored_json(Arena *arena, const Value *value);

// Whether the way to the folder, inside a project, has a link in it.
bool shelf_is_linked(Arena *arena, Shelf shelf);
Error shelf_delete(Arena *arena, Shelf shelf, Str key);
