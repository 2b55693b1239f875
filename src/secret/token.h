// The table of tokens that their shape gives away. The scanner reports them and the masker masks
// them, so a new vendor is one row of token.c.
#pragma once

#include "base/str.h"

typedef struct {
    const char *prefix;     // Three bytes or more, of which the first is a letter
    const char *label;      // What a finding calls it, since its text is never shown
    size_t shortest;        // After the prefix
    const char *characters; // After the prefix
    bool has_fixed_length;
    const char *infix; // Text that it must hold too
} TokenKind;

// Ends with a zeroed row.
extern const TokenKind TOKEN_KINDS[];

typedef struct {
    const TokenKind *kind; // NULL if there is no token
    Str text;
    bool is_live; // It is whole, and no placeholder or published sample
} Token;

// The token that `text` starts with.
Token token_at(Str text);
// The first row whose prefix `text` starts with, or NULL.
const TokenKind *token_kind_at(Str text);
// A live token, or a known prefix and then a long random run, as in a token that was cut short.
// "sk-learn-pipelines" is neither.
bool resembles_token(Str word);
// Whether the random part of a token or a key was made up for an example.
bool is_sample_secret(Str text);

// The tests of randomness that the folder shares.

bool has_letter_and_digit(Str text);
// Whether it has a run of letters and digits, with both, that is at least this long.
bool has_mixed_run(Str text, size_t shortest);
// "transformers2training": few digits, capitals only where a word starts, and it can be spoken.
bool reads_as_words(Str text);
// Long, in mixed case and random: not a digest, which has one case, and not a name.
bool looks_generated(Str word);
