// Sockets through Winsock.
#include "base/socket.h"

#include "base/windows/win32.h"

#include <winsock2.h>

enum { READ_SIZE = 4096 };

void sockets_start(void)
{
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
}

static SOCKET socket_of(int number)
{
    return (SOCKET)(intptr_t)number;
}

// No child inherits it, since each is given a list of its handles.
static int prepared(SOCKET socket)
{
    if (succeeded(socket != INVALID_SOCKET &&
                  ioctlsocket(socket, (long)FIONBIO, &(u_long){1}) == 0))
        return (int)socket;
    socket_close((int)socket);
    return -1;
}

int socket_listen(uint16_t *port, int backlog)
{
    sockets_start();
    int number = prepared(socket(AF_INET, SOCK_STREAM, 0));
    SOCKET listener = socket_of(number);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int size = sizeof address;
    // Another program could otherwise take over the port, and get what is sent to it.
    if (number < 0 || !succeeded(setsockopt(listener, SOL_SOCKET, SO_EXCLUSIVEADDRUSE,
                                            (const char *)&(int){1}, sizeof(int)) == 0 &&
                                 bind(listener, (struct sockaddr *)&address, size) == 0 &&
                                 listen(listener, backlog) == 0 &&
                                 getsockname(listener, (struct sockaddr *)&address, &size) == 0)) {
        socket_close(number);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return number;
}

int socket_accept(int listener)
{
    return prepared(accept(socket_of(listener), NULL, NULL));
}

bool socket_read(int socket, Buf *into)
{
    buf_reserve(into, READ_SIZE);
    int got = recv(socket_of(socket), into->ptr + into->len, READ_SIZE, 0);
    into->len += (size_t)MAX(got, 0);
    return got > 0 || (got < 0 && WSAGetLastError() == WSAEWOULDBLOCK);
}

void socket_write(int socket, Str bytes)
{
    send(socket_of(socket), bytes.ptr, (int)bytes.len, 0);
}

void socket_close(int socket)
{
    if (socket >= 0)
        closesocket(socket_of(socket));
}

void sockets_wait(WatchedSocket *sockets, size_t count, int milliseconds)
{
    fd_set ready = {0};
    for (size_t i = 0; i < count; i++)
        if (sockets[i].socket >= 0)
            ready.fd_array[ready.fd_count++] = socket_of(sockets[i].socket);
    struct timeval limit = {.tv_sec = milliseconds / 1000, .tv_usec = milliseconds % 1000 * 1000L};
    bool is_any_ready = select(0, &ready, NULL, NULL, &limit) > 0;
    for (size_t i = 0; i < count; i++)
        sockets[i].is_ready = is_any_ready && FD_ISSET(socket_of(sockets[i].socket), &ready);
}
