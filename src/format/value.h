// One tree for JSON, TOML and YAML, so that a rule about a setting does not care about its syntax.
// Every reader accepts NULL as "absent".
#pragma once

#include "base/error.h"
#include "base/span.h"

typedef enum {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_INTEGER,
    VALUE_FLOAT,
    VALUE_DATE,
    VALUE_STRING,
    VALUE_LIST,
    VALUE_MAP,
} ValueKind;

// How a value is written, and so what its span covers.
typedef enum {
    LAYOUT_INLINE,  // A scalar with its quotes, or a list or a map with its brackets
    LAYOUT_BLOCK,   // YAML by indentation: from its first entry to its last
    LAYOUT_SECTION, // A TOML [table], [[table]] or file: up to the last value before another header
    LAYOUT_IMPLIED, // TOML's `a` in `a.b = 1`, `[a.b]` or `[[a]]`: where it is first named
} ValueLayout;

typedef struct Value Value;
typedef VEC(const Value *) Values;

typedef struct {
    Str key;
    const Value *value;
    uint32_t line;
    bool key_is_unquoted; // YAML
    Span key_span;        // With any quotes. Of a dotted key, this part alone.
} Member;

typedef VEC(Member) Members;

struct Value {
    ValueKind kind;
    uint32_t line;
    Str text;        // A string's content; any other scalar as written
    Values items;    // Of a list
    Members members; // Of a map. A repeated key has its first place and its last value.
    Members lost;    // The earlier values of repeated keys
    Span span;       // In the bytes that the parser was given, counting any BOM
    ValueLayout layout;
    bool is_shared; // A YAML anchor or alias
};

// From its key to the end of its value.
static inline Span member_span(Member member)
{
    return (Span){member.key_span.start, MAX(member.key_span.end, member.value->span.end)};
}

Value *value_new(Arena *arena, ValueKind kind, Str text);
Value *value_string(Arena *arena, Str text);
Value *value_string_or_null(Arena *arena, Str text); // Null when empty.
Value *value_count(Arena *arena, size_t count);
Value *value_bool(Arena *arena, bool truth);
Value *value_null(Arena *arena);
Value *value_strings(Arena *arena, Strs list);
Value *value_list(Arena *arena);
Value *value_map(Arena *arena);

// Shallow. Adding to it leaves the original alone.
Value *value_copy(Arena *arena, const Value *value);

// Appends without looking for the key; a reader calls value_close_map() after the last one.
void value_put(Arena *arena, Value *map, const char *key, const Value *value);
void value_put_text(Arena *arena, Value *map, const char *key, Str text);
// Returns the new, empty map.
Value *value_put_map(Arena *arena, Value *map, const char *key);
void value_close_map(Arena *arena, Value *map);
// `over` laid on `base`, with maps merged key by key at every depth.
const Value *value_merge(Arena *arena, const Value *base, const Value *over);

const Member *value_member(const Value *map, Str key);
const Value *value_key(const Value *map, Str key);
// Follows dotted keys: "security.folderTrust.enabled". "" is the value itself.
const Value *value_get(const Value *map, const char *path);

static inline bool value_is(const Value *value, ValueKind kind)
{
    return value && value->kind == kind;
}

// Missing or null.
static inline bool value_is_absent(const Value *value)
{
    return !value || value->kind == VALUE_NULL;
}

// And not null.
static inline bool value_is_scalar(const Value *value)
{
    return !value_is_absent(value) && value->kind != VALUE_LIST && value->kind != VALUE_MAP;
}

bool value_is_true(const Value *value);
bool value_is_false(const Value *value);
Str value_text(const Value *value); // Empty unless a string.
Str value_get_text(const Value *map, const char *path);
// The strings of a list, or a lone string.
Strs value_texts(Arena *arena, const Value *value);
Values value_items(const Value *list);
Members value_members(const Value *map);
Members value_sorted_members(Arena *arena, const Value *map);
// "a list", "a number" and so on, for messages.
const char *value_describe(const Value *value);
