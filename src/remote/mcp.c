// The protocol. It opens with `initialize`, which every server before 2026-07-28 and most since
// understand, and turns to `server/discover` only if that is refused. Probing the other way round
// would cost a timeout, or a second launch, with servers that ignore or quit on unknown methods.
#include "base/map.h"
#include "base/utf8.h"
#include "format/json.h"
#include "format/limits.h"
#include "remote/mcp_session.h"

enum { POLL_MS = 50 };

#define MODERN_VERSION "2026-07-28"
#define LEGACY_VERSIONS "2025-11-25 2025-06-18 2025-03-26 2024-11-05 2024-10-07"
#define MODERN_ERRORS "-32020 -32021 -32022"

bool session_stop(Session *s, Str cause)
{
    if (!failed(s->error))
        s->error.cause = cause.len ? cause : S("the connection failed");
    return false;
}

Str timeout_text(Arena *arena, int64_t ms)
{
    if (ms % 1000)
        return fmt(arena, "timed out after {n}ms", (size_t)ms);
    return fmt(arena, "timed out after {}s", (size_t)ms / 1000);
}

bool session_has_time(Session *s)
{
    if (*s->cancelled)
        return session_fail(s, "it was interrupted");
    if (clock_ms() < s->deadline)
        return true;
    s->timed_out |= !failed(s->error);
    return session_fail(s, "{}{}", timeout_text(s->arena, s->endpoint->timeout_ms),
                        s->parse_remark);
}

// These are the statuses with which a server turns down a protocol that it does not speak.
static bool is_protocol_refused(const Session *s)
{
    return s->refusal == 400 || s->refusal == 404 || s->refusal == 405;
}

int64_t session_poll_deadline(const Session *s)
{
    return MIN(s->deadline, clock_ms() + POLL_MS);
}

static Value *new_message(Arena *arena, const Value *id)
{
    Value *message = value_map(arena);
    value_put_text(arena, message, "jsonrpc", S("2.0"));
    if (id)
        value_put(arena, message, "id", id);
    return message;
}

static bool send_message(Arena *arena, Session *s, const Value *message, const char *method)
{
    return s->transport->send(s, json_text(arena, message, JSON_COMPACT), method);
}

// This client declares no capabilities, so a ping is the one request that it can serve.
static void serve(Arena *scratch, Session *s, const Value *message)
{
    Str method = value_get_text(message, "method");
    const Value *id = value_get(message, "id");
    s->list_changed |= str_is(method, "notifications/tools/list_changed");
    if (!value_is_scalar(id) || s->is_modern)
        return;
    Value *answer = new_message(scratch, id);
    if (str_is(method, "ping")) {
        value_put_map(scratch, answer, "result");
    } else {
        Value *content = value_put_map(scratch, answer, "error");
        value_put(scratch, content, "code", value_new(scratch, VALUE_INTEGER, S("-32601")));
        value_put_text(scratch, content, "message", S("Method not found"));
    }
    send_message(scratch, s, answer, NULL);
}

// An error with no id is about the one open request, unless a notification may have caused it.
static bool is_answer(const Session *s, const Value *message)
{
    const Value *id = value_get(message, "id");
    bool is_error =
        value_is(value_get(message, "error"), VALUE_MAP) && value_get(message, "jsonrpc");
    if (value_is_absent(id) || s->refusal)
        return is_error && (s->refusal || !s->version.len || s->is_modern);
    return (is_error || value_get(message, "result")) && is_digit(str_at(id->text, 0)) &&
           str_to_count(id->text) == s->last_id;
}

// Deals with one line or event, and returns the awaited answer if it is in there.
static const Value *handle_message(Session *s, Str text)
{
    // What a server prints with no line feed ends up in front of its next message.
    text = utf8_trim(text);
    if (!is_one_of(str_at(text, 0), "{[") && str_has(text, "\"jsonrpc\""))
        text = str_skip(text, str_find(text, S("{\"")));
    if (!is_one_of(str_at(text, 0), "{["))
        return NULL;
    Arena scratch = {0};
    Json json = json_parse_nested(&scratch, text, MAX_MESSAGE_NESTING);
    if (json.error.kind == ERROR_LIMIT && str_has(text, "\"jsonrpc\""))
        session_fail(s, "it sent a message that is {}", json.error.cause);
    if (failed(json.error) && str_has(text, "\"jsonrpc\"") && !s->parse_remark.len)
        s->parse_remark = fmt(s->arena, "; one of its messages is not JSON: {}", json.error.cause);
    const Value *answer = NULL;
    Values messages = value_items(json.root);
    if (!value_is(json.root, VALUE_LIST))
        PUSH(&scratch, messages, json.root);
    FOR_EACH (message, messages) {
        if (value_get(message, "method") && session_has_time(s))
            serve(&scratch, s, message);
        else if (is_answer(s, message))
            answer = message;
    }
    if (answer) {
        s->received += text.len;
        arena_adopt(s->arena, &scratch);
    }
    arena_free(&scratch);
    return answer;
}

static void put_client(Arena *arena, Value *map, const char *key)
{
    Value *client = value_put_map(arena, map, key);
    value_put_text(arena, client, "name", S("loadout"));
    value_put_text(arena, client, "version", S(LOADOUT_VERSION));
}

// The answer, with a result or an error; NULL if none came.
static const Value *ask(Session *s, const char *method, Value *params)
{
    Arena *arena = s->arena;
    Value *request = new_message(arena, value_count(arena, ++s->last_id));
    value_put_text(arena, request, "method", str(method));
    value_put(arena, request, "params", params);
    if (s->is_modern) {
        Value *meta = value_put_map(arena, params, "_meta");
        value_put_text(arena, meta, "io.modelcontextprotocol/protocolVersion", s->version);
        value_put_map(arena, meta, "io.modelcontextprotocol/clientCapabilities");
        put_client(arena, meta, "io.modelcontextprotocol/clientInfo");
    }
    s->refusal = 0;
    if (!send_message(arena, s, request, method))
        return NULL;
    Str text;
    while (!failed(s->error) && session_has_time(s) && s->transport->receive(s, &text)) {
        const Value *answer = handle_message(s, text);
        if (answer)
            return answer;
    }
    return NULL;
}

static Str error_code(const Value *answer)
{
    const Value *code = value_get(answer, "error.code");
    return value_is(code, VALUE_INTEGER) ? code->text : S("none");
}

static const Value *result_of(Session *s, const char *method, const Value *answer)
{
    enum { LONGEST_MESSAGE = 2000 };
    const Value *result = value_get(answer, "result");
    Str type = value_get_text(result, "resultType");
    Str message = value_get_text(answer, "error.message");
    if (message.len > LONGEST_MESSAGE)
        message = S("a very long message");
    if (!value_is_absent(value_get(answer, "error")))
        session_fail(s, "it refused {} (error {}): {}", method, error_code(answer), message);
    else if (!value_is(result, VALUE_MAP) || (type.len && !str_is(type, "complete")))
        session_fail(s, "its answer to {} is malformed", method);
    return failed(s->error) ? NULL : result;
}

static const Value *initialize(Session *s, Str version)
{
    Value *params = value_map(s->arena);
    value_put_text(s->arena, params, "protocolVersion", version);
    value_put_map(s->arena, params, "capabilities");
    put_client(s->arena, params, "clientInfo");
    return ask(s, "initialize", params);
}

static const Value *open_legacy(Session *s, bool *may_be_modern)
{
    const Value *answer = initialize(s, str_take(S(LEGACY_VERSIONS), strlen(MODERN_VERSION)));
    Strs supported = value_texts(s->arena, value_get(answer, "error.data.supported"));
    FOR_EACH_FIELD (version, S(LEGACY_VERSIONS), ' ') {
        if (strs_have(supported, version)) {
            answer = initialize(s, version);
            break;
        }
    }
    *may_be_modern = value_get(answer, "error") || is_protocol_refused(s);
    s->is_modern = str_in(error_code(answer), MODERN_ERRORS);
    const Value *result = result_of(s, "initialize", answer);
    s->version = value_get_text(result, "protocolVersion");
    // That revision has no `initialize`, but a server that answers with it still lists its tools.
    s->is_modern |= str_is(s->version, MODERN_VERSION);
    if (result && !str_in(s->version, LEGACY_VERSIONS " " MODERN_VERSION))
        session_fail(s, "it speaks no version of MCP that loadout knows");
    Value *ready = new_message(s->arena, NULL);
    value_put_text(s->arena, ready, "method", S("notifications/initialized"));
    if (failed(s->error) || !send_message(s->arena, s, ready, NULL))
        return NULL;
    return result;
}

// If the server is not modern either, its first refusal is the one to report.
static const Value *open_session(Session *s)
{
    if (!s->transport->open(s))
        return NULL;
    bool may_be_modern = false;
    const Value *result = open_legacy(s, &may_be_modern);
    if (result || !may_be_modern)
        return result;
    Session refused = *s;
    s->error = (Error){0};
    s->is_modern = true;
    s->version = S(MODERN_VERSION);
    result = result_of(s, "server/discover", ask(s, "server/discover", value_map(s->arena)));
    if (!result && !refused.is_modern && s->refusal != 401)
        *s = refused;
    return result;
}

// A page that may have come round again adds none that is known word for word.
static void add_page(Arena *arena, Values *tools, Values listed, bool may_repeat)
{
    if (!may_repeat) {
        FOR_EACH (tool, listed)
            PUSH(arena, *tools, tool);
        return;
    }
    Arena scratch = {0};
    Map known = {0};
    FOR_EACH (tool, *tools)
        map_add(&scratch, &known, json_text(&scratch, tool, JSON_COMPACT));
    FOR_EACH (tool, listed)
        if (map_add(&scratch, &known, json_text(&scratch, tool, JSON_COMPACT)))
            PUSH(arena, *tools, tool);
    arena_free(&scratch);
}

// Some servers end their list with an empty cursor, and then refuse it, or start again. Others
// give the same cursor for ever. Either way the list is over.
static Values list_pages(Session *s)
{
    Values tools = {0};
    Map cursors = {0};
    const Value *cursor = NULL;
    s->received = 0;
    do {
        Value *params = value_map(s->arena);
        if (cursor)
            value_put(s->arena, params, "cursor", cursor);
        const Value *answer = ask(s, "tools/list", params);
        if (cursor && !cursor->text.len && value_get(answer, "error"))
            break;
        const Value *page = result_of(s, "tools/list", answer);
        const Value *listed = value_get(page, "tools");
        bool may_repeat = cursor && !cursor->text.len;
        cursor = value_get(page, "nextCursor");
        bool is_last = !value_is_scalar(cursor);
        if (!is_last && !map_add(s->arena, &cursors, cursor->text))
            may_repeat = is_last = true;
        if (is_last)
            cursor = NULL;
        add_page(s->arena, &tools, value_items(listed), may_repeat);
        if (!value_is(listed, VALUE_LIST))
            session_fail(s, "its answer to tools/list has no list of tools");
        else if (tools.len > MAX_TOOLS)
            session_fail(s, "it lists more than the limit of 10,000 tools");
        else if (s->received > MAX_CONFIG_BYTES)
            session_fail(s, "its list of tools is over the limit of 64 MiB");
        else if (cursors.items.len >= MAX_PAGES)
            session_fail(s, "its list of tools is over the limit of 1,000 pages");
    } while (cursor && !failed(s->error));
    return tools;
}

static int64_t time_used(const Session *s)
{
    return clock_ms() - (s->deadline - s->endpoint->timeout_ms);
}

static Listing run_session(Session *s)
{
    const Value *opening = open_session(s);
    Listing listing = {.instructions = value_get_text(opening, "instructions"),
                       .slowest_ms = time_used(s)};
    if (!value_is_absent(value_get(opening, "capabilities.tools"))) {
        s->deadline = clock_ms() + s->endpoint->timeout_ms;
        listing.tools = list_pages(s);
        if (s->list_changed && !failed(s->error))
            listing.tools = list_pages(s);
        listing.slowest_ms = MAX(listing.slowest_ms, time_used(s));
    }
    s->transport->close(s);
    listing.error = s->error;
    listing.timed_out = s->timed_out;
    if (failed(s->error))
        listing.denial = s->denial;
    listing.stderr_tail = s->stderr_tail;
    return listing;
}

static const Transport *transport_for(const Endpoint *endpoint)
{
    if (!endpoint->url.len)
        return &STDIO_TRANSPORT;
    return endpoint->is_sse ? &SSE_TRANSPORT : &STREAMABLE_TRANSPORT;
}

// An HTTP server gets a second try, over SSE if it refused the newer transport.
Listing mcp_list_tools(Arena *arena, const Endpoint *endpoint, const Curl *curl,
                       const atomic_bool *cancelled)
{
    Session first = {
        .arena = arena,
        .endpoint = endpoint,
        .curl = curl,
        .cancelled = cancelled,
        .deadline = clock_ms() + endpoint->timeout_ms,
        .transport = transport_for(endpoint),
    };
    Session second = first;
    Listing listing = run_session(&first);
    if (!failed(first.error) || first.transport != &STREAMABLE_TRANSPORT)
        return listing;
    bool may_be_sse = !first.version.len && !first.is_modern && is_protocol_refused(&first);
    if (!may_be_sse)
        return first.may_retry ? run_session(&second) : listing;

    second.transport = &SSE_TRANSPORT;
    Listing over_sse = run_session(&second);
    bool speaks_sse = !failed(second.error) || second.last_id || second.refusal == 401 ||
                      second.error.kind == ERROR_OTHER_ORIGIN;
    return speaks_sse ? over_sse : listing;
}
