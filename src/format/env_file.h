// Files of NAME=value lines, such as .env.
#pragma once

#include "base/map.h"

// Str, by name. The last line for a name counts.
Map env_file_parse(Arena *arena, Str bytes);
