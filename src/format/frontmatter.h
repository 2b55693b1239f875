// A Markdown file with YAML between two "---" lines, read as its author meant it.
// How each agent departs from this is in resolve/reading.c.
#pragma once

#include "format/yaml.h"

typedef enum {
    FENCE_NONE,
    FENCE_LATE, // Blank lines come before the opening "---"
    FENCE_UNCLOSED,
    FENCE_CLOSED,
} Fence;

// The block starts on this line of the file.
enum { FRONTMATTER_FIRST_LINE = 2 };

typedef struct {
    Str bytes;           // The file as it is
    Str normalized;      // The bytes taken for UTF-8, with LF line ends and any BOM
    Str text;            // The same without a BOM; decoded, if the BOM names another encoding
    bool has_bom;        // UTF-8's
    bool is_utf16;       // Or UTF-32, or it starts with NULs and no BOM. `error` says which.
    size_t invalid_line; // Of the first byte that is not UTF-8; 0 for none

    Fence fence;
    Str opening_tail, closing_tail; // What follows the three dashes on each fence line
    Str block;                      // If unclosed, the rest of the file
    Str body;
    Yaml yaml;
    const Value *fields; // NULL unless the block is closed and is a valid mapping
    Error error;         // Why not. None if there is simply no block, or an empty one.
} Document;

Document document_parse(Arena *arena, Str bytes);
// The spans in `fields` count the bytes of `block`. This gives the same span in `bytes`, for a file
// in UTF-8.
Span document_file_span(const Document *document, Span in_block);
