// A quick test of whether a text has the letters that a pattern spells out. It costs far less than
// compiling the pattern, and never turns away a text that the pattern would match.
#pragma once

#include "base/str.h"

#include <stdint.h>

enum { TRIGRAM_BITS = 12 };

// Each byte of one text, and each three in a row in any case. It may seem to hold a few more. A
// zeroed one is ready for use.
typedef struct {
    uint8_t slots[UINT8_MAX + 1 + (1 << TRIGRAM_BITS)];
    uint8_t mark; // What is in the slots of the latest text, so that they need no clearing
} Trigrams;

void trigrams_read(Trigrams *trigrams, Str text);

typedef struct Needs Needs;

// `pattern` is one of PCRE2's, on bytes. If it has syntax that is not known here, it needs nothing.
// The result is for free().
Needs *needs_of(const char *pattern);
bool needs_are_met(const Needs *needs, const Trigrams *text);
