// The index of the words that make a line worth a rule's pattern.
#pragma once

#include "threat/patterns.h"
#include "threat/rule_set.h"
#include "threat/scanner.h"
#include "threat/sieve.h"

// The kinds of text in which tokens are looked for.
enum { TOKEN_TEXTS = IN_PROSE | IN_SCRIPT };

enum { SLOTS_PER_CHAIN = 8 };

typedef struct {
    size_t size;
    unsigned shift;
} Key;

static const Key KEYS[] = {{6, LONG_KEY}, {5, LONG_KEY}, {4, KEY_OF_4}, {3, KEY_OF_3}};

typedef struct Trigger Trigger;
struct Trigger {
    uint64_t head, head_mask; // Its first eight bytes, or as many as it has
    Trigger *next;
    size_t key_size;
    Str text;
    Str next_word; // If it is cut short by a wrap: the letters that must start the next line
    RuleSet triggers, accompanies;
    bool starts_token;
};

struct Scanner {
    uint16_t kinds[1 << SIEVE_BITS]; // The TextKinds that have a trigger in each slot
    Trigger *triggers[(1 << SIEVE_BITS) / SLOTS_PER_CHAIN]; // By the high bits of their keys' slots
    Patterns patterns;
    Sifter *sift;
};

// The end of the text is the end of a line.
static inline uint64_t head_of(Str text)
{
    char padded[sizeof(uint64_t)];
    memset(padded, '\n', sizeof padded);
    const char *start = text.len < sizeof padded ? memcpy(padded, text.ptr, text.len) : text.ptr;
    return word_lowered(word_at(start, sizeof padded));
}
