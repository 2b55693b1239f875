// Text that a reader cannot see or cannot read.
#pragma once

#include "base/str.h"

// Judges the character at `at`. Returns its name if it hides or reorders text, else NULL, and sets
// `*size` to how many bytes that verdict covers.
const char *hidden_character(Str text, size_t at, size_t *size);

// The run of base64 characters around `at`, as offsets.
void base64_run(Str text, size_t at, size_t *start, size_t *end);
bool is_encoded_blob(Str text, size_t start, size_t end);
