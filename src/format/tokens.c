// o200k_base splits a text into pieces by a fixed pattern, and merges.c counts the tokens in each.
// The pattern is matched by hand here, one function for each alternative.
#include "format/tokens.h"

#include "base/utf8.h"
#include "format/merges.h"
#include "format/vocabulary.h"

#include <utf8proc.h>

typedef enum {
    CAPITAL = 1,  // Lu, Lt
    SMALL = 2,    // Ll
    CASELESS = 4, // Lm, Lo
    MARK = 8,
    NUMBER = 16,
    NEWLINE = 32,
    BLANK = 64, // Other white space
    SYMBOL = 128,
    WORD_HEAD = CAPITAL | CASELESS | MARK,
    WORD_TAIL = SMALL | CASELESS | MARK,
    WORD_PREFIX = MARK | BLANK | SYMBOL,
} Class;

#define CLASS_OF(c)                                         \
    ((c) >= 'a' && (c) <= 'z'                     ? SMALL   \
     : (c) >= 'A' && (c) <= 'Z'                   ? CAPITAL \
     : (c) >= '0' && (c) <= '9'                   ? NUMBER  \
     : (c) == '\n' || (c) == '\r'                 ? NEWLINE \
     : (c) == ' ' || ((c) >= '\t' && (c) <= '\r') ? BLANK   \
                                                  : SYMBOL)
#define FOUR_FROM(c) CLASS_OF(c), CLASS_OF((c) + 1), CLASS_OF((c) + 2), CLASS_OF((c) + 3)
#define SIXTEEN_FROM(c) FOUR_FROM(c), FOUR_FROM((c) + 4), FOUR_FROM((c) + 8), FOUR_FROM((c) + 12)

// Zero outside ASCII.
static const uint8_t ASCII_CLASSES[256] = {SIXTEEN_FROM(0),  SIXTEEN_FROM(16), SIXTEEN_FROM(32),
                                           SIXTEEN_FROM(48), SIXTEEN_FROM(64), SIXTEEN_FROM(80),
                                           SIXTEEN_FROM(96), SIXTEEN_FROM(112)};

static Class class_of_ascii(char c)
{
    return ASCII_CLASSES[(unsigned char)c];
}

static Class class_of(int32_t code)
{
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
        return CAPITAL;
    case UTF8PROC_CATEGORY_LL:
        return SMALL;
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
        return CASELESS;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
        return MARK;
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_NL:
    case UTF8PROC_CATEGORY_NO:
        return NUMBER;
    default:
        return rune_is_space(code) ? BLANK : SYMBOL;
    }
}

// The size of the character at `at` if it is in one of `classes`, else 0.
static inline size_t step(Str text, size_t at, unsigned classes)
{
    if (at >= text.len)
        return 0;
    if (!(text.ptr[at] & 0x80))
        return (class_of_ascii(text.ptr[at]) & classes) != 0;
    Rune rune = utf8_decode_multibyte(str_skip(text, at));
    return class_of(rune.code) & classes ? rune.size : 0;
}

static inline size_t run(Str text, size_t at, unsigned classes)
{
    for (size_t size; (size = step(text, at, classes));)
        at += size;
    return at;
}

// Each matcher returns where its match ends, or 0.

// HEAD* TAIL+. The two classes overlap, so the head may have to give its end back.
static size_t match_word(Str text, size_t at)
{
    size_t last_tail_end = 0;
    for (size_t size; (size = step(text, at, WORD_HEAD)); at += size)
        if (step(text, at, WORD_TAIL))
            last_tail_end = at + size;
    size_t end = run(text, at, WORD_TAIL);
    return end > at ? end : last_tail_end;
}

// HEAD+, where match_word() has found that no TAIL follows.
static size_t match_capitals(Str text, size_t at)
{
    size_t end = run(text, at, WORD_HEAD);
    return end > at ? end : 0;
}

static size_t add_contraction(Str text, size_t end)
{
    if (str_at(text, end) != '\'')
        return end;
    Str rest = str_skip(text, end + 1);
    if (str_in_nocase(str_take(rest, 1), "s t m d"))
        return end + 2;
    // The long s, U+017F, folds to "s".
    return str_in_nocase(str_take(rest, 2), "re ve ll \xC5\xBF") ? end + 3 : end;
}

static size_t match_letters(Str text)
{
    size_t prefix = step(text, 0, WORD_PREFIX);
    size_t end = match_word(text, prefix);
    if (!end && prefix)
        end = match_word(text, 0);
    if (!end)
        end = match_capitals(text, prefix);
    return end ? add_contraction(text, end) : 0;
}

static size_t match_digits(Str text)
{
    size_t end = 0;
    for (int digits = 0; digits < 3; digits++)
        end += step(text, end, NUMBER);
    return end;
}

static size_t match_symbols(Str text)
{
    size_t start = text.ptr[0] == ' ';
    size_t end = run(text, start, SYMBOL | MARK);
    if (end == start)
        return 0;
    while (str_at(text, end) == '/' || class_of_ascii(str_at(text, end)) == NEWLINE)
        end++;
    return end;
}

// Up to the last line end; failing that, all but the one space that belongs to the next word.
static size_t match_space(Str text)
{
    size_t end = 0;
    size_t last_start = 0;
    size_t line_end = 0;
    for (size_t size; (size = step(text, end, BLANK | NEWLINE)); end += size) {
        last_start = end;
        if (step(text, end, NEWLINE))
            line_end = end + 1;
    }
    if (line_end)
        return line_end;
    if (end < text.len && last_start)
        return last_start;
    return end;
}

// What match_letters() gives for a short ASCII word, which most pieces are. 0 for any other.
static inline size_t match_plain_word(Str text)
{
#ifdef HAS_BYTE_VECTORS
    if (text.len < sizeof(Bytes))
        return 0;
    Bytes bytes = bytes_at(text.ptr);
    unsigned start = (class_of_ascii(text.ptr[0]) & WORD_PREFIX) != 0;
    unsigned end = start + (unsigned)__builtin_ctz(~(mask_of((Bytes)(bytes - 'A' < 26)) >> start));
    end += (unsigned)__builtin_ctz(~(mask_of((Bytes)(bytes - 'a' < 26)) >> end));
    uint32_t may_go_on = mask_of((Bytes)((bytes >= 0x80) | (bytes == '\''))) | 1U << sizeof(Bytes);
    return (end > start) & ~(may_go_on >> end) & 1 ? end : 0;
#else
    return 0;
#endif
}

static size_t match_any(Str text)
{
    // Only what is a letter, or may be one, makes a word.
    bool has_no_word = (class_of_ascii(text.ptr[0]) & (NUMBER | NEWLINE | BLANK | SYMBOL)) &&
                       (class_of_ascii(str_at(text, 1)) & (NUMBER | NEWLINE | BLANK | SYMBOL));
    size_t end = has_no_word ? 0 : match_letters(text);
    if (!end && !(class_of_ascii(text.ptr[0]) & (NEWLINE | BLANK | SYMBOL)))
        end = match_digits(text);
    if (!end)
        end = match_symbols(text);
    if (!end)
        end = match_space(text);
    return end;
}

static inline size_t piece_length(Str text)
{
    size_t end = match_plain_word(text);
    if (end)
        return end;
    return match_any(text);
}

size_t token_piece_length(Str text)
{
    return piece_length(text);
}

static inline bool is_same_token(CommonToken a, CommonToken b)
{
    return !((a.head ^ b.head) | (a.tail ^ b.tail));
}

// A text repeats its own rare words, so the latest counts are kept.
typedef struct {
    CommonToken *pieces;
    uint8_t *counts;
    size_t mask;
} Memo;

static Memo memo_for(Arena *arena, Str text)
{
    enum { BYTES_PER_SLOT = 32 };
    size_t slots = 1;
    while (slots < 1 << COMMON_BITS && slots * BYTES_PER_SLOT < text.len)
        slots *= 2;
    return (Memo){
        .pieces = NEW_ARRAY(arena, CommonToken, slots),
        .counts = NEW_ARRAY(arena, uint8_t, slots),
        .mask = slots - 1,
    };
}

// Without a memo, a rare piece is not looked into: each of its bytes passes for a token.
static inline size_t count_piece(Str text, size_t size, const Memo *memo)
{
    if (size > LONGEST_COMMON || text.len <= LONGEST_COMMON)
        return memo ? tokens_in_piece((Str){text.ptr, size}) : size;
    CommonToken token = common_token(text.ptr, size);
    size_t slot = common_slot(token);
    if (is_same_token(token, common_tokens[slot]))
        return 1;
    if (!memo)
        return size;
    slot &= memo->mask;
    if (!is_same_token(token, memo->pieces[slot])) {
        memo->pieces[slot] = token;
        memo->counts[slot] = (uint8_t)tokens_in_piece((Str){text.ptr, size});
    }
    return memo->counts[slot];
}

// Lowers a bound that takes each byte for a token, until it is within the budget.
static size_t tighten(Str text, size_t budget, const Memo *memo)
{
    size_t bound = text.len;
    while (text.len && bound > budget) {
        size_t size = piece_length(text);
        bound -= size - count_piece(text, size, memo);
        text = (Str){text.ptr + size, text.len - size};
    }
    return bound;
}

size_t count_tokens_over(Str text, size_t budget)
{
    // In a text of up to this many budgets, the common pieces alone mostly settle it.
    enum { LIKELY_WITHIN = 3 };
    if (text.len / LIKELY_WITHIN < budget && tighten(text, budget, NULL) <= budget)
        return 0;
    Arena scratch = {0};
    Memo memo = memo_for(&scratch, text);
    size_t count = tighten(text, budget, &memo);
    arena_free(&scratch);
    return count > budget ? count : 0;
}

size_t count_tokens(Str text)
{
    return count_tokens_over(text, 0);
}
