// Values that are no credential, whatever they are called. For this folder alone.
#pragma once

#include "base/str.h"

// ${VAR}, {env:VAR} or <your key>: the value is supplied elsewhere.
bool value_is_reference(Str value);
// A URL or a path.
bool value_is_location(Str value);
// What follows "Bearer", "Basic" or "Token" in a header's value, or else all of it.
Str value_without_scheme(Str value);
