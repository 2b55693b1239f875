// Sockets as file descriptors.
#include "base/socket.h"

#include "base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

enum { READ_SIZE = 4096 };

void sockets_start(void)
{
}

static int prepared(int fd)
{
    if (fd >= 0 && fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 && fcntl(fd, F_SETFL, O_NONBLOCK) == 0)
        return fd;
    handle_close(fd);
    return -1;
}

int socket_listen(uint16_t *port, int backlog)
{
    int fd = prepared(socket(AF_INET, SOCK_STREAM, 0));
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    // A fixed port would otherwise be taken for a minute after each use.
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(fd, (struct sockaddr *)&address, size) != 0 || listen(fd, backlog) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        handle_close(fd);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return fd;
}

int socket_accept(int listener)
{
    return prepared(accept(listener, NULL, NULL));
}

bool socket_read(int socket, Buf *into)
{
    buf_reserve(into, READ_SIZE);
    ptrdiff_t got = handle_read(socket, into->ptr + into->len, READ_SIZE);
    into->len += (size_t)MAX(got, 0);
    return got > 0 || (got < 0 && errno == EAGAIN);
}

void socket_write(int socket, Str bytes)
{
    (void)send(socket, bytes.ptr, bytes.len, 0);
}

void socket_close(int socket)
{
    handle_close(socket);
}

void sockets_wait(WatchedSocket *sockets, size_t count, int milliseconds)
{
    struct pollfd polled[MOST_WATCHED_SOCKETS] = {0};
    for (size_t i = 0; i < count; i++)
        polled[i] = (struct pollfd){.fd = sockets[i].socket, .events = POLLIN};
    poll(polled, (nfds_t)count, milliseconds);
    for (size_t i = 0; i < count; i++)
        sockets[i].is_ready = polled[i].revents;
}
