// For logs and error messages, where masking too much does no harm.
#pragma once

#include "base/str.h"

// `text` with URL userinfo, tokens and private keys replaced by [REDACTED].
Str scrub(Arena *arena, Str text);
