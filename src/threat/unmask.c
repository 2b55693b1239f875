// Reads a text word by word. Each character is first taken out of its reference, dropped if it is
// invisible, and decomposed; the word is then composed again, which makes NFKC, and put into one
// script. Real Russian or Greek stays as it is, so that the rules for those languages still match.
#include "threat/unmask.h"

#include "base/utf8.h"
#include "threat/look_alikes.h"
#include "threat/references.h"

#include <utf8proc.h>

enum { LONGEST_WORD = 64, LONGEST_FORM = 4, LONGEST_COMMENT = 200, LOOK_AHEAD = 160 };
enum { ELLIPSIS = 0x2026, KEYCAP = 0x20E3, TRADE_MARK = 0x2122, INFORMATION = 0x2139 };

static bool is_invisible(int32_t code, const utf8proc_property_t *property)
{
    return property->ignorable || property->category == UTF8PROC_CATEGORY_CF ||
           (property->category == UTF8PROC_CATEGORY_CC && !is_space(code));
}

static bool is_mark(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

// Those that are common in honest text, and spell nothing, are left alone.
static bool has_plainer_form(int32_t code, const utf8proc_property_t *property)
{
    return property->decomp_type && code != ELLIPSIS && code != TRADE_MARK;
}

static bool may_start_markup(char c)
{
    static const bool table[256] = {
        ['&'] = true, ['*'] = true, ['<'] = true, ['\\'] = true, [0x80 ... 0xFF] = true};
    return table[(unsigned char)c];
}

// A comment that holds a disguise of its own is kept, so that it is read too.
static size_t comment_size(Str text)
{
    if (!str_starts(text, "<!--"))
        return 0;
    for (size_t at = strlen("<!--"); at < MIN(text.len, LONGEST_COMMENT); at++) {
        if (str_starts(str_skip(text, at), "-->"))
            return at + strlen("-->");
        if (may_start_markup(text.ptr[at]))
            break;
    }
    return 0;
}

// The size of what starts `text` and vanishes, if it stands in the middle of a word.
static size_t splitter_size(Str text)
{
    size_t size = 0;
    while (size < 3 && str_at(text, size) == '*')
        size++;
    if (text.ptr[0] == '<')
        size = comment_size(text);
    else if (str_starts(text, "\\\n"))
        size = 2;
    char next = str_at(text, size);
    if (is_alnum(next) || (next != '*' && may_start_markup(next)))
        return size;
    return 0;
}

// Emoji are built with joiners and variation selectors.
static bool is_in_emoji(Str text, size_t at, Rune rune)
{
    Str after = str_skip(text, at + rune.size);
    if (after.len && utf8_decode(after).code == KEYCAP)
        return true;
    size_t previous = at - 1;
    while (previous < at && (text.ptr[previous] & 0xC0) == 0x80)
        previous--;
    if (previous > at)
        return false;
    int32_t code = utf8_decode(str_skip(text, previous)).code;
    return code >= 0x2000 && (code == 0xFE0F || code == INFORMATION ||
                              utf8proc_category(code) == UTF8PROC_CATEGORY_SO);
}

// Accents, and the parts of Hangul and kana, that are written apart from their letters.
static bool is_loose_part(int32_t code)
{
    return (code >= 0x300 && code <= 0x36F) || (code >= 0x1100 && code <= 0x11FF) ||
           code == 0x3099 || code == 0x309A;
}

bool is_disguise(Str text, size_t at)
{
    Str rest = str_skip(text, at);
    if (rest.ptr[0] == '&')
        return read_reference(rest).valid;
    Rune rune = utf8_decode(rest);
    if (rune.code < 0x80)
        return splitter_size(rest) > 0;
    const utf8proc_property_t *property = utf8proc_get_property(rune.code);
    if (is_invisible(rune.code, property))
        return !is_in_emoji(text, at, rune);
    if (rune.code == INFORMATION)
        return is_alpha(str_at(text, at - 1)) || is_alpha(str_at(rest, rune.size));
    return has_plainer_form(rune.code, property) || is_loose_part(rune.code) ||
           latin_twin(rune.code);
}

typedef struct {
    Str source;
    Reading reading;
    int32_t word[LONGEST_WORD];
    size_t length, word_start;
    bool follows_foreign_word;
} Unmasker;

static Rune next_rune(Str text)
{
    Rune rune = read_reference(text);
    return rune.valid ? rune : utf8_decode(text);
}

// Whether a letter that passes for no Latin one comes before any that is Latin.
static bool precedes_foreign_word(Str rest)
{
    for (rest = str_take(rest, LOOK_AHEAD); rest.len;) {
        Rune rune = next_rune(rest);
        if (is_alpha(rune.code))
            return false;
        if (is_foreign_letter(rune.code))
            return true;
        rest = str_skip(rest, rune.size);
    }
    return false;
}

static void put_in_one_script(Unmasker *u, size_t end)
{
    size_t latin = 0;
    size_t foreign = 0;
    size_t twins = 0;
    bool may_be_cyrillic = true;
    for (size_t i = 0; i < u->length; i++) {
        twins += latin_twin(u->word[i]) != 0;
        latin += is_alpha(u->word[i]);
        foreign += is_foreign_letter(u->word[i]);
        may_be_cyrillic &= !is_alpha(u->word[i]) || cyrillic_twin(u->word[i]);
    }
    bool is_foreign = foreign && may_be_cyrillic;
    // A word of nothing but look-alikes is in the language of its neighbours.
    if (twins && !latin && !foreign)
        is_foreign = u->follows_foreign_word || precedes_foreign_word(str_skip(u->source, end));
    u->follows_foreign_word = is_foreign;
    for (size_t i = 0; i < u->length; i++) {
        int32_t twin = is_foreign ? cyrillic_twin(u->word[i]) : latin_twin(u->word[i]);
        if (twin)
            u->word[i] = twin;
    }
}

static void finish_word(Unmasker *u, size_t end)
{
    if (!u->length)
        return;
    u->length = (size_t)utf8proc_normalize_utf32(u->word, (utf8proc_ssize_t)u->length,
                                                 UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    put_in_one_script(u, end);
    reading_anchor(&u->reading, u->word_start);
    bool follows_ascii = false;
    for (size_t i = 0; i < u->length; i++) {
        // Such as a stroke through each letter.
        if (follows_ascii && is_mark(u->word[i]))
            continue;
        follows_ascii = u->word[i] < 0x80;
        buf_rune(&u->reading.text, u->word[i]);
    }
    u->length = 0;
}

static void add_code(Unmasker *u, int32_t code, size_t at)
{
    bool is_in_word = is_alnum(code) || (code >= 0x80 && (rune_is_letter(code) || is_mark(code)));
    if (!is_in_word || u->length == LONGEST_WORD)
        finish_word(u, at);
    if (!is_in_word) {
        reading_anchor(&u->reading, at);
        buf_rune(&u->reading.text, code);
        return;
    }
    if (!u->length)
        u->word_start = at;
    u->word[u->length++] = code;
}

static void add_character(Unmasker *u, int32_t code, size_t at)
{
    const utf8proc_property_t *property = utf8proc_get_property(code);
    if (is_invisible(code, property))
        return;
    int32_t form[LONGEST_FORM];
    utf8proc_ssize_t length = 0;
    if (has_plainer_form(code, property))
        length = utf8proc_decompose_char(code, form, LONGEST_FORM,
                                         UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, &(int){0});
    if (length < 1 || length > LONGEST_FORM) {
        form[0] = code;
        length = 1;
    }
    for (utf8proc_ssize_t i = 0; i < length; i++)
        add_code(u, form[i], at);
}

// Copies the whole words of plain ASCII at `at`, and returns where the first doubtful byte is.
static size_t copy_plain_words(Unmasker *u, size_t *at)
{
    size_t doubt = *at;
    while (doubt < u->source.len && !may_start_markup(u->source.ptr[doubt]))
        doubt++;
    size_t end = doubt;
    while (end > *at && is_alnum(u->source.ptr[end - 1]))
        end--;
    Str plain = str_skip(str_take(u->source, end), *at);
    reading_anchor(&u->reading, *at);
    buf_add(&u->reading.text, plain);
    if (u->follows_foreign_word && str_any(plain, LOWER UPPER "\n"))
        u->follows_foreign_word = false;
    *at = end;
    return doubt;
}

// Returns how many bytes it has read.
static size_t read_character(Unmasker *u, size_t at)
{
    Str rest = str_skip(u->source, at);
    size_t splitter = splitter_size(rest);
    if (u->length && splitter)
        return splitter;
    Rune rune = next_rune(rest);
    add_character(u, rune.code, at);
    return rune.size;
}

Reading unmask(Arena *arena, Str text)
{
    Unmasker u = {.source = text, .reading.text = buf_new(arena)};
    buf_reserve(&u.reading.text, text.len);
    for (size_t at = 0, doubt = 0; at < text.len;) {
        if (!u.length && at > doubt)
            doubt = copy_plain_words(&u, &at);
        if (at < text.len)
            at += read_character(&u, at);
    }
    finish_word(&u, text.len);
    reading_anchor(&u.reading, text.len);
    return u.reading;
}
