// What an unquoted YAML scalar means.
#pragma once

#include "format/value.h"

typedef struct {
    unsigned year, month, day, hour, minute, second;
    Str fraction; // Digits
    bool has_time;
    char zone_sign; // NUL when no zone is given
    unsigned zone_hour, zone_minute;
} YamlDate;

// By YAML 1.1, in which "no" is a boolean and "1:30" a number. An impossible date is a string.
ValueKind yaml_scalar_kind(Str text);
bool yaml_scalar_date(Str text, YamlDate *date);

// Whether the YAML 1.2 parsers that agents use would take the value for a string.
bool yaml_is_string_today(const Value *value);
// A copy in which all such values are strings.
const Value *yaml_as_read_today(Arena *arena, const Value *value);
// A scalar's text, but a number as JavaScript would print it: 0x1F is 31.
Str yaml_reprinted(Arena *arena, const Value *scalar);
