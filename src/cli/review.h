// `loadout review` at a terminal.
#pragma once

#include "ops/result.h"

// Whether a person is there to press keys.
