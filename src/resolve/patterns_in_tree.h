// Whether a rule's patterns have any file to apply to.
#pragma once

#include "resolve/resolver.h"

// True only where that is sure: the whole work tree is known, and no agent's way of reading the
// patterns would match a file of it, or one that git ignores.
bool patterns_match_nothing(Resolver *r, Str rule_path, Strs patterns);
