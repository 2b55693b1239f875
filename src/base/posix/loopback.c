// Polls the listening socket, its connections and the standard input together. Browsers open spare
// connections and say nothing on them, so no one source is ever waited for.
#include "base/loopback.h"

#include "base/file.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    LISTENER,
    INPUT,
    FIRST_CONNECTION,
    CONNECTIONS = 16,
    SOURCES = FIRST_CONNECTION + CONNECTIONS
};
enum { READ_SIZE = 4096, LONGEST_TEXT = 64 * 1024 };

struct Loopback {
    struct pollfd sources[SOURCES]; // One that is closed has the descriptor -1
    Buf texts[SOURCES];
    size_t accepted;
    size_t latest,
        latest_length; // The source of the last arrival, and how much of its text it took
};

static void drop_source(Loopback *l, size_t index)
{
    if (index != INPUT && l->sources[index].fd >= 0)
        close(l->sources[index].fd);
    l->sources[index].fd = -1;
    l->sources[index].revents = 0;
    l->texts[index].len = 0;
}

void loopback_close(Loopback *loopback)
{
    for (size_t i = 0; i < SOURCES; i++)
        drop_source(loopback, i);
}

static bool set_flags(int fd)
{
    return fd >= 0 && fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 && fcntl(fd, F_SETFL, O_NONBLOCK) == 0;
}

Loopback *loopback_open(Arena *arena, uint16_t *port, Error *error)
{
    Loopback *l = NEW(arena, Loopback);
    for (size_t i = 0; i < SOURCES; i++) {
        l->sources[i] = (struct pollfd){.fd = -1, .events = POLLIN};
        l->texts[i] = buf_new(arena);
    }
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    l->sources[LISTENER].fd = fd;
    l->sources[INPUT].fd = STDIN_FILENO;
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    // A fixed port would otherwise be taken for a minute after each login.
    if (!set_flags(fd) || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(fd, (struct sockaddr *)&address, size) != 0 || listen(fd, CONNECTIONS) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        *error = system_error(arena);
        loopback_close(l);
        return NULL;
    }
    *port = ntohs(address.sin_port);
    return l;
}

// When every place is taken, the oldest connection gives way.
static void accept_connection(Loopback *l)
{
    int fd = accept(l->sources[LISTENER].fd, NULL, NULL);
    if (fd < 0)
        return;
    size_t index = FIRST_CONNECTION + l->accepted++ % CONNECTIONS;
    drop_source(l, index);
    l->sources[index].fd = fd;
    if (!set_flags(fd))
        drop_source(l, index);
}

static void read_source(Loopback *l, size_t index)
{
    Buf *text = &l->texts[index];
    buf_reserve(text, READ_SIZE);
    ssize_t got = read(l->sources[index].fd, text->ptr + text->len, READ_SIZE);
    if (got > 0 && text->len < LONGEST_TEXT) {
        text->len += (size_t)got;
    } else if (got == 0 && index == INPUT) {
        buf_char(text, '\n'); // The last line may lack one.
        l->sources[INPUT].fd = -1;
    } else if (got >= 0 || (errno != EINTR && errno != EAGAIN)) {
        drop_source(l, index);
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
        if (poll(loopback->sources, SOURCES, (int)MIN(left, INT32_MAX)) <= 0)
            continue;
        for (size_t i = INPUT; i < SOURCES; i++)
            if (loopback->sources[i].revents)
                read_source(loopback, i);
        if (loopback->sources[LISTENER].revents)
            accept_connection(loopback);
    }
    return false;
}

void loopback_reply(Loopback *loopback, Str bytes)
{
    if (loopback->latest < FIRST_CONNECTION)
        return;
    // It fits the socket's buffer, and a browser that has left loses only a courtesy.
    (void)send(loopback->sources[loopback->latest].fd, bytes.ptr, bytes.len, 0);
    drop_source(loopback, loopback->latest);
}
