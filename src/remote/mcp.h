// An MCP client that only lists: it never calls a tool, and reads no resource or prompt.
#pragma once

#include "base/http.h"
#include "resolve/endpoint.h"

#include <stdatomic.h>

// The HTTP 401 or 403 with which a server turned a session away.
typedef struct {
    long status;
    Str challenge; // Its WWW-Authenticate headers
    Str peer;      // The IP address that sent it
    bool is_from_other_origin;
} Denial;

typedef struct {
    Values tools;
    Str instructions;
    Error error;
    Denial denial;
    bool timed_out;
    int64_t slowest_ms; // Of the opening and the list
    Str stderr_tail;    // The end of its stderr, on an error
} Listing;

// "timed out after 30s"
Str timeout_text(Arena *arena, int64_t ms);
// Keeps to the endpoint's time limit, and takes a moment to clean up. `curl` is needed for a URL.
Listing mcp_list_tools(Arena *arena, const Endpoint *endpoint, const Curl *curl,
                       const atomic_bool *cancelled);
