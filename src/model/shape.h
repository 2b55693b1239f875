// What an agent accepts in a settings file, a manifest or an entry, and what a fault there costs,
// as data. shape.c is the one validator.
#pragma once

#include "format/editor.h"
#include "model/fault.h"

typedef struct Shape Shape;

typedef struct {
    const char *key;
    const Shape *shape;
    bool required;
    Consequence loses; // By any fault in it, or by its absence if it is required
    const char *use;   // What the agent does with a frontmatter key: "lists it for the model"
} Field;

// A key that people write in vain: another agent's word for it, or an older one.
typedef struct {
    const char *written;
    const char *meant;  // Dotted, from the same map. NULL if the value cannot move as it is,
    const char *advice; // and then this says what to do
    const char *effect; // As in Fault
    Consequence loses;  // Just the value, unless this says more or the map is closed
} Misnomer;

struct Shape {
    const char *name;             // As in "it must be …"
    unsigned kinds;               // A set of 1 << ValueKind
    const char *words;            // A scalar is one of these,
    bool (*accepts)(Str text);    // or passes this
    const Shape *items;           // Of a list
    const Field *fields;          // Of a map; ends with a zeroed one
    const Shape *others;          // Its other members
    bool (*accepts_key)(Str key); // And their keys
    const char *more_keys;        // Known keys whose values are not judged, space-separated
    const Misnomer *misnomers;    // Ends with a zeroed one
    bool closed;                  // Any other key is a fault like the rest
    bool ignores_others;          // Any other key does nothing, which is worth a word
    Consequence loses;            // By any fault in it
};

#define KIND(name) (1U << VALUE_##name)
#define ANY_KIND (~0U)
#define FIELDS(...) ((const Field[]){__VA_ARGS__, {0}})
#define MISNOMERS(...) ((const Misnomer[]){__VA_ARGS__, {0}})
#define SHAPE(what, ...) (&(const Shape){.name = (what), .kinds = __VA_ARGS__})

extern const Shape ANYTHING, A_STRING, SOME_TEXT, A_BOOLEAN, A_NUMBER, AN_OBJECT, STRING_LIST,
    STRING_MAP;

typedef enum { MISMATCH_MISSING, MISMATCH_TYPE, MISMATCH_VALUE, MISMATCH_KEY } MismatchKind;

// One way in which a value departs from its shape.
typedef struct {
    MismatchKind kind;
    Consequence loses;
    KeyPath at; // From the top of the file
    size_t line;
    Span span; // Of the key or the value, as the parser counts; empty if it is missing
    Str cause;
    const Value *value;       // NULL if it is missing
    const Shape *shape;       // What it should be; for a key, the map's
    const Misnomer *misnomer; // May be NULL
    // What the author must have meant, where that is beyond doubt:
    const Value *meant_value;
    KeyPath meant_at;
} Mismatch;

typedef VEC(Mismatch) Mismatches;

// In the order of the shape's fields, and then of the other keys. Past a hundred, only one that
// costs more than all before it is added. `loses` holds wherever the shape says nothing else.
Mismatches shape_mismatches(Arena *arena, const Value *value, KeyPath at, const Shape *shape,
                            Consequence loses);

// "hooks.Stop[0].matcher"
Str key_path_text(Arena *arena, KeyPath path);
// A copy with one more step.
KeyPath key_path_with(Arena *arena, KeyPath path, FmtArg step);

// The first way in which `value` departs from `shape`, as a clause about `path`.
Error shape_fault(Arena *arena, const Value *value, const Shape *shape, Str path);
// The same for one field of a map, which may also be missing.
Error shape_field_fault(Arena *arena, const Value *map, const Field *field, Str map_path);
const Field *shape_find_field(const Field *fields, Str key);
// "; did you mean 'x'?" or nothing.
Str shape_nearest_field(Arena *arena, const Field *fields, Str key);
