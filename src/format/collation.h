#pragma once

#include "base/str.h"

// As JavaScript's localeCompare orders ASCII: case counts last, and then lower case comes first.
int collate(Str a, Str b);
