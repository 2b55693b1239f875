// Printing. Colour, wrapping and the progress line are for a terminal only, and follow TERM,
// NO_COLOR and COLUMNS.
#include "cli/terminal.h"

#include "base/system.h"

#include <stdlib.h>

enum { NARROWEST = 40, USUAL_WIDTH = 80, QUIET_MS = 150, REDRAW_MS = 80 };

// 0 if lines have no limit.
static size_t width_of(const Context *context, FILE *stream)
{
    long columns = strtol(str_c(context->arena, context_variable(context, S("COLUMNS"))), NULL, 10);
    if (columns > 0)
        return (size_t)MIN(MAX(columns, NARROWEST), UINT16_MAX);
    if (!stream_is_terminal(stream))
        return 0;
    size_t width = stream_columns(stream);
    return width ? MAX(width, (size_t)NARROWEST) : USUAL_WIDTH;
}

static bool takes_escapes(const Context *context, FILE *stream)
{
    return stream_takes_escapes(stream) && !str_is(context_variable(context, S("TERM")), "dumb");
}

bool person_is_present(const Context *context)
{
    return stream_is_terminal(stdin) && stream_is_terminal(stdout) &&
           !context_variable(context, S("CI")).len &&
           !context_setting(context, "NO_INTERACTIVE").len;
}

Look terminal_look(const Context *context, FILE *stream)
{
    return (Look){
        .colour = takes_escapes(context, stream) && !context_variable(context, S("NO_COLOR")).len,
        .wraps = stream_is_terminal(stream),
        .width = width_of(context, stream),
    };
}

static void show_progress(void *state, const char *stage, size_t done, size_t total)
{
    ProgressLine *line = state;
    if (clock_ms() < line->next_ms)
        return;
    line->next_ms = clock_ms() + REDRAW_MS;
    line->visible = fprintf(stderr, "\r%s: %zu of %zu\033[K", stage, done, total) > 0;
}

static void announce(void *state, Str text)
{
    ProgressLine *line = state;
    progress_clear(line);
    print_diagnostic(line->context, text);
}

static void quote(void *state, Str text)
{
    ProgressLine *line = state;
    progress_clear(line);
    print_text(stderr, fmt(line->context->arena, "\n{}\n\n", text));
}

void print_diagnostic(const Context *context, Str message)
{
    print_text(stderr, render_diagnostic(context->arena, message, terminal_look(context, stderr)));
}

Progress progress_start(const Context *context, ProgressLine *line, bool is_text_report)
{
    *line = (ProgressLine){.context = context, .next_ms = clock_ms() + QUIET_MS};
    Progress progress = {.announce = announce, .quote = quote, .state = line};
    if (is_text_report && stream_is_terminal(stdout) && takes_escapes(context, stderr))
        progress.show = show_progress;
    return progress;
}

void progress_clear(ProgressLine *line)
{
    if (line->visible)
        print_text(stderr, S("\r\033[K"));
    line->visible = false;
}
