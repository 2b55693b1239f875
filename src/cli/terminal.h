// What depends on whether a person is watching: colour, width and the progress line.
#pragma once

#include "render/render.h"

#include <stdio.h>

Look look_of(const Context *context, FILE *stream);
// False if the text could not be written.
bool print(FILE *stream, Str text);
// A line on stderr.
void complain(const Context *context, Str message);

typedef struct {
    const Context *context;
    int64_t next_ms; // A quick run never shows it
    bool visible;
} ProgressLine;

Progress progress_start(const Context *context, ProgressLine *line, bool is_watched);
void progress_clear(ProgressLine *line);
