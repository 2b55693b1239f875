// A set of indexes into RULES.
#pragma once

#include "threat/rule.h"

#include <stdint.h>

enum { RULE_SET_WORDS = MAX_RULES / 64 };

typedef struct {
    uint64_t words[RULE_SET_WORDS];
} RuleSet;

static inline void rules_add(RuleSet *set, size_t rule)
{
    set->words[rule / 64] |= UINT64_C(1) << rule % 64;
}

static inline bool rules_any(RuleSet set)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < RULE_SET_WORDS; i++)
        bits |= set.words[i];
    return bits != 0;
}

static inline RuleSet rules_in_both(RuleSet a, RuleSet b)
{
    for (size_t i = 0; i < RULE_SET_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

static inline RuleSet rules_in_either(RuleSet a, RuleSet b)
{
    for (size_t i = 0; i < RULE_SET_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

// Takes the first rule out of the set. Returns false if there is none.
static inline bool rules_take(RuleSet *set, size_t *rule)
{
    for (size_t i = 0; i < RULE_SET_WORDS; i++) {
        if (!set->words[i])
            continue;
        *rule = 64 * i + (size_t)__builtin_ctzll(set->words[i]);
        set->words[i] &= set->words[i] - 1;
        return true;
    }
    return false;
}
