// A fault names keys and types, and never a value: any of them may be a secret.
#include "check/shape.h"

#include "base/nearest.h"

static bool is_not_empty(Str text)
{
    return text.len > 0;
}

const Shape ANYTHING = {"anything", ~0U};
const Shape A_STRING = {"a string", KIND(STRING)};
const Shape SOME_TEXT = {"a string that is not empty", KIND(STRING), .accepts = is_not_empty};
const Shape A_BOOLEAN = {"true or false", KIND(BOOL)};
const Shape A_NUMBER = {"a number", KIND(INTEGER) | KIND(FLOAT)};
const Shape AN_OBJECT = {"an object", KIND(MAP)};
const Shape STRING_LIST = {"a list of strings", KIND(LIST), .items = &A_STRING};
const Shape STRING_MAP = {"an object of strings", KIND(MAP), .others = &A_STRING};

const Field *field_named(const Field *fields, Str key)
{
    for (; fields && fields->key; fields++)
        if (str_is(key, fields->key))
            return fields;
    return NULL;
}

Str nearest_field(Arena *arena, const Field *fields, Str key)
{
    Strs keys = {0};
    for (; fields && fields->key; fields++)
        PUSH(arena, keys, str(fields->key));
    return did_you_mean(arena, key, keys);
}

static Str below(Arena *arena, Str path, Str key)
{
    return path.len ? fmt(arena, "{}.{}", path, key) : key;
}

Error field_fault(Arena *arena, const Value *map, const Field *field, Str map_path)
{
    const Value *value = value_key(map, str(field->key));
    if (!value && !field->required)
        return (Error){0};
    Str path = below(arena, map_path, str(field->key));
    return value ? shape_fault(arena, value, field->shape, path)
                 : (Error){fmt(arena, "'{}' is missing", path), map->line, 0};
}

static Error other_member_fault(Arena *arena, Member member, const Shape *shape, Str path)
{
    if (field_named(shape->fields, member.key))
        return (Error){0};
    if (shape->closed || (shape->accepts_key && !shape->accepts_key(member.key)))
        return (Error){fmt(arena, "'{}' may not have the key '{}'{}", path, member.key,
                           nearest_field(arena, shape->fields, member.key)),
                       member.line, 0};
    return shape->others
               ? shape_fault(arena, member.value, shape->others, below(arena, path, member.key))
               : (Error){0};
}

static const char *json_kind(const Value *value)
{
    return value->kind == VALUE_NULL  ? "null"
           : value->kind == VALUE_MAP ? "an object"
                                      : value_describe(value);
}

Error shape_fault(Arena *arena, const Value *value, const Shape *shape, Str path)
{
    if (!(shape->kinds & 1U << value->kind))
        return (Error){fmt(arena, "'{}' must be {}, not {}", path, shape->name, json_kind(value)),
                       value->line, 0};
    if (value_is_scalar(value) && ((shape->words && !str_in(value->text, shape->words)) ||
                                   (shape->accepts && !shape->accepts(value->text))))
        return (Error){fmt(arena, "'{}' must be {}", path, shape->name), value->line, 0};
    Error fault = {0};
    FOR_EACH (item, value->items)
        if (shape->items && !failed(fault))
            fault = shape_fault(arena, item, shape->items, fmt(arena, "{}[{}]", path, item_index));
    for (const Field *field = shape->fields;
         value->kind == VALUE_MAP && field && field->key && !failed(fault); field++)
        fault = field_fault(arena, value, field, path);
    FOR_EACH (member, value->members)
        fault = failed(fault) ? fault : other_member_fault(arena, member, shape, path);
    return fault;
}
