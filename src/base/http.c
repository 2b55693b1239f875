// HTTP on libcurl's multi interface. Each request has an arena of its own, and moves only while its
// caller waits in http_listen().
#include "base/http.h"

#include "base/file.h"
#include "base/library.h"
#include "base/process.h"
#include "base/utf8.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

enum { MAX_REPLY_BYTES = 64 * MIB };

// clang-format off
#define CURL_FUNCTIONS(F) \
    F(global_init) F(easy_init) F(easy_setopt) F(easy_getinfo) F(easy_strerror) F(easy_cleanup) \
    F(multi_init) F(multi_add_handle) F(multi_perform) F(multi_poll) F(multi_info_read) \
    F(multi_remove_handle) F(multi_cleanup) F(url) F(url_set) F(url_get) F(url_cleanup) F(free)
// clang-format on
#define POINTER_TO(name) __typeof__(curl_##name) *name;
#define NAME_OF(name) " curl_" #name
#define ADDRESS_OF(name) (Function *)curl_##name,

struct Curl {
    CURL_FUNCTIONS(POINTER_TO)
    const char *authorities; // A file of certificates, or NULL for the system's
};

struct HttpClient {
    const Curl *curl;
    CURLM *multi;
};

typedef struct {
    HttpReply reply; // First, so that one pointer stands for both
    Arena arena;
    HttpClient *client;
    CURL *easy;
    Buf head;
    size_t received;
} Exchange;

const Curl *curl_load(const Context *context, Error *error)
{
    static const char symbols[] = CURL_FUNCTIONS(NAME_OF);
    Curl *curl = NEW(context->arena, Curl);
    Library library = {
        .files = "libcurl.so.4 libcurl-gnutls.so.4 /usr/lib/libcurl.4.dylib",
        .package = "libcurl (libcurl4 on Debian, libcurl on Fedora and Alpine)",
        .symbols = symbols + 1,
        .linked = LINKED_FUNCTIONS(CURL_FUNCTIONS(ADDRESS_OF)),
    };
    *error = library_load(context->arena, &library, curl);
    if (!failed(*error) && curl->global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        error->cause = S("libcurl could not start");
    FOR_EACH_FIELD (name, S("SSL_CERT_FILE CURL_CA_BUNDLE"), ' ')
        if (context_variable(context, name).len)
            curl->authorities = str_c(context->arena, context_variable(context, name));
    return failed(*error) ? NULL : curl;
}

HttpClient *http_client_new(Arena *arena, const Curl *curl)
{
    HttpClient *client = NEW(arena, HttpClient);
    *client = (HttpClient){.curl = curl, .multi = curl->multi_init()};
    return client;
}

void http_client_free(HttpClient *client)
{
    client->curl->multi_cleanup(client->multi);
}

static size_t take(Exchange *x, Buf *into, Str bytes)
{
    x->received += bytes.len;
    if (x->received > MAX_REPLY_BYTES) {
        x->reply.error =
            (Error){.cause = S("the reply is over the limit of 64 MiB"), .kind = ERROR_LIMIT};
        return 0;
    }
    buf_add(into, bytes);
    return bytes.len;
}

static size_t take_body(const char *bytes, size_t size, size_t count, void *state)
{
    Exchange *x = state;
    return take(x, &x->reply.body, (Str){bytes, size * count});
}

// An interim reply, such as 100 Continue, has headers of its own.
static size_t take_header(const char *bytes, size_t size, size_t count, void *state)
{
    enum { FIRST_FINAL_STATUS = 200 };
    Exchange *x = state;
    Str line = {bytes, size * count};
    long status = 0;
    x->client->curl->easy_getinfo(x->easy, CURLINFO_RESPONSE_CODE, &status);
    if (str_starts(line, "HTTP/"))
        x->head.len = 0;
    if (!utf8_trim(line).len && status >= FIRST_FINAL_STATUS)
        x->reply.status = status;
    return take(x, &x->head, line);
}

static struct curl_slist *header_list(Exchange *x, Strs headers)
{
    struct curl_slist *list = NEW(&x->arena, struct curl_slist);
    list->data = (char *)"Expect:";
    for (size_t i = headers.len; i > 0; i--) {
        Str header = headers.at[i - 1];
        if (str_any(header, "\r\n") || str_find(header, S("\0")) != NOT_FOUND)
            x->reply.error.cause = S("a header holds a line break");
        struct curl_slist *node = NEW(&x->arena, struct curl_slist);
        *node = (struct curl_slist){.data = (char *)str_c(&x->arena, header), .next = list};
        list = node;
    }
    return list;
}

// The client remembers these addresses for its later requests to that host.
static void pin_addresses(Exchange *x, Str origin, Strs addresses)
{
    Str host_and_port = str_skip(origin, str_find(origin, S("://")) + strlen("://"));
    Str entry = fmt(&x->arena, "{}:{}", host_and_port, strs_join(&x->arena, addresses, ","));
    struct curl_slist *list = NEW(&x->arena, struct curl_slist);
    list->data = (char *)str_c(&x->arena, entry);
    x->client->curl->easy_setopt(x->easy, CURLOPT_RESOLVE, list);
}

static void configure(Exchange *x, HttpRequest request)
{
    const Curl *curl = x->client->curl;
    curl->easy_setopt(x->easy, CURLOPT_PRIVATE, x);
    curl->easy_setopt(x->easy, CURLOPT_URL, str_c(&x->arena, request.url));
    curl->easy_setopt(x->easy, CURLOPT_CUSTOMREQUEST, request.method);
    curl->easy_setopt(x->easy, CURLOPT_HTTPHEADER, header_list(x, request.headers));
    curl->easy_setopt(x->easy, CURLOPT_USERAGENT, "loadout/" LOADOUT_VERSION);
    curl->easy_setopt(x->easy, CURLOPT_NOSIGNAL, 1L);
    Str origin = http_origin(&x->arena, curl, request.url);
    if (str_has(origin, "://localhost:") || str_has(origin, "://127.0.0.1:") ||
        str_has(origin, "://[::1]:"))
        curl->easy_setopt(x->easy, CURLOPT_NOPROXY, "*");
    if (request.addresses.len)
        pin_addresses(x, origin, request.addresses);
    curl->easy_setopt(x->easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl->easy_setopt(x->easy, CURLOPT_WRITEFUNCTION, take_body);
    curl->easy_setopt(x->easy, CURLOPT_WRITEDATA, x);
    curl->easy_setopt(x->easy, CURLOPT_HEADERFUNCTION, take_header);
    curl->easy_setopt(x->easy, CURLOPT_HEADERDATA, x);
    // Windows would refuse a certificate whose list of revocations is out of reach, as a proxy's
    // is.
    if (ON_WINDOWS)
        curl->easy_setopt(x->easy, CURLOPT_SSL_OPTIONS, (long)CURLSSLOPT_REVOKE_BEST_EFFORT);
    if (curl->authorities)
        curl->easy_setopt(x->easy, CURLOPT_CAINFO, curl->authorities);
    if (request.body.len) {
        curl->easy_setopt(x->easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request.body.len);
        curl->easy_setopt(x->easy, CURLOPT_POSTFIELDS, str_c(&x->arena, request.body));
    }
}

HttpReply *http_start(HttpClient *client, HttpRequest request)
{
    Arena arena = {0};
    Exchange *x = NEW(&arena, Exchange);
    *x = (Exchange){
        .reply.body = buf_new(&x->arena),
        .arena = arena,
        .client = client,
        .easy = client->curl->easy_init(),
        .head = buf_new(&x->arena),
    };
    request.url = http_resolve(&x->arena, client->curl, S(""), request.url);
    if (!request.url.len)
        x->reply.error.cause = S("the address is not a valid http or https URL");
    configure(x, request);
    if (!failed(x->reply.error) &&
        client->curl->multi_add_handle(client->multi, x->easy) != CURLM_OK)
        x->reply.error.cause = S("libcurl could not start the request");
    x->reply.done = failed(x->reply.error);
    return &x->reply;
}

// libcurl's general text for the failure, which unlike its detailed one has no address in it.
static void advance(HttpClient *client)
{
    const Curl *curl = client->curl;
    int count = 0;
    curl->multi_perform(client->multi, &count);
    for (const CURLMsg *message; (message = curl->multi_info_read(client->multi, &count));) {
        Exchange *x = NULL;
        curl->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &x);
        x->reply.done = true;
        if (message->data.result != CURLE_OK && !failed(x->reply.error))
            x->reply.error.cause =
                str_lower(&x->arena, str(curl->easy_strerror(message->data.result)));
    }
}

bool http_listen(HttpReply *reply, int64_t deadline)
{
    Exchange *x = (Exchange *)reply;
    size_t body = reply->body.len;
    long status = reply->status;
    for (int64_t left; !reply->done;) {
        advance(x->client);
        if (reply->done || reply->body.len > body || reply->status != status)
            return true;
        if ((left = deadline - clock_ms()) <= 0)
            return false;
        x->client->curl->multi_poll(x->client->multi, NULL, 0, (int)MIN(left, INT32_MAX), NULL);
    }
    return true;
}

Str http_header(const HttpReply *reply, const char *name)
{
    FOR_EACH_FIELD (line, buf_str(&((const Exchange *)reply)->head), '\n') {
        Str value = line;
        if (str_eq_nocase(str_cut(&value, ':'), str(name)))
            return utf8_trim(value);
    }
    return S("");
}

Str http_header_values(Arena *arena, const HttpReply *reply, const char *name)
{
    Strs values = {0};
    FOR_EACH_FIELD (line, buf_str(&((const Exchange *)reply)->head), '\n') {
        Str value = line;
        if (str_eq_nocase(str_cut(&value, ':'), str(name)))
            PUSH(arena, values, str_copy(arena, utf8_trim(value)));
    }
    return strs_join(arena, values, ", ");
}

Str http_peer(Arena *arena, const HttpReply *reply)
{
    const Exchange *x = (const Exchange *)reply;
    char *address = NULL;
    x->client->curl->easy_getinfo(x->easy, CURLINFO_PRIMARY_IP, &address);
    return str_copy(arena, str(address));
}

void http_end(HttpReply *reply)
{
    if (!reply)
        return;
    Exchange *x = (Exchange *)reply;
    Arena arena = x->arena;
    x->client->curl->multi_remove_handle(x->client->multi, x->easy);
    x->client->curl->easy_cleanup(x->easy);
    arena_free(&arena);
}

static Str url_part(Arena *arena, const Curl *curl, CURLU *url, CURLUPart part, unsigned flags)
{
    char *text = NULL;
    curl->url_get(url, part, &text, flags);
    Str copy = str_copy(arena, str(text));
    curl->free(text);
    return copy;
}

Str http_resolve(Arena *arena, const Curl *curl, Str base, Str reference)
{
    CURLU *url = curl->url();
    bool parses =
        (!base.len || curl->url_set(url, CURLUPART_URL, str_c(arena, base), 0) == CURLUE_OK) &&
        curl->url_set(url, CURLUPART_URL, str_c(arena, reference), 0) == CURLUE_OK;
    bool is_web = parses && str_in(url_part(arena, curl, url, CURLUPART_SCHEME, 0), "http https");
    Str whole = is_web ? url_part(arena, curl, url, CURLUPART_URL, 0) : S("");
    curl->url_cleanup(url);
    return whole;
}

Str http_origin(Arena *arena, const Curl *curl, Str url)
{
    CURLU *parsed = curl->url();
    curl->url_set(parsed, CURLUPART_URL, str_c(arena, url), 0);
    Str origin = fmt(arena, "{}://{}:{}", url_part(arena, curl, parsed, CURLUPART_SCHEME, 0),
                     url_part(arena, curl, parsed, CURLUPART_HOST, 0),
                     url_part(arena, curl, parsed, CURLUPART_PORT, CURLU_DEFAULT_PORT));
    curl->url_cleanup(parsed);
    return str_lower(arena, origin);
}
