// Holds a value against a Shape, depth first, and stops at the first fault. A fault names keys and
// types, and never a value: any of them may be a secret.
#include "check/shape.h"

#include "base/nearest.h"

static bool is_not_empty(Str text)
{
    return text.len > 0;
}

const Shape ANYTHING = {.name = "anything", .kinds = ANY_KIND};
const Shape A_STRING = {.name = "a string", .kinds = KIND(STRING)};
const Shape SOME_TEXT = {
    .name = "a string that is not empty", .kinds = KIND(STRING), .accepts = is_not_empty};
const Shape A_BOOLEAN = {.name = "true or false", .kinds = KIND(BOOL)};
const Shape A_NUMBER = {.name = "a number", .kinds = KIND(INTEGER) | KIND(FLOAT)};
const Shape AN_OBJECT = {.name = "an object", .kinds = KIND(MAP)};
const Shape STRING_LIST = {.name = "a list of strings", .kinds = KIND(LIST), .items = &A_STRING};
const Shape STRING_MAP = {.name = "an object of strings", .kinds = KIND(MAP), .others = &A_STRING};

const Field *shape_find_field(const Field *fields, Str key)
{
    FOR_ROWS (field, fields, key)
        if (str_is(key, field->key))
            return field;
    return NULL;
}

Str shape_nearest_field(Arena *arena, const Field *fields, Str key)
{
    Strs keys = {0};
    FOR_ROWS (field, fields, key)
        PUSH(arena, keys, str(field->key));
    return did_you_mean(arena, key, keys);
}

static Str member_path(Arena *arena, Str path, Str key)
{
    return path.len ? fmt(arena, "{}.{}", path, key) : key;
}

Error shape_field_fault(Arena *arena, const Value *map, const Field *field, Str map_path)
{
    const Value *value = value_key(map, str(field->key));
    if (!value && !field->required)
        return (Error){0};
    Str path = member_path(arena, map_path, str(field->key));
    if (!value)
        return (Error){.cause = fmt(arena, "'{}' is missing", path), .line = map->line};
    return shape_fault(arena, value, field->shape, path);
}

static Error other_member_fault(Arena *arena, Member member, const Shape *shape, Str path)
{
    if (shape_find_field(shape->fields, member.key))
        return (Error){0};
    if (shape->closed || (shape->accepts_key && !shape->accepts_key(member.key))) {
        Str hint = shape_nearest_field(arena, shape->fields, member.key);
        return (Error){.cause =
                           fmt(arena, "'{}' may not have the key '{}'{}", path, member.key, hint),
                       .line = member.line};
    }
    if (!shape->others)
        return (Error){0};
    return shape_fault(arena, member.value, shape->others, member_path(arena, path, member.key));
}

static const char *json_kind(const Value *value)
{
    if (value->kind == VALUE_NULL)
        return "null";
    if (value->kind == VALUE_MAP)
        return "an object";
    return value_describe(value);
}

static bool accepts_scalar(const Shape *shape, Str text)
{
    if (shape->words && !str_in(text, shape->words))
        return false;
    return !shape->accepts || shape->accepts(text);
}

static Error list_fault(Arena *arena, const Value *list, const Shape *shape, Str path)
{
    FOR_EACH (item, list->items) {
        Error fault =
            shape_fault(arena, item, shape->items, fmt(arena, "{}[{}]", path, item_index));
        if (failed(fault))
            return fault;
    }
    return (Error){0};
}

static Error map_fault(Arena *arena, const Value *map, const Shape *shape, Str path)
{
    FOR_ROWS (field, shape->fields, key) {
        Error fault = shape_field_fault(arena, map, field, path);
        if (failed(fault))
            return fault;
    }
    FOR_EACH (member, map->members) {
        Error fault = other_member_fault(arena, member, shape, path);
        if (failed(fault))
            return fault;
    }
    return (Error){0};
}

Error shape_fault(Arena *arena, const Value *value, const Shape *shape, Str path)
{
    if (!(shape->kinds & 1U << value->kind))
        return (Error){
            .cause = fmt(arena, "'{}' must be {}, not {}", path, shape->name, json_kind(value)),
            .line = value->line};
    if (value_is_scalar(value) && !accepts_scalar(shape, value->text))
        return (Error){.cause = fmt(arena, "'{}' must be {}", path, shape->name),
                       .line = value->line};
    if (value->kind == VALUE_LIST && shape->items)
        return list_fault(arena, value, shape, path);
    if (value->kind == VALUE_MAP)
        return map_fault(arena, value, shape, path);
    return (Error){0};
}
