// Masking the text of a settings file, a script or a Markdown file.
#pragma once

#include "base/str.h"

Str mask_file_text(Arena *arena, Str path, Str text);
// Masks `text`, which follows `lead` in that file: a credential's name may be there.
Str mask_file_part(Arena *arena, Str path, Str lead, Str text);
