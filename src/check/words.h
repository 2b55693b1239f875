// English words, as the description checks count them.
#pragma once

#include "base/map.h"
#include "check/finding.h"

// In lower case: runs of ASCII letters and digits, with inner hyphens and apostrophes. Only the
// first 64 KiB are read, which is far more of a description than any agent sends.
Strs words_of(Arena *arena, Str text);

// A set for map_get(), from a space-separated list.
Map word_set(Arena *arena, const char *list);
Map stop_words(Arena *arena);
Strs words_not_in(Arena *arena, Strs words, const Map *set);

// Whether a model chooses this skill by a description that could be read.
bool is_routed_by_description(const Asset *skill);
// Whether a description, taken for English, does not say when to use the skill.
bool lacks_trigger(Arena *arena, Str description);
