// Finding the credentials in a text that are worth a finding.
#pragma once

#include "base/buf.h"

typedef enum {
    IN_SETTING,  // Whatever stands there is put to use
    IN_DOCUMENT, // It may hold examples, so a value must be longer to count
} CredentialPlace;

typedef struct {
    Str value;
    Str label;   // What a finding calls it
    size_t line; // From 1
    bool is_private_key;
    bool has_known_shape; // A token of the table, or a private key
} FoundCredential;

typedef VEC(FoundCredential) FoundCredentials;

// In linear time. Each is one that mask_secrets() hides.
FoundCredentials find_credentials(Arena *arena, Str text, CredentialPlace place);
