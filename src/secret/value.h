// Tests of values that detecting and masking share. For this folder alone.
#pragma once

#include "base/str.h"

// ${VAR}, {env:VAR} or <your key>: the value is supplied elsewhere.
bool value_is_reference(Str value);
// A URL or a path.
bool value_is_location(Str value);
// What follows "Bearer", "Basic" or "Token" in a header's value, or else all of it.
Str value_without_scheme(Str value);
// The "user:password" before the host in what follows "://". The password may hold an "@", or even
// a "/" that should have been encoded.
Str url_login(Str rest);
// The `sig` of a signed address.
bool is_signature(Str name, Str value);

// What mask_secrets() hides, and the word that it starts in or that gives it away.
typedef struct {
    Str word, secret;
} Masked;

// The next one whose word starts between `*at` and `end`; empty if there is none. Moves past it.
Masked next_masked(Str text, size_t *at, size_t end);
