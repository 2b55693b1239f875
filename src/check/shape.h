// What a JSON value has to look like, as data, so that a manifest's rules read like its reference.
#pragma once

#include "format/value.h"

typedef struct Shape Shape;

typedef struct {
    const char *key;
    const Shape *shape;
    bool required;
} Field;

struct Shape {
    const char *name;             // As in "it must be …"
    unsigned kinds;               // A set of 1 << ValueKind
    const char *words;            // A scalar is one of these,
    bool (*accepts)(Str text);    // or passes this
    const Shape *items;           // Of a list
    const Field *fields;          // Of a map; ends with a zeroed one
    const Shape *others;          // Its other members
    bool (*accepts_key)(Str key); // And their keys
    bool closed;                  // It has no others
};

#define KIND(name) (1U << VALUE_##name)
#define ANY_KIND (~0U)
#define FIELDS(...) ((const Field[]){__VA_ARGS__, {0}})
#define SHAPE(what, ...) (&(const Shape){.name = (what), .kinds = __VA_ARGS__})

extern const Shape ANYTHING, A_STRING, SOME_TEXT, A_BOOLEAN, A_NUMBER, AN_OBJECT, STRING_LIST,
    STRING_MAP;

// The first way in which `value` departs from `shape`, as a clause about `path`.
Error shape_fault(Arena *arena, const Value *value, const Shape *shape, Str path);
// The same for one field of a map, which may also be missing.
Error shape_field_fault(Arena *arena, const Value *map, const Field *field, Str map_path);
const Field *shape_find_field(const Field *fields, Str key);
// "; did you mean 'x'?" or nothing.
Str shape_nearest_field(Arena *arena, const Field *fields, Str key);
