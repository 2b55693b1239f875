// Why a program failed, in its own words.
#pragma once

#include "base/buf.h"

// The few lines of its stderr that are worth quoting, trimmed.
Strs stderr_cause(Arena *arena, Str text);
