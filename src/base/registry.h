// Windows's registry, in which an organisation can put an agent's policy.
#pragma once

#include "base/buf.h"

// A value is named like a file: /HKLM/KEY/NAME or /HKCU/KEY/NAME. No file has such a path on
// Windows, where each starts with a drive or a share.
bool is_registry_path(Str path);
// False if there is no such value, as on any other system. One that is no text reads as empty.
bool registry_read(Arena *arena, Str path, Str *text);
