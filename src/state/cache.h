// The folders of JSON files that go with a ledger. Each file is named for a hash.
#pragma once

#include "check/check.h"
#include "format/json.h"

#define VERDICTS ""
#define SNAPSHOTS "mcp-tools"
#define APPROVED_SNAPSHOTS "mcp-tools/approved"
#define SHELL_BASELINES "skill-shell"
#define HOOK_BASELINES "hooks"

typedef struct {
    Str folder; // Empty if there is none, as with no home folder
    Str within; // A project, which no write may leave
    const Overlay *overlay;
} Cache;

Cache cache_of(Arena *arena, const Project *project, bool for_machine, const char *name);
// The project's, or under --global the machine's.
Cache own_cache(Arena *arena, const Project *project, const char *name);

Strs cache_keys(Arena *arena, Cache cache);
// Empty if it is missing.
Str cache_read(Arena *arena, Cache cache, Str key);
// When it was written; 0 if it is missing.
int64_t cache_time(Arena *arena, Cache cache, Str key);
// NULL if it is missing or corrupt.
const Value *cache_value(Arena *arena, Cache cache, Str key);
Error cache_write(Arena *arena, Cache cache, Str key, Str text);
// The same as an edit, to go in the transaction of an ack.
Error cache_edit(Arena *arena, Cache cache, Str key, Str text, Edit *edit);

// Whether the way to the folder, inside a project, has a link in it.
bool cache_is_linked(Arena *arena, Cache cache);
Error cache_delete(Arena *arena, Cache cache, Str key);
