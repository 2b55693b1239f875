// The part of `scan --base` that is about grants.
#pragma once

#include "ops/report.h"

// Replaces the report's findings about approvals with what the change widens. `then` has the
// findings of `before`.
void compare_grants(const Loadout *before, const Report *then, Report *report);
