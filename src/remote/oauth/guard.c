// Sorts IP addresses into networks by a table of prefixes, and judges URLs.
#include "remote/oauth/guard.h"

#include "format/url.h"

enum { LONGEST_URL = 8000 };

typedef struct {
    size_t bits;
    Network network;
    uint8_t bytes[IP_BYTES];
} Range;

// clang-format off
// The first row that matches counts.
static const Range IPV4_RANGES[] = {
    {8, NETWORK_FORBIDDEN, {0}},
    {8, NETWORK_PRIVATE, {10}},
    {10, NETWORK_PRIVATE, {100, 64}},
    {8, NETWORK_LOOPBACK, {127}},
    {16, NETWORK_FORBIDDEN, {169, 254}},
    {12, NETWORK_PRIVATE, {172, 16}},
    {24, NETWORK_PRIVATE, {192, 0, 0}},
    {16, NETWORK_PRIVATE, {192, 168}},
    {3, NETWORK_FORBIDDEN, {224}},
    {0},
};

static const Range IPV6_RANGES[] = {
    {128, NETWORK_LOOPBACK, {[15] = 1}},
    {3, NETWORK_PUBLIC, {0x20}},
    {48, NETWORK_PRIVATE, {0, 0x64, 0xff, 0x9b, 0, 1}},
    {7, NETWORK_PRIVATE, {0xfc}},
    {10, NETWORK_PRIVATE, {0xfe, 0xc0}},
    {0},
};

// Each of these is followed by the IPv4 address that it leads to: mapped, NAT64 and 6to4.
static const Range IPV4_CARRIERS[] = {
    {.bits = 96, .bytes = {[10] = 0xff, [11] = 0xff}},
    {.bits = 96, .bytes = {0, 0x64, 0xff, 0x9b}},
    {.bits = 16, .bytes = {0x20, 0x02}},
    {0},
};
// clang-format on

static const Range *find_range(const Range *ranges, const uint8_t *bytes)
{
    FOR_ROWS (range, ranges, bits) {
        size_t whole = range->bits / 8;
        size_t spare = 8 - range->bits % 8;
        if (memcmp(bytes, range->bytes, whole) == 0 &&
            (spare == 8 || bytes[whole] >> spare == range->bytes[whole] >> spare))
            return range;
    }
    return NULL;
}

Network network_of(IpAddress address)
{
    const Range *carrier = find_range(IPV4_CARRIERS, address.bytes);
    if (carrier) {
        const Range *range = find_range(IPV4_RANGES, address.bytes + carrier->bits / 8);
        return range ? range->network : NETWORK_PUBLIC;
    }
    const Range *range = find_range(IPV6_RANGES, address.bytes);
    return range ? range->network : NETWORK_FORBIDDEN;
}

Network server_network(IpAddresses addresses)
{
    Network network = addresses.len ? NETWORK_LOOPBACK : NETWORK_PUBLIC;
    FOR_EACH (address, addresses) {
        Network own = network_of(address);
        network = MIN(network, own == NETWORK_FORBIDDEN ? NETWORK_PRIVATE : own);
    }
    return network;
}

// Requests to these three hosts never go through a proxy. With a backslash, readers disagree on
// which host is meant.
bool url_is_confidential(Str url)
{
    Url parts = url_parse(url);
    if (str_has(url, "\\"))
        return false;
    return str_in_nocase(parts.scheme, "https") ||
           (str_in_nocase(parts.scheme, "http") &&
            str_in_nocase(parts.host, "localhost 127.0.0.1 [::1]"));
}

// Browsers and libcurl read anything else in different ways.
static bool is_plain_host(Str host)
{
    if (str_eat(&host, "["))
        return str_eat_end(&host, "]") && str_all(host, HEX_DIGITS ":.");
    return str_all(host, ALNUM ".-_") && !str_ends(host, ".");
}

Error guard_url(Arena *arena, Network server, Str url)
{
    Url parts = url_parse(url);
    if (!str_in(parts.scheme, "http https") || parts.user.len || !is_plain_host(parts.host) ||
        str_has(url, "\\"))
        return new_error(arena, "it names an address that is not a plain web address");
    if (url.len > LONGEST_URL)
        return new_error(arena, "it names an address of more than {n} bytes", LONGEST_URL);
    if (!url_is_confidential(url) || (str_is(parts.scheme, "http") && server != NETWORK_LOOPBACK))
        return new_error(arena, "it names an address at {} without HTTPS", parts.host);
    return (Error){0};
}

Error guard_addresses(Arena *arena, Network server, Str url, IpAddresses addresses)
{
    static const char *const places[] = {
        [NETWORK_PRIVATE] = "on a private network, while the server is not",
        [NETWORK_LOOPBACK] = "on this machine, while the server is not",
        [NETWORK_FORBIDDEN] = "a link-local or reserved address",
    };
    FOR_EACH (address, addresses)
        if (network_of(address) > server)
            return new_error(arena, "it names {}, which is {}", url_parse(url).host,
                             places[network_of(address)]);
    return (Error){0};
}
