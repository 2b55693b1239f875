// A server's entry as its agent would start or reach it, with variables filled in.
#pragma once

#include "base/process.h"
#include "model/loadout.h"

typedef struct {
    Launch launch; // With no URL
    Str url;
    Strs headers; // "Name: value"
    bool is_sse;
    Str access_token;   // From a login; sent only to the origin of the URL
    Str data_folder;    // To be made before it starts
    int64_t timeout_ms; // For the opening, and as long again for the list
    Str identity;       // Two with the same one are started alike. It holds secrets.

    Str summary;                // What will be done, with names but no values
    Strs secrets;               // Values that must not come back in anything stored or printed
    Error error;                // Why it cannot be tried
    Str advice, timeout_advice; // For that error, and for a timeout; may be empty
    Strs left_out;              // The keys whose values are commands, which loadout does not run
} Endpoint;

Endpoint server_endpoint(const Item *server);
// For an address that the user has typed, with no entry behind it.
Endpoint address_endpoint(Arena *arena, Str url);

// Whether the agent takes this variable out of an entry's `env`.
bool agent_drops_variable(Arena *arena, const Harness *harness, Str name);
