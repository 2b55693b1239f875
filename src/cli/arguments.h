// The command line, read by the operations table.
#pragma once

#include "ops/operation.h"

typedef struct {
    const Operation *operation; // NULL for the program itself
    Request request;
    bool wants_help, wants_version;
    Str error;
} Invocation;

Invocation parse_arguments(Arena *arena, Strs words);
