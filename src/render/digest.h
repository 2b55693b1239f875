// The findings of a report in the room of about one screen.
#pragma once

#include "ops/report.h"
#include "render/findings.h"

// The start of `report->active`. The rest are notes, which a report only counts.
Findings listed_findings(const Report *report);
// Findings of one kind together, and those that matter most first.
Entries digest_entries(Arena *arena, Findings findings);
// Every entry gets a line at least. Beyond that, they take no more than `rows`.
// Returns the first that had to be shortened, if any; the page then wraps from there on, even in a
// pipe.
Findings write_digest(FindingWriter *w, Entries entries, size_t rows);
