// The "@path" imports in the text of an instruction file.
#pragma once

#include "format/frontmatter.h"
#include "model/harness.h"

// A word that an author may mean as an import. Neither path has the @.
typedef struct {
    Str target;   // The path that the agent takes from it
    Str meant;    // The same without any punctuation that ends it
    Str rest;     // Of the line, from the path on
    size_t line;  // Where it is first written
    char spoiler; // What stands before the @ and keeps the agent from seeing it; 0 if nothing does
    bool stands_alone; // On its line, or in its list item
} Import;

typedef VEC(Import) Imports;

// Each once, in order. An @ in code is no import.
Imports find_imports(Arena *arena, const Document *document, const ImportRules *rules);
Str without_html_comments(Arena *arena, Str body);
