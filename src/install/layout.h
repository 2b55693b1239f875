// Where one skill's bytes go, and what is in their way.
#pragma once

#include "install/plan.h"

// Adds the install's rows, steps and conflicts. `locked` is its earlier entry, or NULL.
bool lay_out(Plan *plan, const Install *install, const LockEntry *locked);
