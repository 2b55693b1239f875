// Making and reading Values.
#include "format/value.h"

#include "base/map.h"

Value *value_new(Arena *arena, ValueKind kind, Str text)
{
    Value *value = NEW(arena, Value);
    value->kind = kind;
    value->text = text;
    return value;
}

Value *value_string(Arena *arena, Str text)
{
    return value_new(arena, VALUE_STRING, text);
}

Value *value_string_or_null(Arena *arena, Str text)
{
    return text.len ? value_string(arena, text) : value_null(arena);
}

Value *value_count(Arena *arena, size_t count)
{
    return value_new(arena, VALUE_INTEGER, fmt(arena, "{}", count));
}

Value *value_bool(Arena *arena, bool truth)
{
    return value_new(arena, VALUE_BOOL, truth ? S("true") : S("false"));
}

Value *value_null(Arena *arena)
{
    return value_new(arena, VALUE_NULL, S("null"));
}

Value *value_list(Arena *arena)
{
    return value_new(arena, VALUE_LIST, S(""));
}

Value *value_map(Arena *arena)
{
    return value_new(arena, VALUE_MAP, S(""));
}

Value *value_strings(Arena *arena, Strs list)
{
    Value *value = value_list(arena);
    FOR_EACH (text, list)
        PUSH(arena, value->items, value_string(arena, text));
    return value;
}

void value_put(Arena *arena, Value *map, const char *key, const Value *value)
{
    PUSH(arena, map->members, (Member){.key = str(key), .value = value});
}

// Most maps are small, and comparing their few pairs is faster than hashing.
static bool may_repeat_a_key(Members members)
{
    enum { FEW = 12 };
    if (members.len > FEW)
        return true;
    for (size_t i = 1; i < members.len; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (str_eq(members.at[earlier].key, members.at[i].key))
                return true;
    return false;
}

void value_close_map(Arena *arena, Value *map)
{
    if (!may_repeat_a_key(map->members))
        return;
    Arena scratch = {0};
    Map kept = {0};
    size_t count = 0;
    FOR_EACH (member, map->members) {
        void **earlier = map_slot(&scratch, &kept, member.key);
        if (*earlier)
            PUSH(arena, map->lost, *(Member *)*earlier);
        else
            *earlier = &map->members.at[count++];
        *(Member *)*earlier = member;
    }
    map->members.len = count;
    arena_free(&scratch);
}

const Value *value_merge(Arena *arena, const Value *base, const Value *over)
{
    if (!over)
        return base;
    if (!value_is(base, VALUE_MAP) || !value_is(over, VALUE_MAP))
        return over;
    Map below = {0};
    Value *merged = value_map(arena);
    merged->line = over->line;
    FOR_EACH (member, base->members) {
        *map_slot(arena, &below, member.key) = (void *)member.value;
        PUSH(arena, merged->members, member);
    }
    FOR_EACH (member, over->members) {
        member.value = value_merge(arena, map_get(&below, member.key), member.value);
        PUSH(arena, merged->members, member);
    }
    value_close_map(arena, merged);
    merged->lost.len = 0;
    return merged;
}

const Member *value_member(const Value *map, Str key)
{
    for (size_t i = 0; map && i < map->members.len; i++)
        if (str_eq(map->members.at[i].key, key))
            return &map->members.at[i];
    return NULL;
}

const Value *value_key(const Value *map, Str key)
{
    const Member *member = value_member(map, key);
    return member ? member->value : NULL;
}

const Value *value_get(const Value *map, const char *path)
{
    FOR_EACH_FIELD (key, str(path), '.')
        map = value_key(map, key);
    return map;
}

bool value_is_true(const Value *value)
{
    return value_is(value, VALUE_BOOL) && str_in_nocase(value->text, "true yes on");
}

bool value_is_false(const Value *value)
{
    return value_is(value, VALUE_BOOL) && !value_is_true(value);
}

Str value_text(const Value *value)
{
    return value_is(value, VALUE_STRING) ? value->text : S("");
}

Str value_get_text(const Value *map, const char *path)
{
    return value_text(value_get(map, path));
}

Strs value_texts(Arena *arena, const Value *value)
{
    Strs texts = {0};
    if (value_is(value, VALUE_STRING))
        PUSH(arena, texts, value->text);
    FOR_EACH (item, value_items(value))
        if (item->kind == VALUE_STRING)
            PUSH(arena, texts, item->text);
    return texts;
}

Values value_items(const Value *list)
{
    return list ? list->items : (Values){0};
}

Members value_members(const Value *map)
{
    return map ? map->members : (Members){0};
}

const char *value_describe(const Value *value)
{
    static const char *const names[] = {
        [VALUE_NULL] = "empty",     [VALUE_BOOL] = "a boolean", [VALUE_INTEGER] = "a number",
        [VALUE_FLOAT] = "a number", [VALUE_DATE] = "a date",    [VALUE_STRING] = "a string",
        [VALUE_LIST] = "a list",    [VALUE_MAP] = "a map",
    };
    return value ? names[value->kind] : "missing";
}

void value_put_text(Arena *arena, Value *map, const char *key, Str text)
{
    value_put(arena, map, key, value_string(arena, text));
}

Value *value_put_map(Arena *arena, Value *map, const char *key)
{
    Value *inner = value_map(arena);
    value_put(arena, map, key, inner);
    return inner;
}

static int by_key(const void *a, const void *b)
{
    return str_cmp(((const Member *)a)->key, ((const Member *)b)->key);
}

Members value_sorted_members(Arena *arena, const Value *map)
{
    Members sorted = {0};
    FOR_EACH (member, value_members(map))
        PUSH(arena, sorted, member);
    SORT(sorted, by_key);
    return sorted;
}

Value *value_copy(Arena *arena, const Value *value)
{
    Value *copy = value_new(arena, value->kind, value->text);
    FOR_EACH (item, value->items)
        PUSH(arena, copy->items, item);
    FOR_EACH (member, value->members)
        PUSH(arena, copy->members, member);
    return copy;
}
