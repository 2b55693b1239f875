// The WWW-Authenticate header, with which a server says how to authorize.
#pragma once

#include "base/buf.h"

// The parameters of a Bearer challenge (RFC 6750 and RFC 9728). Any may be empty.
typedef struct {
    Str resource_metadata, scope, error;
} Challenge;

// The header may hold several challenges. Those of other schemes are passed over.
Challenge challenge_parse(Arena *arena, Str header);
