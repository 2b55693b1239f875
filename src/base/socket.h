// TCP sockets that never block and that no child inherits. Each is a number, or -1 for none.
#pragma once

#include "base/buf.h"

// Windows needs this before any other call of its socket library.
void sockets_start(void);
// On 127.0.0.1. With 0 it takes a free port, and sets `*port`. It fails with errno set.
int socket_listen(uint16_t *port, int backlog);
int socket_accept(int listener);
// Appends what has come. False at the end of the connection.
bool socket_read(int socket, Buf *into);
// For a text that fits the socket's buffer.
void socket_write(int socket, Str bytes);
void socket_close(int socket);

typedef struct {
    int socket;
    bool is_ready; // To be read or accepted from
} WatchedSocket;

enum { MOST_WATCHED_SOCKETS = 32 };

void sockets_wait(WatchedSocket *sockets, size_t count, int milliseconds);
