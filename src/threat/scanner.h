// Finds threats in text, in time that is linear in its length.
#pragma once

#include "base/error.h"
#include "threat/mention.h"
#include "threat/opaque.h"

typedef struct {
    Threat threat;
    bool is_quoted; // Perhaps only an example: worth a note at most
    bool is_private_key;
    bool in_script;    // It is in a script inside an archive
    size_t line;       // 0 in an archive
    Str text;          // The lines, or the part of a very long one around the hit
    size_t start, end; // Of the match, in `text`
    const char *label; // Names a hidden character or a kind of secret
    Str origin; // If `text` is not in the file as it stands: "decoded from base64", "run.sh:3"
} Hit;

typedef VEC(Hit) Hits;

typedef struct {
    Hits hits;
    size_t gave_up_at; // A line on which a pattern reached its limit; 0 for none
    Error unread;      // About the first thing packed or encoded in it that could not be read
    Str program;       // The first compiled program in an archive
} Scan;

// Holds the compiled rules. Threads may share one.
typedef struct Scanner Scanner;

Scanner *scanner_new(Arena *arena);
void scanner_free(Scanner *scanner);

// `text` is valid UTF-8 with LF line ends. The first `frontmatter` bytes are YAML.
Scan scan_text(Arena *arena, Scanner *scanner, Str text, TextKind kind, size_t frontmatter);
// Any kind of file that content_is_read(). Archives are opened in memory.
Scan scan_file_content(Arena *arena, Scanner *scanner, Str bytes, Content content);
