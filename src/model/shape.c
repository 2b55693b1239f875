// Holds a value against a Shape, depth first. A cause names keys and types, and never a value: any
// of them may be a secret.
#include "model/shape.h"

#include "base/nearest.h"
#include "base/utf8.h"

enum { MOST_MISMATCHES = 100 };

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

static Strs field_keys(Arena *arena, const Field *fields)
{
    Strs keys = {0};
    FOR_ROWS (field, fields, key)
        PUSH(arena, keys, str(field->key));
    return keys;
}

Str shape_nearest_field(Arena *arena, const Field *fields, Str key)
{
    return did_you_mean(arena, key, field_keys(arena, fields));
}

Str key_path_text(Arena *arena, KeyPath path)
{
    Buf text = buf_new(arena);
    FOR_EACH (step, path) {
        if (step.is_count)
            PUT(&text, "[{}]", step.count);
        else
            PUT(&text, "{}{}", text.len ? "." : "", step.text);
    }
    return buf_str(&text);
}

static KeyPath key_path_copy(Arena *arena, KeyPath path)
{
    KeyPath copy = {0};
    FOR_EACH (step, path)
        PUSH(arena, copy, step);
    return copy;
}

KeyPath key_path_with(Arena *arena, KeyPath path, FmtArg step)
{
    KeyPath longer = key_path_copy(arena, path);
    PUSH(arena, longer, step);
    return longer;
}

typedef struct {
    Arena *arena;
    const Shape *top;
    size_t top_depth; // The steps of `at` that lead to the top shape's value
    KeyPath at;
    Mismatches found;
    Consequence worst;
} Validator;

static Consequence stated_or(Consequence stated, Consequence otherwise)
{
    return stated == LOSES_UNSTATED ? otherwise : stated;
}

static bool has_room(const Validator *v, Consequence loses)
{
    return v->found.len < MOST_MISMATCHES || loses > v->worst;
}

static Str here(const Validator *v)
{
    return key_path_text(v->arena, v->at);
}

static void record(Validator *v, Mismatch mismatch)
{
    mismatch.at = key_path_copy(v->arena, v->at);
    v->worst = MAX(v->worst, mismatch.loses);
    PUSH(v->arena, v->found, mismatch);
}

static bool allows(const Shape *shape, ValueKind kind)
{
    return shape->kinds & 1U << kind;
}

static bool accepts_scalar(const Shape *shape, Str text)
{
    if (shape->words && !str_in(text, shape->words))
        return false;
    return !shape->accepts || shape->accepts(text);
}

static bool fits(const Shape *shape, const Value *value)
{
    return allows(shape, value->kind) &&
           (!value_is_scalar(value) || accepts_scalar(shape, value->text));
}

// What a string would be without its quotes.
static ValueKind unquoted_kind(Str text)
{
    if (str_in(text, "true false"))
        return VALUE_BOOL;
    Str whole = str_cut(&text, '.');
    if (!str_all(whole, DIGITS) || (whole.len > 1 && str_starts(whole, "0")))
        return VALUE_STRING;
    if (!text.len)
        return VALUE_INTEGER;
    return str_all(text, DIGITS) ? VALUE_FLOAT : VALUE_STRING;
}

// "a b" and "a, b" may stand for two elements, but "Bash(npm test)" is one.
static bool is_one_element(Str text)
{
    return text.len && !str_has(text, ",") &&
           (!str_has(text, " ") || (str_count(text, '(') == 1 && str_ends(text, ")")));
}

// "a, b" as a list, where the shape knows each of them for an element.
static const Value *known_words(Arena *arena, Str text, const Shape *element)
{
    if (!element || (!element->words && !element->accepts) || element == &SOME_TEXT)
        return NULL;
    Value *list = value_list(arena);
    FOR_EACH_FIELD (word, text, ',') {
        PUSH(arena, list->items, value_string(arena, utf8_trim(word)));
        if (!fits(element, LAST(list->items)))
            return NULL;
    }
    return list;
}

static const Value *meant_for_string(Arena *arena, const Value *value, const Shape *shape)
{
    Value *bare = value_new(arena, unquoted_kind(value->text), value->text);
    if (fits(shape, bare) && !str_ends(value->text, "."))
        return bare;
    Str word = slip_of(value->text, strs_split(arena, str(shape->words), ' '));
    if (word.len && allows(shape, VALUE_STRING))
        return value_string(arena, word);
    if (allows(shape, VALUE_BOOL) && str_in_nocase(value->text, "true yes on false no off"))
        return value_bool(arena, str_in_nocase(value->text, "true yes on"));
    if (allows(shape, VALUE_LIST) && str_has(value->text, ","))
        return known_words(arena, value->text, shape->items);
    if (!allows(shape, VALUE_LIST) || !is_one_element(value->text) ||
        (shape->items && !fits(shape->items, value)))
        return NULL;
    Value *list = value_list(arena);
    PUSH(arena, list->items, value_string(arena, value->text));
    return list;
}

// `true` for {"enabled": true}, or a command for {"type": "command", "command": ...}.
static const Value *meant_for_shorthand(Arena *arena, const Value *value, const Shape *shape)
{
    const Field *main =
        shape_find_field(shape->fields, value->kind == VALUE_BOOL ? S("enabled") : S("command"));
    if (!main || !fits(main->shape, value) || (value->kind != VALUE_BOOL && !main->required))
        return NULL;
    Value *map = value_map(arena);
    FOR_ROWS (field, shape->fields, key) {
        Str only_word = str(field->shape->words);
        if (field == main)
            value_put(arena, map, field->key, value);
        else if (field->required && str_all(only_word, ALNUM))
            value_put(arena, map, field->key, value_string(arena, only_word));
        else if (field->required)
            return NULL;
    }
    return map;
}

// ["a"] for "a", or a list of names for a map of switches.
static const Value *meant_for_list(Arena *arena, const Value *list, const Shape *shape)
{
    FOR_EACH (item, list->items)
        if (item->kind != VALUE_STRING)
            return NULL;
    if (list->items.len == 1 && fits(shape, list->items.at[0]))
        return value_string(arena, list->items.at[0]->text);
    if (!shape->others || !allows(shape->others, VALUE_BOOL) || allows(shape->others, VALUE_STRING))
        return NULL;
    Value *map = value_map(arena);
    FOR_EACH (item, list->items)
        value_put(arena, map, str_c(arena, item->text), value_bool(arena, true));
    value_close_map(arena, map);
    return map;
}

// A number among variables or arguments only lacks its quotes. As a model's name it is just wrong.
static const Value *meant_value(Arena *arena, const Value *value, const Shape *shape, bool is_field)
{
    if (value->kind == VALUE_LIST)
        return meant_for_list(arena, value, shape);
    const Value *in_full = value_is_scalar(value) ? meant_for_shorthand(arena, value, shape) : NULL;
    if (in_full)
        return in_full;
    if (value->kind == VALUE_STRING)
        return meant_for_string(arena, value, shape);
    if (value->kind == VALUE_BOOL && str_in(S("on"), shape->words) &&
        str_in(S("off"), shape->words))
        return value_string(arena, str_eq_nocase(value->text, S("true")) ? S("on") : S("off"));
    const Value *quoted = value_string(arena, value->text);
    return !is_field && value_is_scalar(value) && fits(shape, quoted) ? quoted : NULL;
}

static const char *json_kind(const Value *value)
{
    if (value->kind == VALUE_NULL)
        return "null";
    if (value->kind == VALUE_MAP)
        return "an object";
    return value_describe(value);
}

static void record_misfit(Validator *v, const Value *value, const Shape *shape, Consequence loses,
                          bool is_field)
{
    Mismatch mismatch = {.kind = MISMATCH_VALUE,
                         .loses = loses,
                         .line = value->line,
                         .span = value->span,
                         .cause = fmt(v->arena, "'{}' must be {}", here(v), shape->name),
                         .value = value,
                         .shape = shape,
                         .meant_value = meant_value(v->arena, value, shape, is_field)};
    if (!allows(shape, value->kind)) {
        mismatch.kind = MISMATCH_TYPE;
        mismatch.cause = fmt(v->arena, "{}, not {}", mismatch.cause, json_kind(value));
    }
    record(v, mismatch);
}

static bool knows_key(const Shape *shape, Str key)
{
    return shape_find_field(shape->fields, key) || str_in(key, shape->more_keys);
}

static bool has_place_for(const Shape *shape, Member member)
{
    const Field *field = shape_find_field(shape->fields, member.key);
    if (field)
        return allows(field->shape, member.value->kind);
    return str_in(member.key, shape->more_keys);
}

// Where a key belongs that is known elsewhere: at the top, or in just one of the maps there.
static KeyPath right_place(const Validator *v, Member member)
{
    KeyPath place = key_path_copy(v->arena, v->at);
    place.len = v->top_depth;
    if (!has_place_for(v->top, member)) {
        FOR_ROWS (field, v->top->fields, key)
            if (has_place_for(field->shape, member))
                PUSH(v->arena, place, fmt_c_string(field->key));
        if (place.len != v->top_depth + 1)
            return (KeyPath){0};
    }
    return key_path_with(v->arena, place, fmt_str(member.key));
}

static const Misnomer *find_misnomer(const Shape *shape, Str key)
{
    FOR_ROWS (misnomer, shape->misnomers, written)
        if (str_is(key, misnomer->written))
            return misnomer;
    return NULL;
}

// `v->at` ends with the member's key.
static KeyPath meant_place(const Validator *v, Member member, const Shape *shape)
{
    KeyPath place = key_path_copy(v->arena, v->at);
    place.len--;
    const Misnomer *misnomer = find_misnomer(shape, member.key);
    if (misnomer) {
        FOR_EACH_FIELD (key, str(misnomer->meant), '.')
            PUSH(v->arena, place, fmt_str(key));
        return misnomer->meant ? place : (KeyPath){0};
    }
    Strs known = field_keys(v->arena, shape->fields);
    FOR_EACH_FIELD (key, str(shape->more_keys), ' ')
        PUSH(v->arena, known, key);
    Str key = slip_of(member.key, known);
    return key.len ? key_path_with(v->arena, place, fmt_str(key)) : right_place(v, member);
}

static void record_unknown_key(Validator *v, Member member, const Shape *shape, Consequence loses,
                               bool is_refused)
{
    const Misnomer *misnomer = find_misnomer(shape, member.key);
    if (!is_refused)
        loses = misnomer ? LOSES_VALUE : LOSES_NOTHING;
    if (misnomer)
        loses = stated_or(misnomer->loses, loses);
    if (!has_room(v, loses))
        return;
    Mismatch mismatch = {.kind = MISMATCH_KEY,
                         .loses = loses,
                         .line = member.line,
                         .span = member.key_span,
                         .cause = fmt(v->arena, "'{}' is not a known key", here(v)),
                         .value = member.value,
                         .shape = shape,
                         .misnomer = misnomer,
                         .meant_at = meant_place(v, member, shape)};
    if (mismatch.meant_at.len && !misnomer)
        mismatch.loses = MAX(loses, LOSES_VALUE);
    record(v, mismatch);
}

static void check_value(Validator *v, const Value *value, const Shape *shape, Consequence loses,
                        bool is_field);

static void check_field(Validator *v, const Value *map, const Field *field, Consequence loses)
{
    const Value *value = value_key(map, str(field->key));
    loses = stated_or(field->loses, loses);
    PUSH(v->arena, v->at, fmt_c_string(field->key));
    if (value)
        check_value(v, value, field->shape, loses, true);
    else if (field->required && has_room(v, loses))
        record(v, (Mismatch){.kind = MISMATCH_MISSING,
                             .loses = loses,
                             .line = map->line,
                             .cause = fmt(v->arena, "'{}' is missing", here(v)),
                             .shape = field->shape});
    v->at.len--;
}

static void check_other_member(Validator *v, Member member, const Shape *shape, Consequence loses)
{
    bool is_refused = shape->closed || (shape->accepts_key && !shape->accepts_key(member.key));
    PUSH(v->arena, v->at, fmt_str(member.key));
    if (is_refused || shape->ignores_others || find_misnomer(shape, member.key))
        record_unknown_key(v, member, shape, loses, is_refused);
    else if (shape->others)
        check_value(v, member.value, shape->others, loses, false);
    v->at.len--;
}

static void check_value(Validator *v, const Value *value, const Shape *shape, Consequence loses,
                        bool is_field)
{
    loses = stated_or(shape->loses, loses);
    if (!fits(shape, value)) {
        if (has_room(v, loses))
            record_misfit(v, value, shape, loses, is_field);
    } else if (value->kind == VALUE_LIST && shape->items) {
        FOR_EACH (item, value->items) {
            PUSH(v->arena, v->at, fmt_count(item_index));
            check_value(v, item, shape->items, loses, false);
            v->at.len--;
        }
    } else if (value->kind == VALUE_MAP) {
        FOR_ROWS (field, shape->fields, key)
            check_field(v, value, field, loses);
        FOR_EACH (member, value->members)
            if (!knows_key(shape, member.key))
                check_other_member(v, member, shape, loses);
    }
}

Mismatches shape_mismatches(Arena *arena, const Value *value, KeyPath at, const Shape *shape,
                            Consequence loses)
{
    Validator v = {
        .arena = arena, .top = shape, .top_depth = at.len, .at = key_path_copy(arena, at)};
    check_value(&v, value, shape, loses, true);
    return v.found;
}

Error shape_fault(Arena *arena, const Value *value, const Shape *shape, Str path)
{
    Mismatches found = shape_mismatches(arena, value, KEY_PATH(path), shape, LOSES_FILE);
    if (!found.len)
        return (Error){0};
    Mismatch first = found.at[0];
    if (first.kind != MISMATCH_KEY)
        return (Error){.cause = first.cause, .line = first.line};
    Str key = LAST(first.at).text;
    first.at.len--;
    return (Error){.cause = fmt(arena, "'{}' may not have the key '{}'{}",
                                key_path_text(arena, first.at), key,
                                shape_nearest_field(arena, first.shape->fields, key)),
                   .line = first.line};
}

Error shape_field_fault(Arena *arena, const Value *map, const Field *field, Str map_path)
{
    const Shape only_that = {.name = AN_OBJECT.name, .kinds = KIND(MAP), .fields = FIELDS(*field)};
    return shape_fault(arena, map, &only_that, map_path);
}
