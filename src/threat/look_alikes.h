// Letters of other scripts that pass for Latin ones.
#pragma once

#include "base/str.h"

// Each gives 0 if there is none.
int32_t latin_twin(int32_t code);
int32_t cyrillic_twin(int32_t latin);

// A Greek or Cyrillic letter that passes for no Latin one, and so shows a word to be foreign.
bool is_foreign_letter(int32_t code);
