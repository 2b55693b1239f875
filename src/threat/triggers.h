// The index of the words that make a line worth a rule's pattern.
#pragma once

#include "threat/patterns.h"
#include "threat/rule_set.h"
#include "threat/scanner.h"
#include "threat/sieve.h"

// The kinds of text in which tokens are looked for.
enum { TOKEN_TEXTS = IN_PROSE | IN_SCRIPT };

enum { SLOTS_PER_CHAIN = 2 };

typedef struct {
    Str text;
    RuleSet triggers, accompanies;
    unsigned reads; // A set of TextKind
    bool starts_token;
} Trigger;

// How a trigger starts: as it is written, or wrapped at one of its spaces. It is kept small, so
// that all of them stay in the processor's cache.
typedef struct {
    uint64_t bytes; // The first eight, or as many as there are
    uint16_t trigger, next;
    uint8_t unused_bits; // Of `bytes`
    uint8_t settled;     // How many of the trigger's bytes need no more comparing
    bool is_whole;
} TriggerHead;

struct Scanner {
    // The rules for tools and commands have many common words, which files are spared.
    uint8_t file_slots[1 << SIEVE_BITS], all_slots[1 << SIEVE_BITS];
    uint16_t chains[(1 << SIEVE_BITS) / SLOTS_PER_CHAIN]; // Of heads, by the slots of their keys
    VEC(TriggerHead) heads; // The first is no head, and ends each chain
    VEC(Trigger *) triggers;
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

// Whether a text that starts with the head goes on as its trigger does, in any case, perhaps
// wrapped.
bool trigger_goes_on(Str text, const TriggerHead *head, const Trigger *trigger);
