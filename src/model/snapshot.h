// What a server said when it was last asked for its tools.
#pragma once

#include "threat/scanner.h"

typedef struct {
    Str name, description;
    size_t schema_tokens;
    Strs schema_text; // Its parameters' names, titles and descriptions
    Strs other_text;  // Any other prose in its definition: scanned, but not part of an approval
    bool schema_is_invalid; // Its root is not of the type "object"

    // Set when a server is equipped with it:
    size_t tokens;
    Scan scan;
    bool other_text_has_hits;
} Tool;

typedef VEC(Tool *) Tools;

typedef struct {
    Str server, config_hash, date;
    Tools tools;
    Tool instructions; // The server's own text for the model, as a tool with no name
} Snapshot;

// Its name, description and schema text, as fingerprints hold them.
Str tool_text(Arena *arena, const Tool *tool);
// The tools, and then the instructions if there are any.
Tools snapshot_texts(Arena *arena, const Snapshot *snapshot);
// Valid UTF-8 in which a sentence that was broken over lines, as in a docstring, is on one.
Str unwrapped(Arena *arena, Str text);
