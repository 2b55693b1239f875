// Edits as a command to paste into the user's shell. fix.h says what such a command promises.
#pragma once

#include "base/context.h"
#include "model/edit.h"

// Empty if the shell cannot make one of them safely.
Str edits_command(const Context *context, Edits edits);

bool edit_removes_bom(Arena *arena, const Edit *edit);
// Whether masking would change it.
bool shows_credential(Str text);

// For the two shells' files:

// A splice, as text to look for and text to put in its first place.
typedef struct {
    Str old_text; // Empty if there is none that will do
    Str new_text;
} Replacement;

Replacement edit_replacement(Arena *arena, const Edit *edit);
Str sh_edit_command(const Context *context, const Edit *edit);
Str powershell_edit_command(const Context *context, const Edit *edit);
