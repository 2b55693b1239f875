// The result of `suggest`.
#pragma once

#include "base/str.h"
#include "ops/suggest_stack.h"

typedef struct {
    const StackSignal *signal;
    Str evidence;
} FoundSignal;

typedef struct {
    const Suggestion *suggestion;
    Str name;
    Strs signals; // The ids of those that call for it
    Str evidence;
    Str command; // That installs it
} SuggestedSkill;

typedef struct SuggestResult {
    Str root;
    VEC(FoundSignal) stack;
    Strs harnesses; // Those that `add` would install for
    VEC(SuggestedSkill) recommendations;
} SuggestResult;
