// Building a JSON document. Credentials are masked in every text that goes in.
#pragma once

#include "format/json.h"
#include "secret/secret.h"

typedef struct {
    Arena *arena;
    Value *map;
} Object;

static inline Object object(Arena *arena)
{
    return (Object){.arena = arena, .map = value_map(arena)};
}

static inline void put_value(Object o, const char *key, const Value *value)
{
    value_put(o.arena, o.map, key, value);
}

static inline void put_text(Object o, const char *key, Str text)
{
    put_value(o, key, value_string(o.arena, mask_secrets(o.arena, text)));
}

static inline void put_optional(Object o, const char *key, Str text)
{
    put_value(o, key, value_string_or_null(o.arena, mask_secrets(o.arena, text)));
}

static inline void put_count(Object o, const char *key, size_t count)
{
    put_value(o, key, value_count(o.arena, count));
}

static inline void put_flag(Object o, const char *key, bool truth)
{
    put_value(o, key, value_bool(o.arena, truth));
}

static inline Value *put_list(Object o, const char *key)
{
    Value *list = value_list(o.arena);
    put_value(o, key, list);
    return list;
}

static inline void add_text(Arena *arena, Value *list, Str text)
{
    PUSH(arena, list->items, value_string(arena, mask_secrets(arena, text)));
}

static inline void put_texts(Object o, const char *key, Strs texts)
{
    Value *list = put_list(o, key);
    FOR_EACH (text, texts)
        add_text(o.arena, list, text);
}

static inline Object add_object(Arena *arena, Value *list)
{
    Object o = object(arena);
    PUSH(arena, list->items, o.map);
    return o;
}

static inline Object put_object(Object o, const char *key)
{
    Object inner = object(o.arena);
    put_value(o, key, inner.map);
    return inner;
}
