// The shell commands that Claude Code runs when a skill or a command is invoked.
#pragma once

#include "threat/scanner.h"

typedef struct {
    Str text;
    size_t line;
    unsigned threats; // A set of 1 << Threat
} Embedded;

typedef VEC(Embedded) EmbeddedList;

// The search stops at the first command past this many.
enum { MAX_EMBEDDED_COMMANDS = 1000 };

// In file order. A fenced block runs as one script, but is listed line by line.
EmbeddedList find_embedded_commands(Arena *arena, Scanner *scanner, Str text);
