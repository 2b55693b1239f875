// getaddrinfo(), with its answers copied to an arena.
#include "base/host.h"

#include "base/socket.h"

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>
#endif

static IpAddress copy_address(Arena *arena, const struct addrinfo *found)
{
    char text[INET6_ADDRSTRLEN] = "";
    IpAddress address = {.bytes = {[10] = 0xff, [11] = 0xff}};
    if (found->ai_family == AF_INET) {
        const struct in_addr *bytes = &((const struct sockaddr_in *)found->ai_addr)->sin_addr;
        memcpy(address.bytes + IP_BYTES - sizeof *bytes, bytes, sizeof *bytes);
        address.text = str_copy(arena, str(inet_ntop(AF_INET, bytes, text, sizeof text)));
    } else {
        const struct in6_addr *bytes = &((const struct sockaddr_in6 *)found->ai_addr)->sin6_addr;
        memcpy(address.bytes, bytes, sizeof *bytes);
        address.text = fmt(arena, "[{}]", inet_ntop(AF_INET6, bytes, text, sizeof text));
    }
    return address;
}

static IpAddresses find_addresses(Arena *arena, Str host, int flags)
{
    IpAddresses addresses = {0};
    struct addrinfo wanted = {.ai_flags = flags, .ai_socktype = SOCK_STREAM};
    struct addrinfo *list = NULL;
    sockets_start();
    if (getaddrinfo(str_c(arena, host), NULL, &wanted, &list) != 0)
        return addresses;
    for (const struct addrinfo *found = list; found; found = found->ai_next)
        if (found->ai_family == AF_INET || found->ai_family == AF_INET6)
            PUSH(arena, addresses, copy_address(arena, found));
    freeaddrinfo(list);
    return addresses;
}

IpAddresses host_parse(Arena *arena, Str host)
{
    if (str_eat(&host, "["))
        str_eat_end(&host, "]");
    return find_addresses(arena, host, AI_NUMERICHOST);
}

IpAddresses host_look_up(Arena *arena, Str name)
{
    return find_addresses(arena, name, 0);
}
