// Credentials inside command lines and HTTP headers.
#pragma once

#include "base/str.h"

bool header_has_credential(Str name, Str value);
// In JSON, or in a "Name=value;" connection string, that is passed as one string.
bool structure_has_credential(Str text);
// `text` is one argument, perhaps of several words, and `previous` the one before it.
bool argument_has_credential(Str previous, Str text);
// `text` with each credential replaced, whether its shape or its name gives it away.
Str mask_command_line(Arena *arena, Str text);
// The same for one argument, which `previous` may name.
Str mask_argument(Arena *arena, Str previous, Str text);
