// Changing a ledger. It is read again under a lock, every other byte stays as it is, and the new
// text must parse before it replaces the old.
#pragma once

#include "state/ledger.h"

// `within`, if not empty, is a folder that a link at `file` must not lead out of.
Error ledger_append(Arena *arena, Str file, Str within, Acks acks);
Error ledger_remove(Arena *arena, Str file, Str within, Strs fingerprints);
