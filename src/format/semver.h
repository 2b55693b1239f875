// Semantic versions.
#pragma once

#include "base/str.h"

// SemVer 2.0.0: no "v", no leading zeros, numbers of any length.
bool is_semver(Str text);
// By precedence, in which build metadata has no part. Both must be valid.
int semver_compare(Str a, Str b);
