// A local file that a command runs. resolve/command_line.h finds them.
#pragma once

#include "base/str.h"

typedef struct {
    Str path;              // Absolute. Nothing need be there.
    Str written;           // With its variables, and without its quotes
    Str interpreter;       // As "python3". Empty if the file is itself the program.
    int status_if_missing; // The command's exit status then; 0 if that depends on more
    bool is_relative;      // To the folder in which the command starts
    bool is_guarded;       // The command may skip it, make it first, or carry on if it fails
} Script;

typedef VEC(Script) Scripts;
