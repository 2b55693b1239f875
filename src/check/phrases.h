#pragma once

#include "base/str.h"

// The distinct quotations in a description, exactly as written. An apostrophe between two letters
// opens none.
Strs trigger_phrases(Arena *arena, Str description);
// The value of a `router` key: such a skill quotes other skills' phrases by design.
bool means_router(Str value);
