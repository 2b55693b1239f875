#include "cli/terminal.h"

#include "base/process.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { NARROWEST = 40, USUAL_WIDTH = 80, QUIET_MS = 150, REDRAW_MS = 80 };

Look look_of(const Context *context, FILE *stream)
{
    bool terminal = isatty(fileno(stream));
    bool dumb = str_is(context_variable(context, S("TERM")), "dumb");
    long width = strtol(str_c(context->arena, context_variable(context, S("COLUMNS"))), NULL, 10);
    struct winsize size;
    if (width <= 0 && terminal)
        width = ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                             : USUAL_WIDTH;
    return (Look){
        .colour = terminal && !dumb && !context_variable(context, S("NO_COLOR")).len,
        .wraps = terminal,
        .width = width > 0 ? (size_t)MIN(MAX(width, NARROWEST), UINT16_MAX) : 0,
    };
}

bool print(FILE *stream, Str text)
{
    return (!text.len || fwrite(text.ptr, 1, text.len, stream) == text.len) && fflush(stream) == 0;
}

static void show(void *state, const char *stage, size_t done, size_t total)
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
    complain(line->context, text);
}

void complain(const Context *context, Str message)
{
    print(stderr, render_diagnostic(context->arena, message, look_of(context, stderr)));
}

Progress progress_start(const Context *context, ProgressLine *line, bool is_watched)
{
    *line = (ProgressLine){.context = context, .next_ms = clock_ms() + QUIET_MS};
    return (Progress){is_watched ? show : NULL, announce, line};
}

void progress_clear(ProgressLine *line)
{
    if (line->visible)
        print(stderr, S("\r\033[K"));
    line->visible = false;
}
