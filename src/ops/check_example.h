// The wrong and the right example of a check, from data/check_examples.txt.
#pragma once

#include "check/finding.h"

typedef struct {
    Str text;
    bool differs; // The other example does not have this line
} ExampleLine;

typedef VEC(ExampleLine) ExampleLines;

// "=== PATH" starts a file, and "$ " is a command to run. Both lists are empty if there is none.
typedef struct {
    Str command; // Which reports it
    ExampleLines wrong, right;
} CheckExample;

CheckExample check_example(Arena *arena, const Check *check);
