// What a shell does to a path before a program gets it. Those of Windows leave it to the program.
#pragma once

#include "base/context.h"

// Fills in a leading ~, and mends a path that Windows PowerShell has spoilt.
Strs with_home_filled_in(const Context *context, Strs words);
// Replaces each path that has * or ? with those that it matches, if there are any.
Strs with_wildcards_matched(const Context *context, Strs paths);
