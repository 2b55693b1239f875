// YAML in the one form that content hashes are taken of.
#pragma once

#include "format/value.h"

// Writes `map` as PyYAML's safe_dump would. False if it holds something that has no such form.
bool canonical_yaml(Buf *out, const Value *map);
