// Frontmatter that is not valid YAML: how agents patch it up, and how its author should.
#pragma once

#include "model/loadout.h"
#include "model/rules/skills.h"

// `block` with the values that `repair` selects in quotes.
Str repair_block(Arena *arena, Str block, const Repair *repair);

// The name and description that a reader without YAML picks out, line by line.
const Value *fields_by_line(Arena *arena, Str block);

typedef struct {
    Str text;    // What follows "key:" on its line
    size_t line; // 0 if no line starts with the key
} WrittenField;

WrittenField written_field(const Document *document, const char *key);

// What to do about a document's `error`, or about a value on `line` that needs quotes.
Fix frontmatter_fix(const Loadout *loadout, const Asset *asset);
Fix quote_line_fix(const Loadout *loadout, const Asset *asset, size_t line);
// For frontmatter that is never closed.
Fix closing_fence_fix(const Loadout *loadout, const Asset *asset, Str sentence);
