// A settings file as one agent reads it.
#pragma once

#include "base/overlay.h"
#include "format/value.h"

// Plain JSON, plus whatever that agent puts up with.
typedef enum {
    SYNTAX_JSON = 0,
    SYNTAX_BOM = 1,
    SYNTAX_COMMENTS = 2,
    SYNTAX_TRAILING_COMMAS = 4,
    SYNTAX_EMPTY = 8,
    SYNTAX_JSONC = SYNTAX_BOM | SYNTAX_COMMENTS | SYNTAX_TRAILING_COMMAS | SYNTAX_EMPTY,
    SYNTAX_TOML = 16,
} Syntax;

typedef struct {
    Str path;
    bool exists;
    Error error;        // Why the agent cannot use it
    const Value *root;  // A map; NULL if missing or on error
    const Value *meant; // The same, but also set if only a more forgiving reader would take it
    Str text;           // The file's bytes, which the spans count
    Syntax syntax;
} Config;

Config config_read(Arena *arena, const Overlay *overlay, Str path, Syntax syntax);
Config config_parse(Arena *arena, Str bytes, Syntax syntax);
// The splices that take out of a JSON file what its agent refuses: a BOM, comments, trailing
// commas.
Splices config_refused_parts(Arena *arena, const Config *config);
