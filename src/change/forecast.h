// The disk as it will be after the renames that are planned so far. Nothing is read ahead: a path
// is traced back through the renames to where its content lies now.
#pragma once

#include "change/drafts.h"

typedef struct {
    const Journal *journal;
    Arena *arena;
    size_t count;
    Map arrivals; // What came to each path or left it, in order
    // These are by paths on the disk:
    Map links;    // Their targets; empty for anything else
    Map departed; // What is moved or removed
    Map touched;  // The folders in which, at any depth, something changes
} Forecast;

// Where the content of a path is now. With neither a path nor a draft, it has been taken away.
typedef struct {
    Str path; // There may be nothing there
    Draft *draft;
    bool is_below_draft;
} Source;

Source forecast_source(const Forecast *forecast, Str path);
void forecast_place(Forecast *forecast, Str path, Draft *draft);
// With no `to`, it is taken away.
void forecast_move(Forecast *forecast, Str from, Str to);

// Resolves the links above `*path`, and with `follows`, one at its end. It refuses a link that
// leads out of the checkout, and a place that is outside the MCP workspace or in a .git folder.
Error forecast_resolve(Forecast *forecast, Str *path, bool follows);
// The folder on the disk, or else the nearest above it, that no rename moves.
Str forecast_steady_folder(const Forecast *forecast, Str folder);
