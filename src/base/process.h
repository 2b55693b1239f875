// Other programs.
#pragma once

#include "base/context.h"

// Looks through the absolute folders of a ':'-separated list. Empty if it is in none.
Str find_program(Arena *arena, Str folders, Str name);

// Runs a program with `input` as its standard input and its output thrown away. True if it
// succeeded within the time; otherwise it is killed.
bool feed_program(const Context *context, Strs arguments, Str input, int seconds);
