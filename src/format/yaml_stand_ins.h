// YAML 1.2 allows two things that libyaml refuses: a pair of surrogate escapes, and U+0085, U+2028
// and U+2029 as plain characters. A text gets past libyaml with a noncharacter standing in for
// each. One code point replaces one, so the parser's positions still hold for the original.
#pragma once

#include "base/str.h"

// Empty if the text needs none, or has such noncharacters of its own.
Str yaml_with_stand_ins(Arena *arena, Str text);
// A scalar of that text as it was meant. Only double quotes have escapes.
Str yaml_without_stand_ins(Arena *arena, Str scalar, bool has_escapes);
