#pragma once

#include "base/str.h"

// The exact number of o200k_base tokens. Special-token text counts as ordinary text.
size_t count_tokens(Str text);
