// Telling credentials from ordinary values, and keeping them out of what is printed or stored.
// A credential gives itself away by its shape (token.h has the table) or by the name that it is
// given under. The functions that detect and those that mask share both tests.
#pragma once

#include "base/buf.h"

#define REDACTED "[redacted]"

// A shorter one is not worth the words that masking it would spoil.
enum { SHORTEST_SECRET = 4 };

// Detecting

// API_KEY, --token, Authorization: the last word is one for a secret.
bool name_is_secret(Str name);
// PUBLIC_KEY, COMMIT_SHA: some word says that the value is public material.
bool name_is_public(Str name);
// Whether `value`, given under `name`, is a credential written out in full.
bool is_credential(Str name, Str value);
// The same, after any "Bearer" or "Basic".
bool header_has_credential(Str name, Str value);
// As a password, or in the path, the query or the fragment.
bool url_has_credential(Str url);
// In JSON, or in a "Name=value;" connection string, that is passed as one string.
bool structure_has_credential(Str text);
// `text` is one argument, perhaps of several words, and `previous` the one before it.
bool argument_has_credential(Str previous, Str text);

// Masking. Each takes linear time, and replaces a credential with REDACTED.

// Any text. Prose, names, references and placeholders stay.
Str mask_secrets(Arena *arena, Str text);
// Text that is known to be a command or code, where even a plain word can be a password.
Str mask_command_line(Arena *arena, Str text);
// One argument of a command, which `previous` may name.
Str mask_argument(Arena *arena, Str previous, Str text);

// Masking known values, in what a server or a model sends back

// Adds every form in which a variable's or a header's value might be repeated: the token without
// its scheme, the password without its connection string, escaped, decoded. A value that is not
// named like a secret may still be one.
void add_secret_forms(Arena *arena, Str name, Str value, Strs *secrets);
void add_argument_secret_forms(Arena *arena, Str previous, Str argument, Strs *secrets);
// Masks these very strings, and tokens. An example such as "user:password@" stays.
Str mask_known_secrets(Arena *arena, Str text, Strs secrets);
