// Requests to the addresses that a server names. A host is looked up once, and the request is
// pinned to the addresses that the guard has seen, so a name cannot change its meaning in between.
#include "remote/oauth/oauth.h"

#include "base/base64.h"
#include "base/file.h"
#include "base/process.h"
#include "base/utf8.h"
#include "format/json.h"
#include "format/url.h"
#include "secret/secret.h"

enum { TIMEOUT_MS = 10000, MOST_REDIRECTS = 5, LONGEST_QUOTE = 200, RANDOM_BYTES = 32 };

static IpAddresses addresses_of(Arena *arena, Str url)
{
    Str host = str_lower(arena, url_parse(url).host);
    // libcurl and browsers never ask the resolver about these.
    if (str_is(host, "localhost") || str_ends(host, ".localhost")) {
        IpAddresses addresses = host_parse(arena, S("127.0.0.1"));
        IpAddresses more = host_parse(arena, S("::1"));
        FOR_EACH (address, more)
            PUSH(arena, addresses, address);
        return addresses;
    }
    IpAddresses addresses = host_parse(arena, host);
    return addresses.len ? addresses : host_look_up(arena, host);
}

// The peer counts too, or a public server could pass for a private one by changing its name's
// record.
OAuth oauth_new(Arena *arena, const Context *context, const Curl *curl, Str server, Str peer)
{
    Network network = server_network(addresses_of(arena, server));
    if (peer.len)
        network = MIN(network, server_network(host_parse(arena, peer)));
    return (OAuth){.arena = arena, .context = context, .curl = curl, .network = network};
}

bool oauth_stop(OAuth *o, Str cause)
{
    if (!failed(o->error))
        o->error.cause = mask_known_secrets(o->arena, cause, o->secrets);
    return false;
}

void oauth_keep_secret(OAuth *o, Str value)
{
    if (value.len < SHORTEST_SECRET || strs_have(o->secrets, value))
        return;
    PUSH(o->arena, o->secrets, value);
    PUSH(o->arena, o->secrets, percent_encoded(o->arena, value, ""));
}

Str oauth_random_word(OAuth *o)
{
    char bytes[RANDOM_BYTES] = {0};
    if (!random_bytes(bytes, sizeof bytes))
        oauth_fail(o, "the system gave no random numbers: {}", system_error(o->arena).cause);
    return to_base64url(o->arena, (Str){bytes, sizeof bytes});
}

// Masked before it is cut, since half a secret is not recognised.
static Str excerpt_of(OAuth *o, Str text)
{
    text = mask_known_secrets(o->arena, text, o->secrets);
    return utf8_take(utf8_one_line(o->arena, text), LONGEST_QUOTE);
}

Str oauth_quote(OAuth *o, Str error, Str description)
{
    if (!description.len)
        return excerpt_of(o, error);
    return fmt(o->arena, "{} ({})", excerpt_of(o, error), excerpt_of(o, description));
}

bool oauth_refused(OAuth *o, const char *what, Response response)
{
    Str error = value_get_text(response.json, "error");
    if (!error.len)
        error = fmt(o->arena, "HTTP {}", (size_t)response.status);
    return oauth_fail(o, "its authorization server refused {}: {}", what,
                      oauth_quote(o, error, value_get_text(response.json, "error_description")));
}

static bool has_proxy(const Context *context)
{
    FOR_EACH_FIELD (name, S("https_proxy HTTPS_PROXY all_proxy ALL_PROXY"), ' ')
        if (context_variable(context, name).len)
            return true;
    return false;
}

// Sets the request's normal URL, and the addresses that it may connect to.
static bool allow(OAuth *o, HttpRequest *request)
{
    Str url = http_resolve(o->arena, o->curl, S(""), request->url);
    Error error = guard_url(o->arena, o->network, url);
    if (failed(error))
        return oauth_stop(o, error.cause);
    Str host = url_parse(url).host;
    IpAddresses addresses = addresses_of(o->arena, url);
    // On some networks only the proxy can look up a public name.
    if (!addresses.len && !has_proxy(o->context))
        return oauth_fail(o, "it names {}, which could not be looked up", host);
    error = guard_addresses(o->arena, o->network, url, addresses);
    if (failed(error))
        return oauth_stop(o, error.cause);
    request->url = url;
    request->addresses = (Strs){0};
    if (!host_parse(o->arena, host).len)
        FOR_EACH (address, addresses)
            PUSH(o->arena, request->addresses, address.text);
    return true;
}

Str oauth_allow(OAuth *o, Str url)
{
    HttpRequest request = {.url = url};
    return allow(o, &request) ? request.url : S("");
}

static Response exchange(OAuth *o, HttpRequest request, int64_t deadline, Str *location)
{
    HttpClient *client = http_client_new(o->arena, o->curl);
    HttpReply *reply = http_start(client, request);
    while (!reply->done && reply->body.len <= MIB && clock_ms() < deadline)
        http_listen(reply, deadline);
    Str host = url_parse(request.url).host;
    Response response = {0};
    if (failed(reply->error)) {
        oauth_fail(o, "no answer came from {}: {}", host, reply->error.cause);
    } else if (reply->body.len > MIB) {
        oauth_fail(o, "the answer from {} is over the limit of 1 MiB", host);
    } else if (!reply->done) {
        oauth_fail(o, "no answer came from {} in 10 seconds", host);
    } else {
        const Value *json = json_parse(o->arena, str_copy(o->arena, buf_str(&reply->body))).root;
        response = (Response){reply->status, value_is(json, VALUE_MAP) ? json : NULL};
        *location = str_copy(o->arena, http_header(reply, "Location"));
    }
    http_end(reply);
    http_client_free(client);
    return response;
}

Response oauth_request(OAuth *o, HttpRequest request)
{
    Arena *arena = o->arena;
    int64_t deadline = clock_ms() + TIMEOUT_MS;
    PUSH(arena, request.headers, S("Accept: application/json"));
    for (size_t redirects = 0; !failed(o->error) && allow(o, &request); redirects++) {
        Str location = {0};
        Response response = exchange(o, request, deadline, &location);
        if (response.status / 100 != 3 || !location.len)
            return response;
        Str next = http_resolve(arena, o->curl, request.url, location);
        // A body holds credentials, which are for this origin alone.
        if (request.body.len &&
            !str_eq(http_origin(arena, o->curl, next), http_origin(arena, o->curl, request.url)))
            oauth_fail(o, "its authorization server redirects credentials to another origin");
        if (redirects == MOST_REDIRECTS)
            oauth_fail(o, "{} redirects in a loop", url_parse(request.url).host);
        request.url = next;
    }
    return (Response){0};
}
