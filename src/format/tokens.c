// o200k_base works in two steps. A fixed pattern splits the text into pieces; then, within each
// piece, the neighbouring parts whose concatenation has the lowest rank are merged until none is
// in the vocabulary. The pattern is matched by hand here, one function for each alternative.
#include "format/tokens.h"

#include "base/utf8.h"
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
    return line_end ? line_end : end < text.len && last_start ? last_start : end;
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
    end = end || class_of_ascii(text.ptr[0]) > NUMBER ? end : match_digits(text);
    end = end ? end : match_symbols(text);
    return end ? end : match_space(text);
}

static inline size_t piece_length(Str text)
{
    size_t end = match_plain_word(text);
    return end ? end : match_any(text);
}

size_t token_piece_length(Str text)
{
    return piece_length(text);
}

enum { NO_RANK = 1 << VOCABULARY_RANK_BITS };

static uint32_t rank_of(Str token)
{
    if (token.len > VOCABULARY_LONGEST)
        return NO_RANK;
    uint64_t hash = vocabulary_hash(token);
    for (size_t at = hash % VOCABULARY_SLOTS; vocabulary_slots[at];
         at = (at + 1) % VOCABULARY_SLOTS) {
        uint32_t rank = (vocabulary_slots[at] ^ vocabulary_tag(hash)) - 1;
        if (rank < NO_RANK &&
            vocabulary_offsets[rank + 1] - vocabulary_offsets[rank] == token.len &&
            memcmp(vocabulary_bytes + vocabulary_offsets[rank], token.ptr, token.len) == 0)
            return rank;
    }
    return NO_RANK;
}

// A tournament tree finds the next merge, so that a megabyte of one letter is not quadratic.
typedef struct {
    Str piece;
    size_t leaves; // A power of two
    uint32_t
        *ranks;     // Leaf i: the rank of the part at byte i joined to the next. Above: the lowest.
    uint8_t *sizes; // A part's size, at its first and at its last byte
} Merger;

static uint32_t rank_of_pair(const Merger *m, size_t start)
{
    size_t next = start + m->sizes[start];
    if (next == m->piece.len)
        return NO_RANK;
    return rank_of((Str){m->piece.ptr + start, (size_t)m->sizes[start] + m->sizes[next]});
}

static void set_rank(const Merger *m, size_t start, uint32_t rank)
{
    for (size_t node = m->leaves + start; node && m->ranks[node] != rank; node /= 2) {
        m->ranks[node] = rank;
        rank = MIN(rank, m->ranks[node ^ 1]);
    }
}

static void merge_lowest(const Merger *m)
{
    size_t node = 1;
    while (node < m->leaves)
        node = 2 * node + (m->ranks[2 * node] != m->ranks[node]);
    size_t start = node - m->leaves;
    size_t next = start + m->sizes[start];
    uint8_t size = (uint8_t)(m->sizes[start] + m->sizes[next]);
    m->sizes[start] = m->sizes[start + size - 1] = size;

    set_rank(m, next, NO_RANK);
    set_rank(m, start, rank_of_pair(m, start));
    if (start) {
        size_t previous = start - m->sizes[start - 1];
        set_rank(m, previous, rank_of_pair(m, previous));
    }
}

static size_t count_merged(Str piece)
{
    enum { USUAL = 64 };
    uint32_t usual_ranks[2 * USUAL];
    uint8_t usual_sizes[USUAL];
    Merger m = {piece, 2, usual_ranks, usual_sizes};
    while (m.leaves < piece.len)
        m.leaves *= 2;
    Arena scratch = {0};
    if (m.leaves > USUAL) {
        m.ranks = NEW_ARRAY(&scratch, uint32_t, 2 * m.leaves);
        m.sizes = NEW_ARRAY(&scratch, uint8_t, piece.len);
    }
    memset(m.sizes, 1, piece.len);
    for (size_t start = 0; start < m.leaves; start++) {
        uint32_t held =
            start + 1 < piece.len ? byte_pair_ranks[byte_pair_slot(piece.ptr + start)] : 0;
        m.ranks[m.leaves + start] = held ? held - 1 : NO_RANK;
    }
    for (size_t node = m.leaves - 1; node; node--)
        m.ranks[node] = MIN(m.ranks[2 * node], m.ranks[2 * node + 1]);
    m.ranks[0] = NO_RANK;

    size_t parts = piece.len;
    for (; m.ranks[1] != NO_RANK; parts--)
        merge_lowest(&m);
    arena_free(&scratch);
    return parts;
}

static size_t count_rare(Str piece)
{
    return rank_of(piece) != NO_RANK ? 1 : count_merged(piece);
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
    return (Memo){NEW_ARRAY(arena, CommonToken, slots), NEW_ARRAY(arena, uint8_t, slots),
                  slots - 1};
}

// Without a memo, a rare piece is not looked into: each of its bytes passes for a token.
static inline size_t count_piece(Str text, size_t size, const Memo *memo)
{
    if (size > LONGEST_COMMON || text.len <= LONGEST_COMMON)
        return memo ? count_rare((Str){text.ptr, size}) : size;
    CommonToken token = common_token(text.ptr, size);
    size_t slot = common_slot(token);
    if (is_same_token(token, common_tokens[slot]))
        return 1;
    if (!memo)
        return size;
    slot &= memo->mask;
    if (!is_same_token(token, memo->pieces[slot])) {
        memo->pieces[slot] = token;
        memo->counts[slot] = (uint8_t)count_rare((Str){text.ptr, size});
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
