// The files that git tracks, which may be some that it is told to ignore.
#pragma once

#include "resolve/resolver.h"

// Paths from the work tree's root. No git is started. Those over 255 bytes are missing, and so are
// most in an index that is split or of version 4.
Map tracked_files(Arena *arena, const Overlay *overlay, Str git_root);
