// Strict reading of the manifest and the policy, where a mistyped key must not pass for a default.
#pragma once

#include "format/value.h"

// A map in which no key is repeated. `*root` is NULL for an empty text.
Error parse_yaml_or_json(Arena *arena, Str bytes, const Value **root);
// Fails if the table has the key with another kind of value. `*value` is then NULL, as if absent.
Error read_field(Arena *arena, const Value *table, const char *key, ValueKind kind,
                 const Value **value);
// `known` is space-separated.
Error check_keys(Arena *arena, const Value *table, const char *known);
// A list of strings, or a single one. Absent, it is empty.
Error read_list(Arena *arena, const Value *table, const char *key, Strs *list);
// The same for harnesses' ids and aliases, `all` and `detected`.
Error read_harness_list(Arena *arena, const Value *table, const char *key, Strs *list);
Error check_harness_words(Arena *arena, Strs words);

// Whether a name can be one folder's, on any system.
bool is_safe_name(Str name);
