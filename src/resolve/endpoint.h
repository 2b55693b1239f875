// A server's entry as its agent would start or reach it, with variables filled in.
#pragma once

#include "base/process.h"
#include "model/loadout.h"

typedef struct {
    Launch launch; // With no URL
    Str url;
    Strs headers; // "Name: value"
    bool is_sse;
    Str data_folder; // To be made before it starts

    Str summary;  // What will be done, with names but no values
    Strs secrets; // Values that must not come back in anything stored or printed
    Error error;  // Why it cannot be tried
} Endpoint;

Endpoint server_endpoint(const Item *server);
