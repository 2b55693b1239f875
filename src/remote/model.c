// The request that works everywhere: a system text, one user message, a generous limit and a flat
// schema. Sampling parameters, prefills and forced tools are each refused by some model.
#include "remote/model.h"

#include "base/process.h"
#include "base/utf8.h"
#include "format/json.h"
#include "format/skim.h"
#include "secret/secret.h"

#include <stdlib.h>
#include <time.h>

// Hidden reasoning counts against the limit.
enum { MOST_OUTPUT_TOKENS = 4096 };
enum {
    PATIENCE_MS = 90000,
    MOST_RETRIES = 2,
    FIRST_WAIT_MS = 500,
    LONGEST_WAIT_MS = 60000,
    LONGEST_COMPLAINT = 300
};

static Value *add_message(Arena *arena, Value *messages, const char *role)
{
    Value *message = value_map(arena);
    value_put_text(arena, message, "role", str(role));
    PUSH(arena, messages->items, message);
    return message;
}

static void put_parts(Arena *arena, Value *holder, Str text)
{
    Value *parts = value_list(arena);
    Value *part = value_map(arena);
    value_put_text(arena, part, "text", text);
    PUSH(arena, parts->items, part);
    value_put(arena, holder, "parts", parts);
}

static void build_for_gemini(Arena *arena, Value *body, Prompt prompt)
{
    Value *contents = value_list(arena);
    put_parts(arena, value_put_map(arena, body, "systemInstruction"), prompt.system);
    put_parts(arena, add_message(arena, contents, "user"), prompt.user);
    value_put(arena, body, "contents", contents);
    Value *config = value_put_map(arena, body, "generationConfig");
    value_put(arena, config, "maxOutputTokens", value_count(arena, MOST_OUTPUT_TOKENS));
    value_put_text(arena, config, "responseMimeType", S("application/json"));
    value_put(arena, config, "responseJsonSchema", prompt.schema);
}

static void put_response_format(Arena *arena, Value *body, const Model *model, const Value *schema)
{
    if (model->asking == ASK_IN_WORDS)
        return;
    Value *format =
        model->api == API_ANTHROPIC
            ? value_put_map(arena, value_put_map(arena, body, "output_config"), "format")
            : value_put_map(arena, body, "response_format");
    value_put_text(arena, format, "type",
                   model->asking == ASK_WITH_SCHEMA ? S("json_schema") : S("json_object"));
    if (model->asking != ASK_WITH_SCHEMA)
        return;
    if (model->api != API_ANTHROPIC) {
        format = value_put_map(arena, format, "json_schema");
        value_put_text(arena, format, "name", S("answer"));
        value_put(arena, format, "strict", value_bool(arena, true));
    }
    value_put(arena, format, "schema", schema);
}

static Str request_body(Arena *arena, const Model *model, Prompt prompt)
{
    Value *body = value_map(arena);
    if (model->api == API_GEMINI) {
        build_for_gemini(arena, body, prompt);
        return json_text(arena, body, JSON_COMPACT);
    }
    Value *messages = value_list(arena);
    value_put_text(arena, body, "model", model->name);
    if (model->api == API_ANTHROPIC)
        value_put_text(arena, body, "system", prompt.system);
    else
        value_put_text(arena, add_message(arena, messages, "system"), "content", prompt.system);
    value_put_text(arena, add_message(arena, messages, "user"), "content", prompt.user);
    value_put(arena, body, "messages", messages);
    value_put(arena, body, model->api == API_OPENAI ? "max_completion_tokens" : "max_tokens",
              value_count(arena, MOST_OUTPUT_TOKENS));
    if (str_starts(model->id, "openai/"))
        value_put(arena, body, "store", value_bool(arena, false));
    put_response_format(arena, body, model, prompt.schema);
    return json_text(arena, body, JSON_COMPACT);
}

static const Value *first_of(const Value *root, const char *key)
{
    Values items = value_items(value_get(root, key));
    return items.len ? items.at[0] : NULL;
}

// Sets `ending` to why the model stopped, unless it simply finished.
static Str reply_text(Arena *arena, Api api, const Value *root, Str *ending)
{
    const Value *choice = first_of(root, api == API_GEMINI ? "candidates" : "choices");
    const Value *content =
        api == API_ANTHROPIC
            ? value_get(root, "content")
            : value_get(choice, api == API_GEMINI ? "content.parts" : "message.content");
    *ending = api == API_ANTHROPIC
                  ? value_get_text(root, "stop_reason")
                  : value_get_text(choice, api == API_GEMINI ? "finishReason" : "finish_reason");
    if (str_in(*ending, "end_turn stop STOP"))
        *ending = value_get_text(choice, "message.refusal").len ? S("refusal") : S("");
    Buf text = buf_new(arena);
    buf_add(&text, value_text(content));
    FOR_EACH (part, value_items(content))
        if (!value_is_true(value_get(part, "thought")))
            buf_add(&text, value_get_text(part, "text"));
    return buf_str(&text);
}

// Without a schema, a model may think aloud or put its JSON in a code fence.
static const Value *object_in(Arena *arena, Str text)
{
    enum { MOST_TRIES = 16 };
    size_t thought = str_find(text, S("</think>"));
    text = str_skip(text, thought == NOT_FOUND || str_starts(utf8_trim(text), "{") ? 0 : thought);
    const Value *object = NULL;
    for (int tries = 0; tries < MOST_TRIES && !object && text.len;
         tries++, text = str_skip(text, 1)) {
        text = str_skip(text, str_span_not(text, "{"));
        object = json_parse(arena, skim_source((Skim){text})).root;
    }
    return object;
}

static ModelReply read_success(Arena *arena, const Model *model, const Value *root)
{
    Str ending = {0};
    const Value *object = object_in(arena, reply_text(arena, model->api, root, &ending));
    if (ending.len)
        return (ModelReply){.error.cause =
                                fmt(arena, "the model stopped early ({})",
                                    utf8_take(mask_known_secrets(arena, ending, model->secrets),
                                              LONGEST_COMPLAINT))};
    return (ModelReply){object, {.cause = object ? S("") : S("the reply holds no JSON object")}};
}

typedef struct {
    ModelReply reply;
    size_t status;
    bool may_retry;
    int64_t wait_ms; // As the server asks; negative if it does not
} Outcome;

static int64_t asked_wait(Arena *arena, const HttpReply *http)
{
    Str ms = http_header(http, "retry-after-ms");
    Str seconds = http_header(http, "retry-after");
    if (!is_digit(str_at(ms.len ? ms : seconds, 0)))
        return -1;
    double wait = strtod(str_c(arena, ms.len ? ms : seconds), NULL) * (ms.len ? 1 : 1000);
    return (int64_t)MIN(wait, LONGEST_WAIT_MS + 1);
}

// OpenRouter may send an error with the status 200.
static Outcome read_reply(Arena *arena, const Model *model, const HttpReply *http)
{
    const Value *root = json_parse(arena, buf_str(&http->body)).root;
    const Value *error = value_get(root, "error");
    const Value *code = value_get(error, "code");
    Outcome outcome = {.status = http->status == 200 && value_is(code, VALUE_INTEGER)
                                     ? str_to_count(code->text)
                                     : (size_t)http->status,
                       .wait_ms = asked_wait(arena, http)};
    size_t status = outcome.status;
    if (status / 100 == 2 && value_is_absent(error))
        return (Outcome){read_success(arena, model, root), status};
    Str complaint = value_is(error, VALUE_STRING) ? error->text : value_get_text(error, "message");
    complaint = mask_known_secrets(arena, utf8_one_line(arena, complaint), model->secrets);
    outcome.reply.error.cause = fmt(arena, complaint.len ? "HTTP {}: {}" : "HTTP {}", status,
                                    utf8_take(complaint, LONGEST_COMPLAINT));
    outcome.reply.is_hopeless =
        (status >= 401 && status <= 404) || status / 100 == 3 ||
        str_has(complaint, "API key not valid") || outcome.wait_ms > LONGEST_WAIT_MS ||
        str_is(value_text(code), "insufficient_quota") ||
        str_is(value_get_text(error, "details.error_code"), "enforced_spend_limit_reached");
    Str advice = http_header(http, "x-should-retry");
    outcome.may_retry =
        !outcome.reply.is_hopeless &&
        (advice.len ? str_is(advice, "true")
                    : status == 408 || status == 409 || status == 429 || status >= 500);
    return outcome;
}

static Outcome attempt(Arena *arena, const Model *model, Prompt prompt)
{
    int64_t deadline = clock_ms() + PATIENCE_MS;
    HttpClient *client = http_client_new(arena, model->curl);
    HttpReply *http = http_start(client, (HttpRequest){"POST", model->url, model->headers,
                                                       request_body(arena, model, prompt)});
    while (!http->done && clock_ms() < deadline)
        http_listen(http, deadline);
    Outcome outcome = {
        {.error.cause = http->done ? str_copy(arena, http->error.cause) : S("timed out after 90s")},
        .may_retry = true,
        .wait_ms = -1};
    if (!failed(outcome.reply.error))
        outcome = read_reply(arena, model, http);
    http_end(http);
    http_client_free(client);
    return outcome;
}

// Up to a quarter shorter, so that clients that failed together do not come back together.
static void back_off(int64_t asked_ms, int retries)
{
    int64_t usual = (int64_t)FIRST_WAIT_MS << retries;
    int64_t ms = asked_ms >= 0 ? asked_ms : usual - clock_ms() % (usual / 4);
    nanosleep(&(struct timespec){(time_t)(ms / 1000), (long)(ms % 1000) * 1000000}, NULL);
}

ModelReply model_ask(Arena *arena, Model *model, Prompt prompt)
{
    Model trial = *model;
    for (int retries = 0;;) {
        Outcome outcome = attempt(arena, &trial, prompt);
        bool may_step_down = outcome.status == 400 && trial.asking < ASK_IN_WORDS &&
                             (trial.api == API_COMPATIBLE || trial.api == API_OPENAI);
        if (!failed(outcome.reply.error))
            model->asking = trial.asking;
        if (may_step_down &&
            (trial.api == API_COMPATIBLE || str_has(outcome.reply.error.cause, "response_format")))
            trial.asking++;
        else if (outcome.may_retry && retries < MOST_RETRIES)
            back_off(outcome.wait_ms, retries++);
        else
            return outcome.reply;
    }
}
