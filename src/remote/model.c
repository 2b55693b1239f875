// The request that works everywhere: a system text, one user message, a generous limit and a flat
// schema. Sampling parameters, prefills and forced tools are each refused by some model.
#include "remote/model.h"

#include "base/process.h"
#include "base/utf8.h"
#include "format/json.h"
#include "format/skim.h"
#include "secret/secret.h"

#include <stdlib.h>

// Hidden reasoning counts against the limit.
enum { MOST_OUTPUT_TOKENS = 4096 };
enum {
    TIMEOUT_MS = 90000,
    MOST_RETRIES = 2,
    FIRST_WAIT_MS = 500,
    LONGEST_WAIT_MS = 60000,
    LONGEST_ERROR = 300
};

static Value *add_message(Arena *arena, Value *messages, const char *role)
{
    Value *message = value_map(arena);
    value_put_text(arena, message, "role", str(role));
    PUSH(arena, messages->items, message);
    return message;
}

static void put_parts(Arena *arena, Value *holder, const char *key, Str text)
{
    Value *parts = value_list(arena);
    Value *part = value_map(arena);
    value_put_text(arena, part, "text", text);
    PUSH(arena, parts->items, part);
    value_put(arena, holder, key, parts);
}

static void build_for_gemini(Arena *arena, Value *body, Prompt prompt)
{
    Value *contents = value_list(arena);
    put_parts(arena, value_put_map(arena, body, "systemInstruction"), "parts", prompt.system);
    put_parts(arena, add_message(arena, contents, "user"), "parts", prompt.user);
    value_put(arena, body, "contents", contents);
    Value *config = value_put_map(arena, body, "generationConfig");
    value_put(arena, config, "maxOutputTokens", value_count(arena, MOST_OUTPUT_TOKENS));
    value_put_text(arena, config, "responseMimeType", S("application/json"));
    value_put(arena, config, "responseJsonSchema", prompt.schema);
}

static void build_for_bedrock(Arena *arena, Value *body, const Model *model, Prompt prompt)
{
    Value *messages = value_list(arena);
    put_parts(arena, body, "system", prompt.system);
    put_parts(arena, add_message(arena, messages, "user"), "content", prompt.user);
    value_put(arena, body, "messages", messages);
    value_put(arena, value_put_map(arena, body, "inferenceConfig"), "maxTokens",
              value_count(arena, MOST_OUTPUT_TOKENS));
    if (model->json_mode == JSON_BY_PROMPT)
        return;
    Value *format = value_put_map(arena, value_put_map(arena, body, "outputConfig"), "textFormat");
    value_put_text(arena, format, "type", S("json_schema"));
    Value *named = value_put_map(arena, value_put_map(arena, format, "structure"), "jsonSchema");
    value_put_text(arena, named, "name", S("answer"));
    value_put_text(arena, named, "schema", json_text(arena, prompt.schema, JSON_COMPACT));
}

static void put_response_format(Arena *arena, Value *body, const Model *model, const Value *schema)
{
    if (model->json_mode == JSON_BY_PROMPT)
        return;
    if (model->api == API_ANTHROPIC) {
        Value *format = value_put_map(arena, value_put_map(arena, body, "output_config"), "format");
        value_put_text(arena, format, "type", S("json_schema"));
        value_put(arena, format, "schema", schema);
        return;
    }
    Value *format = value_put_map(arena, body, "response_format");
    if (model->json_mode == JSON_BY_OBJECT_MODE) {
        value_put_text(arena, format, "type", S("json_object"));
        return;
    }
    value_put_text(arena, format, "type", S("json_schema"));
    Value *named = value_put_map(arena, format, "json_schema");
    value_put_text(arena, named, "name", S("answer"));
    value_put(arena, named, "strict", value_bool(arena, true));
    value_put(arena, named, "schema", schema);
}

static void build_for_chat(Arena *arena, Value *body, const Model *model, Prompt prompt)
{
    Value *messages = value_list(arena);
    if (model->version_in_body.len)
        value_put_text(arena, body, "anthropic_version", model->version_in_body);
    else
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
}

static HttpRequest request_for(Arena *arena, const Model *model, Prompt prompt)
{
    Value *body = value_map(arena);
    if (model->api == API_GEMINI)
        build_for_gemini(arena, body, prompt);
    else if (model->api == API_BEDROCK)
        build_for_bedrock(arena, body, model, prompt);
    else
        build_for_chat(arena, body, model, prompt);
    HttpRequest request = {.method = "POST",
                           .url = model->url,
                           .headers = model->headers,
                           .body = json_text(arena, body, JSON_COMPACT)};
    if (model->aws_keys)
        request.headers = aws_signed_headers(arena, model->aws_keys, request,
                                             model->clock_origin + clock_ms() * 1000);
    return request;
}

static const Value *first_of(const Value *root, const char *key)
{
    Values items = value_items(value_get(root, key));
    return items.len ? items.at[0] : NULL;
}

// Sets `ending` to why the model stopped, unless it simply finished.
static Str reply_text(Arena *arena, Api api, const Value *root, Str *ending)
{
    const Value *choice = NULL;
    const Value *content = NULL;
    if (api == API_ANTHROPIC) {
        content = value_get(root, "content");
        *ending = value_get_text(root, "stop_reason");
    } else if (api == API_BEDROCK) {
        content = value_get(root, "output.message.content");
        *ending = value_get_text(root, "stopReason");
    } else if (api == API_GEMINI) {
        choice = first_of(root, "candidates");
        content = value_get(choice, "content.parts");
        *ending = value_get_text(choice, "finishReason");
    } else {
        choice = first_of(root, "choices");
        content = value_get(choice, "message.content");
        *ending = value_get_text(choice, "finish_reason");
    }
    if (str_in(*ending, "end_turn stop STOP eos eos_token"))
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
    if (thought != NOT_FOUND && !str_starts(utf8_trim(text), "{"))
        text = str_skip(text, thought);
    for (int tries = 0; tries < MOST_TRIES && text.len; tries++) {
        text = str_skip(text, str_span_not(text, "{"));
        const Value *object = json_parse(arena, skim_source((Skim){text})).root;
        if (object)
            return object;
        text = str_skip(text, 1);
    }
    return NULL;
}

static ModelReply read_success(Arena *arena, const Model *model, const Value *root)
{
    Str ending = {0};
    const Value *object = object_in(arena, reply_text(arena, model->api, root, &ending));
    if (ending.len) {
        ending = utf8_take(mask_known_secrets(arena, ending, model->secrets), LONGEST_ERROR);
        return (ModelReply){.error.cause = fmt(arena, "the model stopped early ({})", ending)};
    }
    if (!object)
        return (ModelReply){.error.cause = S("the reply holds no JSON object")};
    return (ModelReply){.object = object};
}

typedef struct {
    ModelReply reply;
    size_t status;
    bool may_retry;
    int64_t wait_ms; // As the server asks; negative if it does not
} Outcome;

// Google says it in the body, as "34s".
static int64_t asked_wait(Arena *arena, const HttpReply *http, const Value *error)
{
    Str number = http_header(http, "retry-after-ms");
    double unit_ms = 1;
    if (!number.len) {
        number = http_header(http, "retry-after");
        unit_ms = 1000;
    }
    FOR_EACH (detail, value_items(value_get(error, "details")))
        if (!number.len)
            number = value_get_text(detail, "retryDelay");
    if (!is_digit(str_at(number, 0)))
        return -1;
    double wait = strtod(str_c(arena, number), NULL) * unit_ms;
    return (int64_t)MIN(wait, LONGEST_WAIT_MS + 1);
}

static bool is_transient(const HttpReply *http, size_t status)
{
    Str advice = http_header(http, "x-should-retry");
    if (advice.len)
        return str_is(advice, "true");
    return status == 408 || status == 409 || status == 429 || status >= 500;
}

// Mistral and Bedrock have it at the top, and Mistral may give a structure in its place.
static Str error_message(Arena *arena, const Value *root)
{
    FOR_EACH_FIELD (path, S("error.message error message Message detail"), ' ') {
        const Value *message = value_get(root, str_c(arena, path));
        if (value_is(message, VALUE_STRING))
            return message->text;
        if (!value_is_absent(message) && !str_is(path, "error"))
            return json_text(arena, message, JSON_TERSE);
    }
    return S("");
}

// OpenRouter may send an error with the status 200, and Vertex AI one in a list.
static Outcome read_reply(Arena *arena, const Model *model, const HttpReply *http)
{
    const Value *root = json_parse(arena, buf_str(&http->body)).root;
    if (value_items(root).len)
        root = root->items.at[0];
    const Value *error = value_get(root, "error");
    const Value *code = value_get(error, "code");
    size_t status = (size_t)http->status;
    if (status == 200 && value_is(code, VALUE_INTEGER))
        status = str_to_count(code->text);
    Outcome outcome = {.status = status, .wait_ms = asked_wait(arena, http, error)};
    if (status / 100 == 2 && value_is_absent(error))
        return (Outcome){.reply = read_success(arena, model, root), .status = status};
    Str message = error_message(arena, root);
    message = mask_known_secrets(arena, utf8_one_line(arena, message), model->secrets);
    outcome.reply.error.cause = fmt(arena, message.len ? "HTTP {}: {}" : "HTTP {}", status,
                                    utf8_take(message, LONGEST_ERROR));
    outcome.reply.is_fatal =
        (status >= 401 && status <= 404) || status / 100 == 3 ||
        str_has(message, "API key not valid") || outcome.wait_ms > LONGEST_WAIT_MS ||
        str_is(value_text(code), "insufficient_quota") ||
        str_is(value_get_text(error, "details.error_code"), "enforced_spend_limit_reached");
    outcome.may_retry = !outcome.reply.is_fatal && is_transient(http, status);
    return outcome;
}

static Outcome attempt(Arena *arena, const Model *model, Prompt prompt)
{
    int64_t deadline = clock_ms() + TIMEOUT_MS;
    HttpClient *client = http_client_new(arena, model->curl);
    HttpReply *http = http_start(client, request_for(arena, model, prompt));
    while (!http->done && clock_ms() < deadline)
        http_listen(http, deadline);
    Outcome outcome = {.may_retry = true, .wait_ms = -1};
    if (!http->done)
        outcome.reply.error.cause = S("timed out after 90s");
    else if (failed(http->error))
        outcome.reply.error.cause = str_copy(arena, http->error.cause);
    else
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
    sleep_ms(ms);
}

// OpenAI names the parameter that it refuses. Other servers word it as they like.
static bool refuses_json_mode(const Model *model, Outcome outcome)
{
    bool is_refused = (outcome.status == 400 || outcome.status == 422) && !outcome.reply.is_fatal;
    if (!is_refused || model->json_mode == JSON_BY_PROMPT)
        return false;
    if (model->api == API_OPENAI)
        return str_has(outcome.reply.error.cause, "response_format");
    return model->api != API_GEMINI;
}

static JsonMode weaker_json_mode(const Model *model)
{
    bool has_object_mode = model->api == API_OPENAI || model->api == API_COMPATIBLE;
    if (model->json_mode == JSON_BY_SCHEMA && has_object_mode)
        return JSON_BY_OBJECT_MODE;
    return JSON_BY_PROMPT;
}

ModelReply model_ask(Arena *arena, Model *model, Prompt prompt)
{
    Model trial = *model;
    for (int retries = 0;;) {
        Outcome outcome = attempt(arena, &trial, prompt);
        if (!failed(outcome.reply.error))
            model->json_mode = trial.json_mode;
        if (refuses_json_mode(&trial, outcome))
            trial.json_mode = weaker_json_mode(&trial);
        else if (outcome.may_retry && retries < MOST_RETRIES)
            back_off(outcome.wait_ms, retries++);
        else
            return outcome.reply;
    }
}
