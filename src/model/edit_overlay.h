// The disk as it would be after some edits, with nothing written. Resolving and checking through it
// gives their effect, so that it never has to be guessed.
#pragma once

#include "base/context.h"
#include "model/edit.h"

// A copy of the context, which must read the disk itself, that reads through the edits. It keeps
// the MCP boundary. What the edits expect is not tested, and a moved folder loses what a Tree
// omits.
const Context *context_with_edits(const Context *context, Edits edits);
