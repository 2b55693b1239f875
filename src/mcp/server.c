// The server's loop: reads standard input line by line, and writes each reply. A line over the
// limit is dropped as it arrives, so memory stays bounded, and is answered with an error at its
// end.
#include "mcp/server.h"

#include "base/file.h"
#include "format/stream.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { LONGEST_LINE = 8 * MIB, CHUNK = 64 * 1024 };

static bool send_line(Str text)
{
    return fwrite(text.ptr, 1, text.len, stdout) == text.len && putchar('\n') != EOF &&
           fflush(stdout) == 0;
}

// False if the client no longer reads. Each message has an arena of its own.
static bool handle_line(McpServer *server, Str line, bool is_overlong)
{
    Arena arena = {0};
    str_eat_end(&line, "\r");
    Str reply;
    if (is_overlong || line.len > LONGEST_LINE)
        reply = mcp_answer_overlong_line(&arena);
    else
        reply = mcp_answer_line(&arena, server, line);
    bool is_connected = !reply.len || send_line(reply);
    arena_free(&arena);
    return is_connected;
}

static bool read_more(Buf *input)
{
    buf_reserve(input, CHUNK);
    ssize_t got;
    do
        got = read(STDIN_FILENO, input->ptr + input->len, CHUNK);
    while (got < 0 && errno == EINTR);
    if (got <= 0)
        return false;
    input->len += (size_t)got;
    return true;
}

void mcp_serve(McpServer *server)
{
    Arena arena = {0};
    Buf input = buf_new(&arena);
    LineReader reader = {0};
    bool is_overlong = false;
    bool is_connected = true;
    while (is_connected && read_more(&input)) {
        Str line;
        while (is_connected && stream_next_line(&reader, &input, "\n", &line)) {
            is_connected = handle_line(server, line, is_overlong);
            is_overlong = false;
        }
        // One more byte may be the CR of the line's end.
        if (input.len > LONGEST_LINE + 1) {
            is_overlong = true;
            input.len = 0;
            reader = (LineReader){0};
        }
    }
    if (is_connected)
        handle_line(server, buf_str(&input), is_overlong);
    arena_free(&arena);
}
