// The folder hash that the `skills` installer writes to skills-lock.json.
#pragma once

#include "model/loadout.h"

// Whether the skill's folder hashes to `expected`, as it is or with its line ends switched.
bool install_hash_matches(const Overlay *overlay, const Asset *skill, Str folder, Str expected);
