// Where a change is made from, and what the history calls it.
#pragma once

#include "base/context.h"

typedef struct {
    Str base;     // The real path of the project, or under --global of the home folder
    Str checkout; // The repository around the project, if there is one
    Str command, summary;
} ChangeScope;

// Whether a stranger may have put something at `path`. What is in the home folder is the user's
// own, unless the project is nearer.
bool is_in_checkout(const Context *context, const ChangeScope *scope, Str path);
