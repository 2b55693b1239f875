// Base64 (RFC 4648).
#pragma once

#include "base/str.h"

// In the standard alphabet, with padding.
Str to_base64(Arena *arena, Str bytes);
// In the alphabet for URLs, without padding.
Str to_base64url(Arena *arena, Str bytes);
// Takes the digits of either alphabet, and passes over all else.
Str from_base64(Arena *arena, Str text);
