// A link, a path or a package script that a text names.
#pragma once

#include "base/span.h"

typedef enum {
    REFERENCE_LINK,    // The destination of a link or an image
    REFERENCE_PATH,    // A whole code span
    REFERENCE_PROGRAM, // A file that a command runs
    REFERENCE_BUNDLED, // A path after a variable that stands for the skill's folder
    REFERENCE_SCRIPT,  // A script of package.json
} ReferenceKind;

// Why following it fails.
typedef enum {
    STALE_MISSING,
    STALE_OTHER_CASE,
    STALE_WITHOUT_RUN, // As in "npm lint", which npm takes for a command of its own
} Staleness;

typedef struct {
    ReferenceKind kind;
    Span span;  // In the document's text
    Str target; // The path without escapes, anchor or line number; or the script's name

    // Set if it is stale:
    Staleness staleness;
    size_t line;
    Str correction;   // What to write in place of `span`; empty if that is not known
    bool is_guess;    // The correction may be wrong
    Str moved_to;     // The project's only file of that name
    bool is_doubtful; // It may be an example, or belong to another project
} Reference;

typedef VEC(Reference) References;
