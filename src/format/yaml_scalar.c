// Recognises YAML 1.1's nulls, booleans, numbers and timestamps, as PyYAML's patterns do.
#include "format/yaml_scalar.h"

#include <stdio.h>
#include <stdlib.h>

// Lower case, Capitalised or UPPER CASE.
static bool is_keyword(Str text, const char *keywords)
{
    Str tail = str_skip(text, 1);
    return text.len <= 5 && str_in_nocase(text, keywords) &&
           (str_all(tail, LOWER) || str_all(text, UPPER));
}

static size_t eat_span(Str *text, const char *set)
{
    size_t count = str_span(*text, set);
    *text = str_skip(*text, count);
    return count;
}

static bool eat_sign(Str *text)
{
    return str_eat(text, "-") || str_eat(text, "+");
}

// Any number of ":59".
static bool eat_base_60(Str *text)
{
    while (str_eat(text, ":")) {
        char first = str_at(*text, 0);
        size_t digits = eat_span(text, DIGITS);
        if (digits != 1 && (digits != 2 || first > '5'))
            return false;
    }
    return true;
}

static bool is_integer(Str text)
{
    eat_sign(&text);
    if (str_eat(&text, "0b"))
        return str_all(text, "01_");
    if (str_eat(&text, "0x"))
        return str_all(text, HEX_DIGITS "_");
    if (str_starts(text, "0"))
        return str_all(text, "01234567_");
    return is_digit(str_at(text, 0)) && eat_span(&text, DIGITS "_") && eat_base_60(&text) &&
           !text.len;
}

static bool is_float(Str text)
{
    bool has_sign = eat_sign(&text);
    if (str_in(text, ".inf .Inf .INF") || (!has_sign && str_in(text, ".nan .NaN .NAN")))
        return true;
    bool bare_fraction = !has_sign && str_starts(text, ".") && is_digit(str_at(text, 1));
    if (!bare_fraction && !is_digit(str_at(text, 0)))
        return false;
    eat_span(&text, DIGITS "_");
    bool base_60 = str_starts(text, ":");
    if (!eat_base_60(&text) || !str_eat(&text, "."))
        return false;
    eat_span(&text, DIGITS "_");
    if (!base_60 && (str_eat(&text, "e") || str_eat(&text, "E")))
        return eat_sign(&text) && str_all(text, DIGITS);
    return !text.len;
}

static bool eat_number(Str *text, size_t fewest, size_t most, unsigned *number)
{
    size_t digits = str_span(*text, DIGITS);
    if (digits < fewest || digits > most)
        return false;
    for (*number = 0; digits--; *text = str_skip(*text, 1))
        *number = *number * 10 + (unsigned)(text->ptr[0] - '0');
    return true;
}

static bool is_real_day(const YamlDate *d)
{
    static const unsigned lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool leap = d->year % 4 == 0 && (d->year % 100 != 0 || d->year % 400 == 0);
    return d->year && d->month >= 1 && d->month <= 12 && d->day >= 1 &&
           d->day <= lengths[d->month - 1] + (leap && d->month == 2);
}

static bool read_zone(Str text, YamlDate *d)
{
    eat_span(&text, " \t");
    if (!text.len)
        return true;
    d->zone_sign = text.ptr[0] == '-' ? '-' : '+';
    if (str_is(text, "Z"))
        return true;
    return eat_sign(&text) && eat_number(&text, 1, 2, &d->zone_hour) && d->zone_hour < 24 &&
           (!str_eat(&text, ":") || eat_number(&text, 2, 2, &d->zone_minute)) && !text.len;
}

static bool read_time(Str text, YamlDate *d)
{
    bool separated = str_eat(&text, "T") || str_eat(&text, "t") || eat_span(&text, " \t");
    d->has_time = separated && eat_number(&text, 1, 2, &d->hour) && str_eat(&text, ":") &&
                  eat_number(&text, 2, 2, &d->minute) && str_eat(&text, ":") &&
                  eat_number(&text, 2, 2, &d->second);
    if (str_eat(&text, "."))
        d->fraction = str_take(text, str_span(text, DIGITS));
    return d->has_time && d->hour < 24 && d->minute < 60 && d->second < 60 &&
           read_zone(str_skip(text, d->fraction.len), d);
}

bool yaml_scalar_date(Str text, YamlDate *d)
{
    *d = (YamlDate){0};
    bool fully_padded = text.len == sizeof "2026-01-02" - 1;
    bool is_day = eat_number(&text, 4, 4, &d->year) && str_eat(&text, "-") &&
                  eat_number(&text, 1, 2, &d->month) && str_eat(&text, "-") &&
                  eat_number(&text, 1, 2, &d->day) && is_real_day(d);
    if (!is_day)
        return false;
    return text.len ? read_time(text, d) : fully_padded;
}

ValueKind yaml_scalar_kind(Str text)
{
    if (!text.len || str_is(text, "~") || is_keyword(text, "null"))
        return VALUE_NULL;
    if (is_keyword(text, "true false yes no on off"))
        return VALUE_BOOL;
    if (is_integer(text))
        return VALUE_INTEGER;
    if (is_float(text))
        return VALUE_FLOAT;
    YamlDate date;
    return yaml_scalar_date(text, &date) ? VALUE_DATE : VALUE_STRING;
}

bool yaml_is_string_today(const Value *value)
{
    if (value_is(value, VALUE_BOOL))
        return !str_in_nocase(value->text, "true false");
    if (value_is(value, VALUE_INTEGER) || value_is(value, VALUE_FLOAT))
        return str_any(value->text, ":_");
    return value_is(value, VALUE_STRING) || value_is(value, VALUE_DATE);
}

Str yaml_reprinted(Arena *arena, const Value *scalar)
{
    if ((scalar->kind != VALUE_INTEGER && scalar->kind != VALUE_FLOAT) ||
        yaml_is_string_today(scalar))
        return scalar->text;
    char *end = NULL;
    double number = strtod(str_c(arena, scalar->text), &end);
    char digits[32];
    if (*end || snprintf(digits, sizeof digits, "%.15g", number) < 0)
        return scalar->text;
    return str_copy(arena, str(digits));
}

const Value *yaml_as_read_today(Arena *arena, const Value *value)
{
    if (!value || value->kind == VALUE_STRING)
        return value;
    Value *copy = value_copy(arena, value);
    copy->line = value->line;
    copy->span = value->span;
    if (yaml_is_string_today(value))
        copy->kind = VALUE_STRING;
    for (size_t i = 0; i < copy->items.len; i++)
        copy->items.at[i] = yaml_as_read_today(arena, copy->items.at[i]);
    for (size_t i = 0; i < copy->members.len; i++)
        copy->members.at[i].value = yaml_as_read_today(arena, copy->members.at[i].value);
    return copy;
}
