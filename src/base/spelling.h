// On Windows one file has many paths even without links: in any case, with short names such as
// RUNNER~1, and on a drive that stands for a folder or a share. Elsewhere these change nothing.
#pragma once

#include "base/str.h"

// An absolute path, spelled as a real path is. No link in it is followed.
Str true_spelling(Arena *arena, Str path);
// The target of a link on the disk, for following it. A junction's is as its maker typed it.
Str spelled_link_target(Arena *arena, Str path);
