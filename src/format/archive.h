// Zip and tar files, through libarchive. They are unpacked in memory, never onto the disk.
#pragma once

#include "base/tree.h"

// Takes zip, tar and gzip-compressed tar. One unsafe member, or one limit passed, refuses it whole.
Tree archive_unpack(Arena *arena, Str bytes);
// The same for one of which only a part is wanted. It keeps links, and names may collide. A member
// that could not be written safely is TREE_UNREADABLE, with the reason as its bytes.
Tree archive_unpack_leniently(Arena *arena, Str bytes);

// A gzip-compressed tar whose bytes depend only on the files, which are written in their order.
// It refuses what archive_unpack() would.
Error archive_pack(Arena *arena, const Tree *tree, Str *bytes);

// Whether the bytes start as an archive or a compressed file does, even one that cannot be opened.
bool is_archive(Str start);

typedef void MemberVisitor(void *state, Str path, Str bytes);

// Shows each file of a zip, a tar or a gzip to `visit`, whatever its name. All that is unpacked is
// taken off `*budget`, in bytes; it stops with ERROR_LIMIT there, or at a member over 16 MiB.
Error archive_visit(Arena *arena, Str bytes, size_t *budget, MemberVisitor *visit, void *state);
