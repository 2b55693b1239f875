// The "@path" imports in the text of an instruction file.
#pragma once

#include "format/frontmatter.h"
#include "model/harness.h"

typedef struct {
    Str target;  // Without the @
    size_t line; // Where it is first written
} Import;

typedef VEC(Import) Imports;

// Each target once, in order. An @ in code is no import.
Imports find_imports(Arena *arena, const Document *document, const ImportRules *rules);
Str without_html_comments(Arena *arena, Str body);
