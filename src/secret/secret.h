// Telling credentials from ordinary values, and keeping them out of what is printed.
#pragma once

#include "base/buf.h"

// API_KEY, --token, Authorization: the last word is one for a secret.
bool name_is_secret(Str name);
// PUBLIC_KEY, COMMIT_SHA: some word says that the value is public material.
bool name_is_public(Str name);
// A well-known prefix and then a long random run: "sk-learn-pipelines" is no token.
bool is_vendor_token(Str word);
// Long, in mixed case and random: not a digest, which has one case, and not a name.
bool looks_generated(Str word);

// Whether `value`, given under `name`, is a credential written out in full.
bool is_credential(Str name, Str value);
// Whether a URL carries one, as a password, in its path or in its query.
bool url_has_credential(Str url);

// `text` with every token of a well-known shape, password in a URL and value under a secret's name
// replaced. Prose, references and placeholders stay.
Str mask_secrets(Arena *arena, Str text);
// A shorter one is not worth the words that masking it would spoil.
enum { SHORTEST_SECRET = 4 };
// The same for tokens and for these very strings. An example such as "user:password@" stays.
Str mask_known_secrets(Arena *arena, Str text, Strs secrets);
