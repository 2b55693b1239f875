// What depends on whether a person is watching: colour, width and the progress line.
#pragma once

#include "base/console.h"
#include "render/render.h"

// Whether a question can be asked.
bool person_is_present(const Context *context);
Look terminal_look(const Context *context, FILE *stream);
// A line on stderr.
void print_diagnostic(const Context *context, Str message);

typedef struct {
    const Context *context;
    int64_t next_ms; // A quick run never shows it
    bool visible;
} ProgressLine;

// The line is shown only on a terminal, and only before a report in text.
Progress progress_start(const Context *context, ProgressLine *line, bool is_text_report);
void progress_clear(ProgressLine *line);
