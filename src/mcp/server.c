#include "mcp/server.h"

#include "base/file.h"
#include "format/stream.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { LONGEST_LINE = 8 * MIB, CHUNK = 64 * 1024 };

static bool send_line(Str text)
{
    return !text.len || (fwrite(text.ptr, 1, text.len, stdout) == text.len &&
                         putchar('\n') != EOF && fflush(stdout) == 0);
}

// Each message has an arena of its own, which is the server's whole policy on memory.
static bool handle(McpServer *server, Str line, bool is_overlong)
{
    Arena arena = {0};
    str_eat_end(&line, "\r");
    bool is_heard =
        send_line(is_overlong || line.len > LONGEST_LINE ? answer_overlong_line(&arena)
                                                         : answer_line(&arena, server, line));
    arena_free(&arena);
    return is_heard;
}

static bool read_more(Buf *input)
{
    buf_reserve(input, CHUNK);
    ssize_t got;
    do
        got = read(STDIN_FILENO, input->ptr + input->len, CHUNK);
    while (got < 0 && errno == EINTR);
    input->len += got > 0 ? (size_t)got : 0;
    return got > 0;
}

void serve_mcp(McpServer *server)
{
    Arena arena = {0};
    Buf input = buf_new(&arena);
    LineReader reader = {0};
    bool is_overlong = false;
    bool is_heard = true;
    while (is_heard && read_more(&input)) {
        for (Str line; is_heard && next_line(&reader, &input, "\n", &line); is_overlong = false)
            is_heard = handle(server, line, is_overlong);
        // One more byte may be the CR of the line's end.
        if (input.len > LONGEST_LINE + 1) {
            is_overlong = true;
            input.len = 0;
            reader = (LineReader){0};
        }
    }
    if (is_heard)
        handle(server, buf_str(&input), is_overlong);
    arena_free(&arena);
}
