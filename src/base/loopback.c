// Watches the listening socket, its connections and the standard input together. Browsers open
// spare connections and say nothing on them, so no one source is ever waited for.
#include "base/loopback.h"

#include "base/console.h"
#include "base/file.h"
#include "base/socket.h"
#include "base/system.h"

enum { LISTENER, INPUT, FIRST_CONNECTION, CONNECTIONS = 16 };
enum { SOURCES = FIRST_CONNECTION + CONNECTIONS, LONGEST_TEXT = 64 * 1024 };
// Windows cannot wait for a socket and the input at once, so they take turns.
enum { TURN_MS = 20 };

struct Loopback {
    WatchedSocket sources[SOURCES]; // The input has no socket
    Buf texts[SOURCES];
    bool has_input_ended;
    size_t accepted;
    size_t latest;        // The source of the last arrival
    size_t latest_length; // How much of its text that took
};

static void drop_source(Loopback *l, size_t index)
{
    socket_close(l->sources[index].socket);
    l->sources[index] = (WatchedSocket){.socket = -1};
    l->texts[index].len = 0;
}

void loopback_close(Loopback *loopback)
{
    for (size_t i = 0; i < SOURCES; i++)
        drop_source(loopback, i);
}

Loopback *loopback_open(Arena *arena, uint16_t *port, Error *error)
{
    Loopback *l = NEW(arena, Loopback);
    for (size_t i = 0; i < SOURCES; i++) {
        l->sources[i].socket = -1;
        l->texts[i] = buf_new(arena);
    }
    l->sources[LISTENER].socket = socket_listen(port, CONNECTIONS);
    if (l->sources[LISTENER].socket >= 0)
        return l;
    *error = system_error(arena);
    return NULL;
}

// When every place is taken, the oldest connection gives way.
static void accept_connection(Loopback *l)
{
    int socket = socket_accept(l->sources[LISTENER].socket);
    if (socket < 0)
        return;
    size_t index = FIRST_CONNECTION + l->accepted++ % CONNECTIONS;
    drop_source(l, index);
    l->sources[index].socket = socket;
}

static void read_connection(Loopback *l, size_t index)
{
    Buf *text = &l->texts[index];
    if (text->len >= LONGEST_TEXT || !socket_read(l->sources[index].socket, text))
        drop_source(l, index);
}

static void read_input(Loopback *l)
{
    Buf *text = &l->texts[INPUT];
    if (text->len >= LONGEST_TEXT) {
        l->has_input_ended = true;
    } else if (!input_read(text)) {
        buf_char(text, '\n'); // The last line may lack one.
        l->has_input_ended = true;
    }
}

static bool take_arrival(Loopback *l, Arrival *arrival)
{
    // From the end, so that a flood of input cannot keep the browser waiting.
    for (size_t i = SOURCES - 1; i >= INPUT; i--) {
        Str end = i == INPUT ? S("\n") : S("\r\n\r\n");
        size_t length = str_find(buf_str(&l->texts[i]), end);
        if (length == NOT_FOUND)
            continue;
        *arrival = (Arrival){.text = {l->texts[i].ptr, length}, .is_pasted = i == INPUT};
        l->latest = i;
        l->latest_length = length + end.len;
        return true;
    }
    return false;
}

bool loopback_wait(Loopback *loopback, int64_t deadline, Arrival *arrival)
{
    if (loopback->latest == INPUT)
        buf_drop(&loopback->texts[INPUT], loopback->latest_length);
    else if (loopback->latest >= FIRST_CONNECTION)
        drop_source(loopback, loopback->latest);
    loopback->latest = LISTENER;
    for (int64_t left; (left = deadline - clock_ms()) > 0;) {
        if (take_arrival(loopback, arrival))
            return true;
        sockets_wait(loopback->sources, SOURCES, (int)MIN(left, TURN_MS));
        if (!loopback->has_input_ended && input_wait(0))
            read_input(loopback);
        for (size_t i = FIRST_CONNECTION; i < SOURCES; i++)
            if (loopback->sources[i].is_ready)
                read_connection(loopback, i);
        if (loopback->sources[LISTENER].is_ready)
            accept_connection(loopback);
    }
    return false;
}

void loopback_reply(Loopback *loopback, Str bytes)
{
    if (loopback->latest < FIRST_CONNECTION)
        return;
    // A browser that has left loses only a courtesy.
    socket_write(loopback->sources[loopback->latest].socket, bytes);
    drop_source(loopback, loopback->latest);
}
