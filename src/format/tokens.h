// Counting tokens.
#pragma once

#include "base/str.h"

// The exact number of o200k_base tokens. Special-token text counts as ordinary text.
size_t count_tokens(Str text);
// The same if it is more than `budget`; otherwise 0, as soon as that is certain.
size_t count_tokens_over(Str text, size_t budget);

// The length of the first piece of a text that is not empty. No token spans two pieces.
size_t token_piece_length(Str text);
