// An archive as a source. It may hold a whole repository, so only what is taken from it has to be
// sound.
#pragma once

#include "base/tree.h"

typedef struct {
    Tree members;
    Overlay overlay; // With the files, and the links that stay inside the archive
} SourceArchive;

// Unless it `keeps_mac_files`, the ._NAME files in which macOS packs attributes are left out.
Error source_archive_open(Arena *arena, Str bytes, bool keeps_mac_files, SourceArchive *archive);
// As tree_read() of a folder in the overlay, with the members that the overlay cannot show.
Tree source_archive_read(Arena *arena, const SourceArchive *archive, Str folder,
                         TreeOptions options);
