// TOML 1.1 to a Value. A table's members come sorted by key, not in file order.
#pragma once

#include "format/value.h"

// Returns NULL with `error` set; the cause never quotes the input.
const Value *toml_parse(Arena *arena, Str bytes, Error *error);

// Of the string that starts `text`, with its quotes.
size_t toml_string_length(Str text);
