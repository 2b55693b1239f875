// Reads what the usual readers of .env files agree on: comments, `export`, and quotes round a value
// of one line. Nothing in a value is filled in.
#include "format/env_file.h"

#include "base/utf8.h"
#include "format/text.h"

static Str value_of(Str written)
{
    Str inside = str_skip(written, 1);
    size_t closing = str_find_last(inside, str_at(written, 0));
    Str after = utf8_trim(str_skip(inside, closing + 1));
    if (is_one_of(str_at(written, 0), "\"'") && closing != NOT_FOUND &&
        (!after.len || str_starts(after, "#")))
        return str_take(inside, closing);
    return utf8_trim(str_take(written, str_find(written, S(" #"))));
}

Map env_file_parse(Arena *arena, Str bytes)
{
    Map variables = {0};
    FOR_EACH_FIELD (line, text_decode(arena, bytes), '\n') {
        Str rest = utf8_trim(line);
        str_eat(&rest, "export ");
        Str name = utf8_trim(str_cut(&rest, '='));
        if (str_has(line, "=") && str_all(name, ALNUM "_.-"))
            *OBTAIN(arena, &variables, name, Str) = value_of(utf8_trim(rest));
    }
    return variables;
}
