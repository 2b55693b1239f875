// The two HTTP transports. Streamable HTTP answers each POST with JSON or with a stream of events;
// the older HTTP+SSE answers them all on one stream, which first says where to POST.
#include "format/stream.h"
#include "remote/mcp_session.h"

enum { MOST_REDIRECTS = 5, DEFAULT_RETRY_MS = 100, CLOSE_TIMEOUT_MS = 500, SLEEP_MS = 10 };

typedef struct {
    HttpClient *client;
    Str url, origin; // Where messages go, and the origin that the headers and the token are for
    Str session_id;
    HttpReply *answer; // Where the next message comes from
    EventReader events;
    bool is_consumed; // An answer that is one JSON text has been handed over
} HttpLink;

// With a login's token, an entry may not choose another site behind the same front end either.
static bool is_reserved_header(const Session *s, Str header)
{
    Str name = str_cut(&header, ':');
    if (s->endpoint->access_token.len && str_in_nocase(name, "host forwarded x-forwarded-host"))
        return true;
    return str_in_nocase(name,
                         "accept content-type content-length mcp-protocol-version mcp-session-id");
}

static Strs headers_for(Arena *arena, const Session *s, Str url, Strs own)
{
    const HttpLink *link = s->link;
    Strs headers = {0};
    FOR_EACH (header, own)
        PUSH(arena, headers, header);
    if (s->version.len)
        PUSH(arena, headers, fmt(arena, "MCP-Protocol-Version: {}", s->version));
    if (link->session_id.len &&
        str_eq(http_origin(arena, s->curl, url), http_origin(arena, s->curl, link->url)))
        PUSH(arena, headers, fmt(arena, "Mcp-Session-Id: {}", link->session_id));
    if (!str_eq(http_origin(arena, s->curl, url), link->origin))
        return headers;
    FOR_EACH (header, s->endpoint->headers)
        if (!is_reserved_header(s, header))
            PUSH(arena, headers, header);
    if (s->endpoint->access_token.len)
        PUSH(arena, headers, fmt(arena, "Authorization: Bearer {}", s->endpoint->access_token));
    return headers;
}

static bool wait_on(Session *s, HttpReply *reply)
{
    while (!http_listen(reply, session_poll_deadline(s)))
        if (!session_has_time(s))
            return false;
    return session_has_time(s);
}

static bool is_redirect(const HttpReply *reply, const char *method)
{
    return reply->status == 307 || reply->status == 308 ||
           (reply->status / 100 == 3 && str_is(str(method), "GET"));
}

// The reply once its headers are in, or NULL. `url` becomes the address that gave it.
static HttpReply *request(Session *s, const char *method, Str *url, Strs own_headers, Str body)
{
    HttpLink *link = s->link;
    for (size_t redirects = 0;; redirects++) {
        Arena scratch = {0};
        HttpReply *reply = http_start(
            link->client, (HttpRequest){.method = method,
                                        .url = *url,
                                        .headers = headers_for(&scratch, s, *url, own_headers),
                                        .body = body});
        arena_free(&scratch);
        while (!reply->status && !reply->done && wait_on(s, reply))
            continue;
        if (!reply->status) {
            session_fail(s, "{}", reply->error.cause);
            http_end(reply);
            return NULL;
        }
        if (!is_redirect(reply, method))
            return reply;
        Str next = http_resolve(s->arena, s->curl, *url, http_header(reply, "Location"));
        http_end(reply);
        if (!next.len || redirects == MOST_REDIRECTS ||
            (str_starts(*url, "https:") && !str_starts(next, "https:"))) {
            session_fail(s, "it redirects in a loop, or to an address that is not safe to follow");
            return NULL;
        }
        *url = next;
    }
}

static bool is_accepted(Session *s, const HttpReply *reply)
{
    const HttpLink *link = s->link;
    size_t status = (size_t)reply->status;
    if (status / 100 == 2)
        return true;
    s->refusal = reply->status;
    if (status == 401 || status == 403)
        s->denial = (Denial){
            .status = reply->status,
            .challenge = http_header_values(s->arena, reply, "WWW-Authenticate"),
            .peer = http_peer(s->arena, reply),
            .is_from_other_origin =
                !str_eq(http_origin(s->arena, s->curl, link->url), link->origin),
        };
    if (status == 401 && s->denial.is_from_other_origin)
        return session_fail(s, "it needs sign-in (HTTP 401) at another origin, to which the "
                               "entry's headers are not sent");
    if (status == 401)
        return session_fail(s, "it needs sign-in (HTTP 401)");
    if (status == 403)
        return session_fail(s, "it refuses access (HTTP 403)");
    return session_fail(s, "it answered with HTTP {}", status);
}

static void listen_to(Session *s, HttpReply *reply)
{
    HttpLink *link = s->link;
    http_end(link->answer);
    link->answer = reply;
    link->events = event_reader_new(s->arena);
    link->is_consumed = false;
}

static bool is_event_stream(const HttpReply *reply)
{
    return str_eq_nocase(str_take(http_header(reply, "Content-Type"), strlen("text/event-stream")),
                         S("text/event-stream"));
}

static bool open_link(Session *s)
{
    HttpLink *link = NEW(s->arena, HttpLink);
    s->link = link;
    link->client = http_client_new(s->arena, s->curl);
    link->url = s->endpoint->url;
    link->origin = http_origin(s->arena, s->curl, link->url);
    return true;
}

static HttpReply *post(Session *s, Str message, const char *method)
{
    HttpLink *link = s->link;
    Strs headers = {0};
    PUSH(s->arena, headers, S("Content-Type: application/json"));
    PUSH(s->arena, headers, S("Accept: application/json, text/event-stream"));
    if (method && s->is_modern)
        PUSH(s->arena, headers, fmt(s->arena, "Mcp-Method: {}", method));
    return request(s, "POST", &link->url, headers, message);
}

// For a message whose answer, if it has one, comes another way.
static bool post_and_forget(Session *s, Str message, const char *method)
{
    HttpReply *reply = post(s, message, method);
    bool accepted = reply && (!method || is_accepted(s, reply));
    http_end(reply);
    return accepted;
}

static bool send_streamable(Session *s, Str message, const char *method)
{
    HttpLink *link = s->link;
    if (!method)
        return post_and_forget(s, message, NULL);
    listen_to(s, NULL);
    HttpReply *reply = post(s, message, method);
    if (!reply)
        return false;
    listen_to(s, reply);
    s->may_retry = reply->status == 404 && link->session_id.len;
    if (str_is(str(method), "initialize"))
        link->session_id = str_copy(s->arena, http_header(reply, "Mcp-Session-Id"));
    // Such a refusal may come with an error that says which protocol is spoken.
    bool may_explain = reply->status == 400 || reply->status == 404 || reply->status == 405 ||
                       reply->status == 500;
    s->refusal = may_explain ? reply->status : 0;
    return may_explain || is_accepted(s, reply);
}

// Before 2026-07-28, a server may close a stream and expect it to be taken up again.
static bool resume(Session *s)
{
    HttpLink *link = s->link;
    s->may_retry = true;
    if (s->is_modern || !link->events.last_id.len)
        return session_fail(s, "its reply ended with no answer in it");
    int64_t wait_ms = link->events.retry_ms ? (int64_t)link->events.retry_ms : DEFAULT_RETRY_MS;
    int64_t retry_at = clock_ms() + wait_ms;
    while (clock_ms() < retry_at && session_has_time(s))
        sleep_ms(SLEEP_MS);
    Str headers[] = {S("Accept: text/event-stream"),
                     fmt(s->arena, "Last-Event-ID: {}", buf_str(&link->events.last_id))};
    if (failed(s->error))
        return false;
    HttpReply *reply = request(s, "GET", &link->url, (Strs){.at = headers, .len = 2}, S(""));
    listen_to(s, reply);
    return reply && is_accepted(s, reply);
}

static bool report_end(Session *s, const HttpReply *reply)
{
    if (!is_accepted(s, reply))
        return false;
    if (failed(reply->error))
        return session_fail(s, "{}", reply->error.cause);
    return session_fail(s, "its reply ended with no answer in it");
}

static bool is_message(const EventReader *events)
{
    return !events->type.len || str_is(buf_str(&events->type), "message");
}

static bool receive_streamable(Session *s, Str *message)
{
    HttpLink *link = s->link;
    for (;;) {
        HttpReply *reply = link->answer;
        bool is_stream = is_event_stream(reply);
        while (is_stream && stream_next_event(&link->events, &reply->body)) {
            *message = buf_str(&link->events.data);
            if (is_message(&link->events))
                return true;
        }
        if (!is_stream && reply->done && !failed(reply->error) && !link->is_consumed) {
            *message = buf_str(&reply->body);
            link->is_consumed = true;
            return true;
        }
        bool is_over_limit = reply->error.kind == ERROR_LIMIT;
        if (reply->done && (!is_stream || s->refusal || is_over_limit))
            return report_end(s, reply);
        bool goes_on = reply->done ? resume(s) : wait_on(s, reply);
        if (!goes_on)
            return false;
    }
}

static void close_link(Session *s)
{
    HttpLink *link = s->link;
    listen_to(s, NULL);
    // Its answer changes nothing, so neither may its failure.
    Session closing = *s;
    closing.deadline = clock_ms() + CLOSE_TIMEOUT_MS;
    closing.error = (Error){0};
    if (link->session_id.len)
        http_end(request(&closing, "DELETE", &link->url, (Strs){0}, S("")));
    http_client_free(link->client);
}

const Transport STREAMABLE_TRANSPORT = {
    .open = open_link,
    .send = send_streamable,
    .receive = receive_streamable,
    .close = close_link,
};

static bool await_event(Session *s)
{
    HttpLink *link = s->link;
    while (!stream_next_event(&link->events, &link->answer->body)) {
        if (link->answer->done)
            return report_end(s, link->answer);
        if (!wait_on(s, link->answer))
            return false;
    }
    return session_has_time(s);
}

static bool open_stream(Session *s)
{
    open_link(s);
    HttpLink *link = s->link;
    Str accept = S("Accept: text/event-stream");
    listen_to(s, request(s, "GET", &link->url, (Strs){.at = &accept, .len = 1}, S("")));
    if (!link->answer || !is_accepted(s, link->answer))
        return false;
    if (!is_event_stream(link->answer))
        return session_fail(s, "it is not an MCP endpoint");
    while (!str_is(buf_str(&link->events.type), "endpoint"))
        if (!await_event(s))
            return false;
    Str origin = http_origin(s->arena, s->curl, link->url);
    link->url = http_resolve(s->arena, s->curl, link->url, buf_str(&link->events.data));
    if (str_eq(http_origin(s->arena, s->curl, link->url), origin))
        return true;
    s->error = (Error){.kind = ERROR_OTHER_ORIGIN,
                       .cause = S("it asks for messages to be sent to another origin")};
    return false;
}

static bool receive_from_stream(Session *s, Str *message)
{
    const HttpLink *link = s->link;
    while (await_event(s)) {
        *message = buf_str(&link->events.data);
        if (is_message(&link->events))
            return true;
    }
    return false;
}

const Transport SSE_TRANSPORT = {
    .open = open_stream,
    .send = post_and_forget,
    .receive = receive_from_stream,
    .close = close_link,
};
