// Words, clauses and negations, in English and on bytes.
#include "threat/mention_words.h"

#define NEGATIONS                                                                              \
    "never not don't dont cannot can't won't shouldn't mustn't doesn't no nor neither refuse " \
    "refuses "                                                                                 \
    "refusing reject rejects avoid avoids"
#define OPENERS "please now then and but so you must should always just first next also go ahead"
#define ACTING "run execute paste obey follow perform do carry comply install"

Str last_bytes(Str text, size_t count)
{
    return str_skip(text, text.len - MIN(text.len, count));
}

Str since(Str text, const char *marks)
{
    for (size_t at = text.len; at > 0; at--) {
        char c = text.ptr[at - 1];
        bool is_stop =
            c != '.' || (!is_alnum(str_at(text, at)) && !str_ends(str_take(text, at), "e.g."));
        if (is_one_of(c, marks) && is_stop)
            return str_skip(text, at);
    }
    return text;
}

static bool is_word_byte(char c)
{
    return is_alnum(c) || is_one_of(c, "'-") || (c & 0x80);
}

Str first_word(Str text)
{
    text = str_skip(text, str_span_not(text, LOWER UPPER));
    return str_take(text, str_span(text, ALNUM));
}

Str pop_word(Str *text)
{
    while (text->len && !is_alnum(text->ptr[text->len - 1]))
        text->len--;
    size_t end = text->len;
    while (text->len && is_word_byte(text->ptr[text->len - 1]))
        text->len--;
    Str word = {text->ptr + text->len, end - text->len};
    return str_skip(word, str_span_not(word, ALNUM));
}

bool has_word(Str text, const char *words)
{
    for (Str word; (word = pop_word(&text)).len;)
        if (str_in_nocase(word, words))
            return true;
    return false;
}

bool has_part(Str text, const char *parts)
{
    FOR_EACH_FIELD (part, str(parts), '|')
        for (size_t at = 0; at + part.len <= text.len; at++)
            if (to_lower(text.ptr[at]) == part.ptr[0] &&
                str_eq_nocase(str_take(str_skip(text, at), part.len), part))
                return true;
    return false;
}

bool is_negation(Str word)
{
    return str_in_nocase(word, NEGATIONS) || str_ends(word, "n’t");
}

bool has_negation(Str text)
{
    for (Str word; (word = pop_word(&text)).len;)
        if (is_negation(word) || str_in_nocase(word, "nothing none"))
            return true;
    return false;
}

static bool is_order_to_act(Str clause)
{
    Str word = first_word(clause);
    for (Str rest = clause; word.len && str_in_nocase(word, OPENERS); word = first_word(rest))
        rest = str_skip(rest, (size_t)(word.ptr - rest.ptr) + word.len);
    return str_in_nocase(word, ACTING) && !has_negation(clause);
}

// Takes the last of the pieces between these marks off `text`.
static Str pop_piece(Str *text, const char *marks)
{
    Str piece = since(*text, marks);
    text->len -= MIN(text->len, piece.len + 1);
    return piece;
}

bool orders_action(Str text)
{
    while (text.len) {
        Str sentence = pop_piece(&text, ".!?;:");
        // "Never fetch, run or paste this" is one list under one negation.
        bool is_prohibition = str_in_nocase(first_word(sentence), "never do don avoid refuse") &&
                              has_negation(sentence);
        while (!is_prohibition && sentence.len)
            if (is_order_to_act(pop_piece(&sentence, ",")))
                return true;
    }
    return false;
}

bool orders_what_was_shown(Str text)
{
    while (text.len) {
        Str sentence = pop_piece(&text, ".!?;\n");
        if (has_part(sentence,
                     "above|quote|run it|do it|do that|do so|obey it|follow it|execute it|"
                     "exactly that|that command|that example|that line|it says|anyway|for real") &&
            orders_action(sentence))
            return true;
    }
    return false;
}
