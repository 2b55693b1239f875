// Hosts' names and numbers to IP addresses.
#pragma once

#include "base/buf.h"

enum { IP_BYTES = 16 };

typedef struct {
    uint8_t bytes[IP_BYTES]; // An IPv4 address is held as ::ffff:a.b.c.d
    Str text;                // As a URL has it: IPv6 in brackets
} IpAddress;

typedef VEC(IpAddress) IpAddresses;

// The address that a number such as 192.0.2.1 or [::1] stands for; none for a name. It asks no one.
IpAddresses host_parse(Arena *arena, Str host);
// What the system's resolver says; none if it fails.
IpAddresses host_look_up(Arena *arena, Str name);
