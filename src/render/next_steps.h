// The one or two commands that a report ends with.
#pragma once

#include "ops/report.h"
#include "render/findings.h"

// `cut_short` is the first entry that had no room for its evidence, if any.
void write_next_steps(Page *page, const Report *report, Entries entries, Findings cut_short);
