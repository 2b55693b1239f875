// Names that mean the same, and only one thing, on every file system.
#pragma once

#include "base/tree.h"

bool has_control_character(Str text);
// In Unicode's composed form, NFC; and the same with case folded.
Str name_composed(Arena *arena, Str name);
Str name_folded(Arena *arena, Str name);

// Why a relative path is unsafe to unpack on some system; NULL if it is safe.
const char *path_fault(Str path);
// Fails if two of the tree's paths would land on each other where case or Unicode form is ignored.
Error check_collisions(Arena *arena, const Tree *tree);
