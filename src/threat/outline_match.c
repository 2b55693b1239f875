// Matches an outline without backtracking. It holds the set of all places in the text that a match
// can have reached, and each node moves that set on. Most alternatives lack a word, and are never
// tried; the others soon leave the set empty.
#include "threat/outline.h"

#include "base/bytes.h"

// A longer text, or one that takes more work, is left to the pattern.
enum { LONGEST_TEXT = 16383, WORK_PER_BYTE = 50, FREE_WORK = 2000 };

#define FOR_EACH_CHILD(child, node)                                              \
    for (const OutlineNode *child = (node) + 1; (child) < (node) + (node)->size; \
         (child) += (child)->size)

void trigrams_read(Trigrams *trigrams, Str text)
{
    uint8_t mark = ++trigrams->mark;
#pragma GCC unroll 4
    for (size_t at = 2; at < text.len; at++) {
        trigrams->slots[trigram_slot(text.ptr + at - 2)] = mark;
        trigrams->slots[(unsigned char)text.ptr[at]] = mark;
    }
    trigrams->slots[(unsigned char)str_at(text, 0)] = mark;
    trigrams->slots[(unsigned char)str_at(text, 1)] = mark;
    trigrams->slots[' '] = mark;
}

static bool sequence_has_words(const OutlineNode *sequence, const Trigrams *text);

static bool group_has_words(const OutlineNode *group, const Trigrams *text)
{
    FOR_EACH_CHILD (sequence, group)
        if (sequence_has_words(sequence, text))
            return true;
    return false;
}

static inline bool sequence_has_words(const OutlineNode *sequence, const Trigrams *text)
{
    FOR_EACH_CHILD (node, sequence) {
        if (node->kind == NODE_LITERAL && node->least &&
            (text->slots[node->literal.first_slot] != text->mark ||
             text->slots[node->literal.last_slot] != text->mark))
            return false;
        if (node->size > 1 && node->least && !group_has_words(node, text))
            return false;
    }
    return true;
}

bool outline_has_words(const Outline *outline, const Trigrams *trigrams)
{
    return !outline->root || group_has_words(outline->root, trigrams);
}

// A bit for the place before each byte, and one for the end. Only `Matcher.words` are in use.
typedef struct {
    uint64_t words[LONGEST_TEXT / 64 + 1];
} Places;

typedef struct {
    const char *pattern;
    const Trigrams *trigrams;
    Str text;
    size_t words;
    size_t work, most_work;
    const Places *everywhere;
} Matcher;

#define FOR_EACH_PLACE(at, m, places)                                                          \
    for (size_t word_ = 0, at; word_ < (m)->words; word_++)                                    \
        for (uint64_t bits_ = (places)->words[word_];                                          \
             bits_ && ((at) = 64 * word_ + (size_t)__builtin_ctzll(bits_), (m)->work++, true); \
             bits_ &= bits_ - 1)

static inline void add_place(Places *places, size_t at)
{
    places->words[at / 64] |= UINT64_C(1) << at % 64;
}

static void add_places(Places *places, size_t first, size_t last)
{
    for (size_t at = first; at <= last; at = (at | 63) + 1) {
        size_t word_end = MIN(last, at | 63);
        places->words[at / 64] |= UINT64_MAX >> (63 - (word_end - at)) << at % 64;
    }
}

// Each step clears one set, and goes through a few.
static inline void clear(Matcher *m, Places *places)
{
    m->work += m->words;
    memset(places->words, 0, m->words * sizeof(uint64_t));
}

static inline bool is_empty(const Matcher *m, const Places *places)
{
    for (size_t i = 0; i < m->words; i++)
        if (places->words[i])
            return false;
    return true;
}

static inline void unite(const Matcher *m, Places *places, const Places *more)
{
    for (size_t i = 0; i < m->words; i++)
        places->words[i] |= more->words[i];
}

// Those of the 64 places from `block` on that may have this byte, in either case.
static inline uint64_t places_like(Str text, size_t block, char c)
{
    uint64_t unlike = 0;
#ifdef HAS_BYTE_VECTORS
    for (size_t at = 0; at < 64 && block + at + sizeof(Bytes) <= text.len; at += sizeof(Bytes))
        unlike |= (uint64_t)mask_of(
                      (Bytes)((bytes_at(text.ptr + block + at) | 0x20) != (uint8_t)(c | 0x20)))
                  << at;
#endif
    return ~unlike;
}

// Each of the next functions adds to `to` where its node can end, if it starts at one of `from`.

static void follow_literal(Matcher *m, const OutlineNode *node, const Places *from, Places *to)
{
    Str literal = {m->pattern + node->literal.start, node->literal.len};
    for (size_t i = 0; i < m->words; i++) {
        uint64_t starts = from->words[i];
        if (starts & (starts - 1))
            starts &= places_like(m->text, 64 * i, literal.ptr[0]);
        for (; starts; starts &= starts - 1, m->work++) {
            size_t at = 64 * i + (size_t)__builtin_ctzll(starts);
            Str there = str_take(str_skip(m->text, at), literal.len);
            if (node->ignores_case ? str_eq_nocase(there, literal) : str_eq(there, literal))
                add_place(to, at + literal.len);
        }
    }
}

// With all its repeats. No byte is looked at twice, since runs that start later end no sooner.
static void follow_class(Matcher *m, const OutlineNode *node, const Places *from, Places *to)
{
    size_t end = 0;
    size_t added = 0;
    FOR_EACH_PLACE (at, m, from) {
        size_t limit = MIN(at + node->most, m->text.len);
        end = MAX(end, at);
        for (; end < limit && node->set->has[(unsigned char)m->text.ptr[end]]; end++)
            m->work++;
        if (end - at < node->least)
            continue;
        if (node->is_possessive)
            add_place(to, end);
        else
            add_places(to, MAX(at + node->least, added), end);
        added = end;
    }
}

static inline bool is_word_byte(char c)
{
    return is_alnum(c) || c == '_';
}

static inline bool holds_at(const OutlineNode *node, Str text, size_t at)
{
    switch (node->kind) {
    case NODE_NOT_BEFORE_CLASS:
        return at == text.len || !node->set->has[(unsigned char)text.ptr[at]];
    case NODE_NOT_AFTER_CLASS:
        return at == 0 || !node->set->has[(unsigned char)text.ptr[at - 1]];
    case NODE_WORD_BOUNDARY:
        return is_word_byte(str_at(text, at - 1)) != is_word_byte(str_at(text, at));
    case NODE_TEXT_START:
        return at == 0;
    default:
        return at == text.len || (at + 1 == text.len && text.ptr[at] == '\n');
    }
}

static void follow_assertion(Matcher *m, const OutlineNode *node, const Places *from, Places *to)
{
    FOR_EACH_PLACE (at, m, from)
        to->words[at / 64] |= (uint64_t)holds_at(node, m->text, at) << at % 64;
}

static void follow(Matcher *m, const OutlineNode *node, const Places *from, Places *to);

static void follow_sequence(Matcher *m, const OutlineNode *sequence, const Places *from, Places *to)
{
    Places turns[2];
    FOR_EACH_CHILD (node, sequence) {
        // Testing every place would cost more than it saves.
        if (from == m->everywhere &&
            (node->kind == NODE_NOT_AFTER_CLASS || node->kind == NODE_WORD_BOUNDARY))
            continue;
        Places *reached = &turns[from == turns];
        clear(m, reached);
        follow(m, node, from, reached);
        if (is_empty(m, reached))
            return;
        from = reached;
    }
    unite(m, to, from);
}

static void follow_group(Matcher *m, const OutlineNode *group, const Places *from, Places *to)
{
    FOR_EACH_CHILD (sequence, group)
        if (m->work <= m->most_work && sequence_has_words(sequence, m->trigrams))
            follow_sequence(m, sequence, from, to);
}

// If it holds at one place, it is taken to hold at all.
static void follow_lookahead(Matcher *m, const OutlineNode *node, const Places *from, Places *to)
{
    Places ahead;
    clear(m, &ahead);
    follow_group(m, node, from, &ahead);
    if (!is_empty(m, &ahead))
        unite(m, to, from);
}

static void follow_once(Matcher *m, const OutlineNode *node, const Places *from, Places *to)
{
    if (node->kind == NODE_LITERAL)
        follow_literal(m, node, from, to);
    else if (node->kind == NODE_GROUP)
        follow_group(m, node, from, to);
    else if (node->kind == NODE_LOOKAHEAD)
        follow_lookahead(m, node, from, to);
    else if (node->kind == NODE_LOOKBEHIND)
        unite(m, to, from);
    else
        follow_assertion(m, node, from, to);
}

// A place that fewer repeats have reached is not followed again. `to` is empty at first.
static void follow_repeats(Matcher *m, const OutlineNode *node, const Places *from, Places *to)
{
    Places turns[2];
    if (!node->least)
        unite(m, to, from);
    for (size_t count = 1; count <= node->most && m->work <= m->most_work && !is_empty(m, from);
         count++) {
        Places *reached = &turns[from == turns];
        clear(m, reached);
        follow_once(m, node, from, reached);
        for (size_t i = 0; i < m->words && count >= node->least; i++) {
            reached->words[i] &= ~to->words[i];
            to->words[i] |= reached->words[i];
        }
        from = reached;
    }
}

static void follow(Matcher *m, const OutlineNode *node, const Places *from, Places *to)
{
    if (node->kind == NODE_CLASS)
        follow_class(m, node, from, to);
    else if (node->least == 1 && node->most == 1)
        follow_once(m, node, from, to);
    else
        follow_repeats(m, node, from, to);
}

bool outline_matches(const Outline *outline, const Trigrams *trigrams, Str text)
{
    if (!outline->root || text.len > LONGEST_TEXT)
        return true;
    Places everywhere;
    Matcher m = {.pattern = outline->pattern,
                 .trigrams = trigrams,
                 .text = text,
                 .words = text.len / 64 + 1,
                 .most_work = FREE_WORK + WORK_PER_BYTE * text.len,
                 .everywhere = &everywhere};
    Places ends;
    clear(&m, &ends);
    clear(&m, &everywhere);
    add_places(&everywhere, 0, text.len);
    follow_group(&m, outline->root, &everywhere, &ends);
    return !is_empty(&m, &ends) || m.work > m.most_work;
}
