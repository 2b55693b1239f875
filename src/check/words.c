// Splits descriptions into English words, and holds the words that carry no meaning.
#include "check/words.h"

#include "base/utf8.h"

static bool is_word_byte(char c)
{
    return is_lower(c) || is_digit(c);
}

static bool joins_words(Str text, size_t at)
{
    return (text.ptr[at] == '-' || text.ptr[at] == '\'') && is_alnum(str_at(text, at + 1));
}

Strs words_of(Arena *arena, Str text)
{
    enum { MOST_BYTES = 64 * 1024 };
    text = str_take(text, MOST_BYTES);
    Strs words = {0};
    text = str_lower(arena, text);
    for (size_t at = 0; at < text.len; at++) {
        size_t start = at;
        while (at < text.len &&
               (is_word_byte(text.ptr[at]) || (at > start && joins_words(text, at))))
            at++;
        if (at > start)
            PUSH(arena, words, (Str){text.ptr + start, at - start});
    }
    return words;
}

Map word_set(Arena *arena, const char *list)
{
    Map set = {0};
    FOR_EACH_FIELD (word, str(list), ' ')
        map_add(arena, &set, word);
    return set;
}

Map stop_words(Arena *arena)
{
    return word_set(
        arena,
        "a an the and or but nor not no so than then as at by for from in into of on onto to with "
        "about over under up out via i me my we our you your it its they them their this that "
        "these those any all some is are was were be been being do does did has have had can "
        "could should would will may might must what when whenever where which who why how if "
        "use uses used using user users user's skill skills ask asks asked asking want wants "
        "need needs also");
}

Strs words_not_in(Arena *arena, Strs words, const Map *set)
{
    Strs kept = {0};
    FOR_EACH (word, words)
        if (!map_get(set, word))
            PUSH(arena, kept, word);
    return kept;
}

bool is_routed_by_description(const Asset *skill)
{
    if (!asset_is_skill_md(skill) || failed(skill->document.error) ||
        !utf8_trim(skill->description).len)
        return false;
    FOR_EACH (item, skill->items)
        if (item_is_installed(item) && !item->skill.manual)
            return true;
    return false;
}
