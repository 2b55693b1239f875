// The server's loop: reads standard input line by line, and writes each reply. A line over the
// limit is dropped as it arrives, so memory stays bounded, and is answered with an error at its
// end.
#include "mcp/server.h"

#include "base/console.h"
#include "base/file.h"
#include "format/stream.h"

enum { LONGEST_LINE = 8 * MIB };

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
    bool is_connected = !reply.len || print_text(stdout, fmt(&arena, "{}\n", reply));
    arena_free(&arena);
    return is_connected;
}

void mcp_serve(McpServer *server)
{
    Arena arena = {0};
    Buf input = buf_new(&arena);
    LineReader reader = {0};
    bool is_overlong = false;
    bool is_connected = true;
    while (is_connected && input_read(&input)) {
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
