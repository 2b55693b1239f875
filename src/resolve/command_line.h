// Reads a shell command far enough to tell which local files it runs. It runs nothing and touches
// no file. Whatever depends on something unknown is left out, as are programs on the PATH.
#pragma once

#include "model/script.h"

typedef struct {
    Str name, value;
} ShellVariable;

// What is known of the shell that a command starts in.
typedef struct {
    Str folder;   // Empty if it is unknown, and likewise below
    Str home;     // For ~ and $HOME
    Str git_root; // For $(git rev-parse --show-toplevel)
    VEC(ShellVariable) variables;
    bool on_windows; // A path may have a drive, and a program its .exe
} Shell;

// A longer command has no scripts.
enum { LONGEST_COMMAND_LINE = 64 * 1024 };

Scripts command_line_scripts(Arena *arena, Str command, const Shell *shell);
// The same for a program and its arguments, which no shell splits. Only ${NAME} is replaced.
Scripts program_scripts(Arena *arena, Str program, Strs arguments, const Shell *shell);
