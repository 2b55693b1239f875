// What a project is built with, by the files at its root, and the public skills that go with that.
#pragma once

#include "base/context.h"

// `evidence` is a ';'-separated list of tests, of which one is enough:
//   dep NAME        a dependency in package.json     py TEXT   in pyproject.toml or
//   requirements.txt file PATTERN    a file or folder exists          in PATTERN TEXT   such a file
//   holds the text instructions    there are two or more instruction files
typedef struct {
    const char *signal, *label, *evidence;
} StackSignal;

typedef struct {
    const char *signals; // Space-separated; one is enough
    const char *source;  // For `add`; NULL for the bundled skill
    const char *problem;
    const char *needs; // Further evidence, if any
    const char *name;  // If not its folder's
} Suggestion;

// data/stack.c. Each ends with a zeroed row.
extern const StackSignal STACK_SIGNALS[];
extern const Suggestion SUGGESTIONS[];

// What shows that one of the tests holds, or "".
Str stack_evidence(const Context *context, Str root, const char *tests);
