// Printing. Colour, wrapping and the progress line are for a terminal only, and follow TERM,
// NO_COLOR and COLUMNS.
#include "cli/terminal.h"

#include "base/process.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { NARROWEST = 40, USUAL_WIDTH = 80, QUIET_MS = 150, REDRAW_MS = 80 };

// 0 if lines have no limit.
static size_t width_of(const Context *context, FILE *stream)
{
    long columns = strtol(str_c(context->arena, context_variable(context, S("COLUMNS"))), NULL, 10);
    if (columns > 0)
        return (size_t)MIN(MAX(columns, NARROWEST), UINT16_MAX);
    if (!isatty(fileno(stream)))
        return 0;
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || !size.ws_col)
        return USUAL_WIDTH;
    return MAX((size_t)size.ws_col, (size_t)NARROWEST);
}

static bool takes_escapes(const Context *context, FILE *stream)
{
    return isatty(fileno(stream)) && !str_is(context_variable(context, S("TERM")), "dumb");
}

bool person_is_present(const Context *context)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) &&
           !context_variable(context, S("CI")).len &&
           !context_setting(context, "NO_INTERACTIVE").len;
}

Look terminal_look(const Context *context, FILE *stream)
{
    return (Look){
        .colour = takes_escapes(context, stream) && !context_variable(context, S("NO_COLOR")).len,
        .wraps = isatty(fileno(stream)),
        .width = width_of(context, stream),
    };
}

bool print_text(FILE *stream, Str text)
{
    if (text.len && fwrite(text.ptr, 1, text.len, stream) != text.len)
        return false;
    return fflush(stream) == 0;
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

void print_diagnostic(const Context *context, Str message)
{
    print_text(stderr, render_diagnostic(context->arena, message, terminal_look(context, stderr)));
}

Progress progress_start(const Context *context, ProgressLine *line, bool is_text_report)
{
    *line = (ProgressLine){.context = context, .next_ms = clock_ms() + QUIET_MS};
    Progress progress = {.announce = announce, .state = line};
    if (is_text_report && isatty(STDOUT_FILENO) && takes_escapes(context, stderr))
        progress.show = show_progress;
    return progress;
}

void progress_clear(ProgressLine *line)
{
    if (line->visible)
        print_text(stderr, S("\r\033[K"));
    line->visible = false;
}
