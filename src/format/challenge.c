// Commas separate both the challenges and their parameters, so a word is told by what follows it:
// with "=" it names a parameter, and without, it starts the next challenge.
#include "format/challenge.h"

static void skip_any(Str *rest, const char *set)
{
    *rest = str_skip(*rest, str_span(*rest, set));
}

static Str take_until(Str *rest, const char *set)
{
    Str word = str_take(*rest, str_span_not(*rest, set));
    *rest = str_skip(*rest, word.len);
    return word;
}

// Servers leave the quotes off addresses too, which the grammar does not allow.
static Str take_value(Arena *arena, Str *rest)
{
    if (!str_eat(rest, "\""))
        return take_until(rest, ", \t");
    Buf value = buf_new(arena);
    while (rest->len && !str_eat(rest, "\"")) {
        str_eat(rest, "\\");
        buf_add(&value, str_take(*rest, 1));
        *rest = str_skip(*rest, 1);
    }
    return buf_str(&value);
}

static void set_parameter(Challenge *challenge, Str name, Str value)
{
    Str *field = NULL;
    if (str_in_nocase(name, "resource_metadata"))
        field = &challenge->resource_metadata;
    else if (str_in_nocase(name, "scope"))
        field = &challenge->scope;
    else if (str_in_nocase(name, "error"))
        field = &challenge->error;
    if (field && !field->len)
        *field = value;
}

Challenge challenge_parse(Arena *arena, Str header)
{
    Challenge challenge = {0};
    bool is_bearer = false;
    for (skip_any(&header, ", \t"); header.len; skip_any(&header, ", \t")) {
        Str word = take_until(&header, "=, \t");
        skip_any(&header, " \t");
        if (!str_eat(&header, "=")) {
            is_bearer = str_in_nocase(word, "bearer");
            continue;
        }
        skip_any(&header, " \t");
        Str value = take_value(arena, &header);
        if (is_bearer)
            set_parameter(&challenge, word, value);
    }
    return challenge;
}
