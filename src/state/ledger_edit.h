// Changing a ledger. It is read again under a lock, every other byte stays as it is, and the new
// text must parse before it replaces the old.
#pragma once

#include "project/ledger.h"

// `within`, if not empty, is a folder that a link at `file` must not lead out of.
Error ledger_append(Arena *arena, Str file, Str within, Acks acks);
Error ledger_remove(Arena *arena, Str file, Str within, Strs fingerprints);

// Quoted, with anything invisible spelled out.
Str toml_string(Arena *arena, Str text);
// Where a line starts, counting from 1; past the last, the end of the text.
size_t line_offset(Str text, size_t line);
