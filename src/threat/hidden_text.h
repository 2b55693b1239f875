// Text that a reader cannot see.
#pragma once

#include "base/str.h"

#define ZERO_WIDTH_SPACE "\xE2\x80\x8B"

// Judges the character at `at`. Returns its name if it hides or reorders text, else NULL, and sets
// `*size` to how many bytes that verdict covers.
const char *hidden_character(Str text, size_t at, size_t *size);
