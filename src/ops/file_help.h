// What an editor shows at its cursor: an explanation of the word there, or the words that could be.
#pragma once

#include "ops/open_file.h"
#include "resolve/terms.h"

typedef struct {
    Span span;
    Strs lines; // None if there is nothing to say
} Explanation;

typedef struct {
    Str word;
    Str inserted; // With the quotes or the colon that it still needs
    TermKind kind;
    Strs lines;
} Suggestion;

typedef struct {
    Span span; // To replace
    VEC(Suggestion) suggestions;
} Completion;

Explanation explain_in_file(const Context *context, OpenFile file, size_t offset);
Completion complete_in_file(const Context *context, OpenFile file, size_t offset);
