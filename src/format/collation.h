// Sorting names as the agents written in JavaScript do.
#pragma once

#include "base/str.h"

// The order of JavaScript's localeCompare: by letter, then by accent, then lower case first.
int locale_compare(Str a, Str b);
