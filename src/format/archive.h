// Zip and tar files, through libarchive. They are unpacked in memory, never onto the disk.
#pragma once

#include "base/tree.h"

// Takes zip, tar and gzip-compressed tar. One unsafe member, or one limit passed, refuses it whole.
Tree archive_unpack(Arena *arena, Str bytes);

// A gzip-compressed tar whose bytes depend only on the files, which are written in their order.
// It refuses what archive_unpack() would.
Error archive_pack(Arena *arena, const Tree *tree, Str *bytes);
