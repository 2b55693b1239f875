// Finds threats in text, in time that is linear in its length.
#pragma once

#include "threat/mention.h"

typedef struct {
    Threat threat;
    bool is_quoted; // Perhaps only an example: worth a note at most
    bool is_private_key;
    size_t line;
    Str text;          // The line, or the part of a very long one around the hit
    size_t start, end; // Of the match, in `text`
    const char *label; // Names a hidden character or a kind of secret
} Hit;

typedef struct {
    VEC(Hit) hits;
    size_t gave_up_at; // A line on which a pattern reached its limit; 0 for none
} Scan;

// Holds the compiled rules. Threads may share one.
typedef struct Scanner Scanner;

Scanner *scanner_new(Arena *arena);
void scanner_free(Scanner *scanner);

// `text` is valid UTF-8 with LF line ends. The first `frontmatter` bytes are YAML.
Scan scan_text(Arena *arena, Scanner *scanner, Str text, TextKind kind, size_t frontmatter);
