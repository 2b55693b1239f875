// Another version of one folder, such as a git revision, laid over the disk. Paths stay as they
// are, so whatever else refers to the folder (trust records, links from outside) still applies.
#pragma once

#include "base/boundary.h"
#include "base/error.h"
#include "base/map.h"
#include "base/mode.h"

typedef struct {
    mode_t mode; // As stat() gives it; 0 where the disk shows through
    size_t size;
    Str id; // For `fetch`
    Strs children;
    int64_t modified; // 0 if unknown
} OverlayEntry;

typedef struct Mirror Mirror;

typedef struct {
    Str folder;  // Real
    Map entries; // OverlayEntry, by absolute path
    // A file's bytes or a link's target. Threads may call it at once.
    Error (*fetch)(Arena *arena, void *state, const OverlayEntry *entry, Str *bytes);
    void *state;
    Boundary *boundary; // May be NULL. With one, there need be no entries.
    Mirror *mirror;     // May be NULL. With one, that has the entries and the listings.
} Overlay;

// In place of an overlay: the disk as it is.
#define ON_DISK ((const Overlay *)NULL)

// Adds the folders above it, too.
void overlay_add(Arena *arena, Overlay *overlay, Str path, OverlayEntry entry);

typedef struct {
    Str path;                  // With links resolved
    const OverlayEntry *entry; // NULL if the disk has the answer
    int failure;               // An errno value; EXDEV for a link that leads out of the boundary
    const Boundary *boundary;  // Set if `path` must be opened through it
} ResolvedPath;

ResolvedPath overlay_follow(Arena *arena, const Overlay *overlay, Str path, bool through_last_link);
