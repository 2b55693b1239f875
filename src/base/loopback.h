// Waits for a browser to come back to a port of 127.0.0.1, or for the user to paste a line instead.
#pragma once

#include "base/error.h"

typedef struct Loopback Loopback;

// With 0 it takes a free port, and sets `*port`. NULL on an error.
Loopback *loopback_open(Arena *arena, uint16_t *port, Error *error);
void loopback_close(Loopback *loopback);

typedef struct {
    Str text;       // The head of an HTTP request, or a line of the standard input
    bool is_pasted; // It is the second
} Arrival;

// False at the deadline. The text lasts until the next call.
bool loopback_wait(Loopback *loopback, int64_t deadline, Arrival *arrival);
// Sends a short reply to the request that came last, and closes its connection.
void loopback_reply(Loopback *loopback, Str bytes);
