#pragma once

#include "format/value.h"

// TOML 1.1. Returns NULL with `error` set; the cause never quotes the input.
const Value *toml_parse(Arena *arena, Str bytes, Error *error);
