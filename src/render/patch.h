// Edits as a unified diff. Moves, links, modes and folders take a line each.
#pragma once

#include "render/page.h"

// Edits of one file's text are shown as one. A write without its `before` is compared with the
// disk.
void write_patch(Page *page, const Loadout *loadout, Edits edits);
// From one version of a folder to another, with its paths below `name`.
void write_tree_patch(Page *page, Str name, const Tree *before, const Tree *after);
