// An MCP client that only lists: it never calls a tool, and reads no resource or prompt.
#pragma once

#include "base/http.h"
#include "resolve/endpoint.h"

#include <stdatomic.h>

typedef struct {
    Values tools;
    Str instructions;
    Error error;
    bool needs_sign_in;
    Str stderr_tail; // The end of its stderr, on an error
} Listing;

// Takes at most 15 seconds and a moment to clean up. `curl` is needed for a URL.
Listing mcp_list_tools(Arena *arena, const Endpoint *endpoint, const Curl *curl,
                       const atomic_bool *cancelled);
