#include "check/phrases.h"

#include "base/map.h"
#include "base/utf8.h"

#include <utf8proc.h>

static bool has_letter_or_number(Str text)
{
    for (Rune rune; utf8_next(&text, &rune);)
        if (is_one_of(utf8proc_category_string(rune.code)[0], "LN"))
            return true;
    return false;
}

static bool is_apostrophe(Str text, size_t at)
{
    size_t before = at ? at - 1 : 0;
    while (before && at - before < 4 && (text.ptr[before] & 0xC0) == 0x80)
        before--;
    return text.ptr[at] == '\'' && at && at + 1 < text.len &&
           rune_is_letter(utf8_decode(str_skip(text, before)).code) &&
           rune_is_letter(utf8_decode(str_skip(text, at + 1)).code);
}

static void add_quotations(Arena *arena, Str text, char quote, Map *phrases)
{
    size_t open = NOT_FOUND;
    for (size_t at = 0; at < text.len; at++) {
        if (text.ptr[at] != quote || is_apostrophe(text, at))
            continue;
        Str phrase = open == NOT_FOUND ? S("") : str_skip(str_take(text, at), open + 1);
        if (has_letter_or_number(phrase))
            map_add(arena, phrases, phrase);
        open = open == NOT_FOUND ? at : NOT_FOUND;
    }
}

Strs trigger_phrases(Arena *arena, Str description)
{
    Map found = {0};
    add_quotations(arena, description, '"', &found);
    add_quotations(arena, description, '\'', &found);
    Strs phrases = {0};
    FOR_EACH (phrase, found.items)
        PUSH(arena, phrases, phrase.key);
    return phrases;
}

bool means_router(Str value)
{
    return str_in(value, "true True TRUE yes Yes YES on On ON");
}
