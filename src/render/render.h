// Results to text or JSON. All escaping of scanned text happens in this folder.
#pragma once

#include "ops/record.h"

typedef struct {
    bool colour;
    bool wraps;   // Prose is wrapped for a terminal, and left in whole lines for a pipe
    size_t width; // 0 for unlimited
} Look;

// `format` is one that --format takes. `look` matters only for text.
Str render(Arena *arena, const Result *result, Str format, Look look);
// For the MCP server, which fits it to a model first.
const Value *result_json(Arena *arena, const Result *result);
// Ends a copy of that document with why it may be incomplete, if it may.
void note_degradation(Arena *arena, const Result *result, Value *document);
// The findings behind a result; NULL if it has none.
const Report *result_report(const Result *result);

// What a scan or a lint did not read or could not judge. Most formats say so themselves.
Strs render_caveats(Arena *arena, const Report *report);
// "2 errors, 1 warning"
Str render_tally(Arena *arena, const Report *report);
// Escaped, with a line feed.
Str render_line(Arena *arena, Str text);
// "loadout: <message>", for stderr.
Str render_diagnostic(Arena *arena, Str message, Look look);
// For one operation, or with NULL for the program: its common commands, or all.
Str render_help(Arena *arena, const Operation *operation, bool all, Look look);

// The steps, the diff and the effects of a RESULT_CHANGE, to show before asking.
Str render_proposal(Arena *arena, const Result *result, Look look);

typedef struct {
    Str script;
    bool copied;
    size_t fixed, queued, undecided;
} ReviewOutcome;

Str render_review_step(Arena *arena, const Report *report, size_t index, size_t count, Look look);
// The findings' fixes as lines for a shell, with prose as comments.
Str render_fix_script(Arena *arena, Findings findings);
Str render_review_summary(Arena *arena, const AckResult *acks, ReviewOutcome outcome, Look look);
