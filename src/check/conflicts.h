// The details of what the checks in conflicts.c find.
#pragma once

#include "check/directives.h"

// A finding's `kind`.
typedef enum { FOUND_TOO_MANY, FOUND_CONFLICT, FOUND_OUTDATED_PATH } ConflictFindingKind;

// The `detail` of FOUND_CONFLICT.
typedef struct {
    const char *category;
    const Directive *a, *b;
} Conflict;

// The `detail` of FOUND_OUTDATED_PATH.
typedef struct {
    const Directive *directive;
    Str path;
} OutdatedPath;

// The words in backticks that look like paths to source files from the project's root.
Strs directive_source_paths(Arena *arena, const Directive *directive);
