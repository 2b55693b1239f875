// The outline of a pattern is the pattern without its fine print: most of what it forbids, and the
// order in which it tries things. It matches every text that the pattern matches, and hardly any
// other. Reading it costs a fiftieth of compiling the pattern, and most scans never need more.
#pragma once

#include "base/str.h"

enum { TRIGRAM_BITS = 12, UNBOUNDED = UINT16_MAX };

// Each byte of one text, and each three in a row in any case. It may seem to hold a few more. A
// zeroed one is ready for use.
typedef struct {
    uint8_t slots[UINT8_MAX + 1 + (1 << TRIGRAM_BITS)]; // The bytes come first
    uint8_t mark; // What is in the slots of the latest text, so that they need no clearing
} Trigrams;

static inline uint16_t trigram_slot(const char *start)
{
    uint16_t first_two;
    memcpy(&first_two, start, sizeof first_two);
    uint32_t bytes = first_two | (uint32_t)(uint8_t)start[2] << 16;
    return (uint16_t)(UINT8_MAX + 1 + ((bytes | 0x202020U) * 0x9E377900U >> (32 - TRIGRAM_BITS)));
}

void trigrams_read(Trigrams *trigrams, Str text);

typedef struct {
    bool has[UINT8_MAX + 1];
} ByteSet;

typedef enum {
    NODE_LITERAL,
    NODE_CLASS,
    NODE_SEQUENCE,
    NODE_GROUP, // The children of this and the next two are sequences, of which any will do
    NODE_LOOKAHEAD,
    NODE_LOOKBEHIND,
    NODE_NOT_BEFORE_CLASS,
    NODE_NOT_AFTER_CLASS,
    NODE_WORD_BOUNDARY,
    NODE_TEXT_START,
    NODE_TEXT_END,
} NodeKind;

typedef struct {
    uint16_t start, len;            // In the pattern
    uint16_t first_slot, last_slot; // Among the trigrams
} Literal;

// Its children follow it.
typedef struct {
    uint8_t kind;
    bool ignores_case : 1, is_possessive : 1;
    uint16_t size;        // In nodes, with all that are below it
    uint16_t least, most; // Repeats
    union {
        Literal literal;
        const ByteSet *set;
    };
} OutlineNode;

typedef struct {
    Arena arena;
    const char *pattern;
    const OutlineNode *root; // NULL if the pattern has syntax that is not known here
} Outline;

// `pattern` is one of PCRE2's, on bytes, and must last as long as its outline.
Outline *outline_new(const char *pattern);
void outline_free(Outline *outline);

// The quickest test: whether the text has the words that the pattern spells out, in any order.
// Spaces do not count, so the answer holds too when lines are joined or a part is blanked.
bool outline_has_words(const Outline *outline, const Trigrams *trigrams);
// `trigrams` are those of the text, or of what it was made from. The time is linear in its length.
bool outline_matches(const Outline *outline, const Trigrams *trigrams, Str text);
