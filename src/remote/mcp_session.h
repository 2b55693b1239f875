// What the protocol, in mcp.c, shares with its transports.
#pragma once

#include "remote/mcp.h"

typedef struct Session Session;

// Each function returns false on a failure, which it has put in the session.
typedef struct {
    bool (*open)(Session *s);
    // `method` is set for a request, whose answer receive() will be asked for.
    bool (*send)(Session *s, Str message, const char *method);
    bool (*receive)(Session *s, Str *message);
    void (*close)(Session *s);
} Transport;

extern const Transport STDIO_TRANSPORT, STREAMABLE_TRANSPORT, SSE_TRANSPORT;

struct Session {
    Arena *arena;
    const Endpoint *endpoint;
    const Curl *curl;
    const atomic_bool *cancelled;
    int64_t deadline;
    const Transport *transport;
    void *link; // The transport's own

    Str version; // Once it is agreed
    bool is_modern;
    size_t last_id;
    size_t received; // Bytes of answers
    bool list_changed;

    Error error;
    Denial denial;
    bool timed_out;
    long refusal;     // The HTTP status with which the latest request was refused
    bool may_retry;   // The failure is one that starting again may mend
    Str parse_remark; // A remark on a message that could not be read
    Str stderr_tail;
};

// Keeps the first failure. Returns false, for the caller to return.
bool session_stop(Session *s, Str cause);
#define session_fail(s, ...) session_stop(s, fmt((s)->arena, __VA_ARGS__))
// False, with the failure set, once time is up or the run is cancelled.
bool session_has_time(Session *s);
// The deadline for one wait, which is short so that a cancellation is noticed.
int64_t session_poll_deadline(const Session *s);
