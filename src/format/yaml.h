// YAML to a Value, through libyaml.
#pragma once

#include "format/value.h"

typedef struct {
    const Value *root; // NULL on error, and for an empty document
    Error error;
    // It uses what has no canonical form: shared lists or maps, merges, rare tags, odd keys.
    bool exotic;
    Error unknown_tag; // Some parsers fail on "!word", and others drop it, as `root` does
    Error before_1_2;  // What a parser of YAML 1.1 says of a text that only 1.2 allows
    Member repeated;   // The first key that is given twice, if `value` is set
} Yaml;

// One YAML 1.1 document, within the limits. `first_line` is the number of its first line.
Yaml yaml_parse(Arena *arena, Str text, size_t first_line);
