// A server that is a child process, with one message a line.
#include "base/utf8.h"
#include "base/write.h"
#include "format/limits.h"
#include "format/stream.h"
#include "remote/mcp_session.h"

enum { EXIT_GRACE_MS = 1000, STDERR_TAIL_BYTES = 12000 };

typedef struct {
    Process process;
    LineReader lines;
    Buf line; // The one being sent
} StdioLink;

static bool open_link(Session *s)
{
    StdioLink *link = NEW(s->arena, StdioLink);
    s->link = link;
    link->line = buf_new(s->arena);
    make_folders(s->arena, ON_DISK, s->endpoint->data_folder);
    link->process = process_start(s->arena, s->endpoint->launch);
    link->process.stdout_limit = MAX_CONFIG_BYTES;
    if (failed(link->process.error))
        return session_fail(s, "it could not be started: {}", link->process.error.cause);
    return true;
}

static bool report_exit(Session *s, StdioLink *link)
{
    int code = process_end(&link->process, clock_ms() + EXIT_GRACE_MS);
    if (code < 0)
        return session_fail(s, "it stopped before it had listed its tools");
    return session_fail(s, "it exited with the code {} before it had listed its tools",
                        (size_t)code);
}

// If it no longer reads, what it has already said may still hold the answer.
static bool send_line(Session *s, Str message, const char *method)
{
    (void)method;
    StdioLink *link = s->link;
    link->line.len = 0;
    PUT(&link->line, "{}\n", message);
    Str rest = buf_str(&link->line);
    while (!process_send(&link->process, &rest, session_poll_deadline(s)) &&
           link->process.input >= 0)
        if (!session_has_time(s))
            return false;
    return true;
}

static bool receive_line(Session *s, Str *message)
{
    StdioLink *link = s->link;
    while (!stream_next_line(&link->lines, &link->process.stdout_text, "\n", message)) {
        if (link->process.stdout_text.len > MAX_CONFIG_BYTES)
            return session_fail(s, "it sent a line over the limit of 64 MiB");
        if (link->process.output < 0)
            return report_exit(s, link);
        if (!session_has_time(s))
            return false;
        process_listen(&link->process, session_poll_deadline(s));
    }
    return true;
}

static void close_link(Session *s)
{
    StdioLink *link = s->link;
    process_end(&link->process, failed(s->error) ? 0 : clock_ms() + EXIT_GRACE_MS);
    // Whole lines, or at least whole words, so that no secret is cut into a piece that cannot be
    // recognised.
    Str text = buf_str(&link->process.stderr_text);
    if (text.len > STDERR_TAIL_BYTES) {
        text = str_skip(text, text.len - STDERR_TAIL_BYTES);
        str_cut(&text, str_has(utf8_trim(text), "\n") ? '\n' : ' ');
    }
    s->stderr_tail = utf8_trim(text);
}

const Transport STDIO_TRANSPORT = {
    .open = open_link,
    .send = send_line,
    .receive = receive_line,
    .close = close_link,
};
