// An agent's settings files, as items.
#pragma once

#include "resolve/faults.h"

// The item of one of this agent's settings files, or NULL. It is STATE_REJECTED if the file is void
// or keeps the agent from starting.
const Item *settings_item(const Resolver *r, Str path);
// Whether a fault already says that this settings or state file does not parse.
bool syntax_is_reported(const Resolver *r, Str path);
