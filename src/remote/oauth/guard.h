// Where a server may send loadout and the browser to authorize. It may name an address on a network
// that is as open as its own, or more so, and nothing further in. These functions contact no one.
#pragma once

#include "base/error.h"
#include "base/host.h"

// From the outside in.
typedef enum {
    NETWORK_PUBLIC,
    NETWORK_PRIVATE,
    NETWORK_LOOPBACK,
    NETWORK_FORBIDDEN, // Link-local, multicast and unspecified addresses, which no server may name
} Network;

Network network_of(IpAddress address);
// The most open network among these. With none, it is the public one.
Network server_network(IpAddresses addresses);

// Whether a credential may travel to this URL: it has HTTPS, or stays on this machine.
bool url_is_confidential(Str url);

// `url` is as libcurl has normalised it. These say why a server on that network may not name it.
Error guard_url(Arena *arena, Network server, Str url);
Error guard_addresses(Arena *arena, Network server, Str url, IpAddresses addresses);
