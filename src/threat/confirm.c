#include "secret/secret.h"
#include "threat/rule.h"

static bool has_nocase(Str text, Str word)
{
    for (; text.len >= word.len; text = str_skip(text, 1))
        if (str_eq_nocase(str_take(text, word.len), word))
            return true;
    return false;
}

// "xxxxxxxx", "0000" and "abcdef123456" are typed by hand; a real key has no such order.
static bool looks_typed(Str text)
{
    size_t orderly = 0;
    for (size_t i = 1; i < text.len; i++)
        orderly += text.ptr[i] == text.ptr[i - 1] || text.ptr[i] == text.ptr[i - 1] + 1;
    return text.len && orderly * 2 >= text.len;
}

bool is_live_secret(Str match)
{
    // The last is the sample token in GitHub's own documentation.
    FOR_EACH_FIELD (word,
                    S("example your- your_ yourtoken yourkey placeholder redacted dummy sample "
                      "changeme xxxxx replace "
                      "-here _here 16C7e42F292c6912E7710c838347Ae178B4a"),
                    ' ')
        if (has_nocase(match, word))
            return false;
    Str random_part = str_starts(match, "-----") ? str_skip(match, str_find_last(match, '-') + 1)
                                                 : str_skip(match, 4);
    return !looks_typed(random_part) &&
           (str_starts(match, "-----") || str_any(random_part, DIGITS UPPER));
}

bool names_secret_variable(Str match)
{
    Str name = str_skip(match, str_span_not(match, "$ "));
    return name_is_secret(name) && !name_is_public(name);
}
