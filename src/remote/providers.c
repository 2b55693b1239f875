// Who serves a model, by the prefixes that LiteLLM has made usual.
#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/utf8.h"
#include "format/text.h"
#include "format/url.h"
#include "remote/model.h"
#include "secret/secret.h"

typedef struct {
    const char *prefix;
    const char *keys, *bases; // Variables, the preferred one first
    const char *default_base;
    Api api;
    bool key_is_optional;
} Provider;

// clang-format off
static const Provider PROVIDERS[] = {
    // prefix, keys, bases, default_base, api
    {"anthropic", "ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_BASE ANTHROPIC_BASE_URL", "https://api.anthropic.com", API_ANTHROPIC},
    {"openai", "OPENAI_API_KEY", "OPENAI_BASE_URL OPENAI_API_BASE", "https://api.openai.com/v1", API_OPENAI},
    {"azure", "AZURE_API_KEY AZURE_OPENAI_API_KEY", "AZURE_API_BASE", NULL, API_OPENAI},
    {"gemini", "GEMINI_API_KEY GOOGLE_API_KEY", "GEMINI_API_BASE GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com", API_GEMINI},
    {"ollama", "OLLAMA_API_KEY", "OLLAMA_API_BASE", "http://localhost:11434", .key_is_optional = true},
    {"ollama_chat", "OLLAMA_API_KEY", "OLLAMA_API_BASE", "http://localhost:11434", .key_is_optional = true},
    {"openrouter", "OPENROUTER_API_KEY OR_API_KEY", "OPENROUTER_API_BASE", "https://openrouter.ai/api/v1"},
    {"groq", "GROQ_API_KEY", "GROQ_API_BASE", "https://api.groq.com/openai/v1"},
    {"mistral", "MISTRAL_API_KEY", "MISTRAL_API_BASE", "https://api.mistral.ai/v1"},
    {"deepseek", "DEEPSEEK_API_KEY", "DEEPSEEK_API_BASE", "https://api.deepseek.com/beta"},
    {"xai", "XAI_API_KEY", "XAI_API_BASE", "https://api.x.ai/v1"},
    {"together_ai", "TOGETHER_API_KEY TOGETHER_AI_API_KEY TOGETHERAI_API_KEY", "TOGETHER_AI_API_BASE", "https://api.together.xyz/v1"},
    {"fireworks_ai", "FIREWORKS_API_KEY FIREWORKS_AI_API_KEY", "FIREWORKS_API_BASE", "https://api.fireworks.ai/inference/v1"},
    {"cerebras", "CEREBRAS_API_KEY", "CEREBRAS_API_BASE", "https://api.cerebras.ai/v1"},
    {"hosted_vllm", "HOSTED_VLLM_API_KEY", "HOSTED_VLLM_API_BASE", .key_is_optional = true},
    {"lm_studio", "LM_STUDIO_API_KEY", "LM_STUDIO_API_BASE", .key_is_optional = true},
    {"litellm_proxy", "LITELLM_PROXY_API_KEY", "LITELLM_PROXY_API_BASE", .key_is_optional = true},
    {"openai_like", "OPENAI_LIKE_API_KEY", "OPENAI_LIKE_API_BASE", .key_is_optional = true},
};
// clang-format on

typedef struct {
    const Context *context;
    Map from_file; // Str, by name
    Error error;
} Variables;

typedef struct {
    Str name, value;
} Variable;

static Str unquoted(Str text)
{
    bool is_quoted =
        text.len >= 2 && is_one_of(text.ptr[0], "\"'") && text.ptr[text.len - 1] == text.ptr[0];
    return is_quoted ? str_skip(str_take(text, text.len - 1), 1) : text;
}

static Variables read_variables(const Context *context)
{
    Arena *arena = context->arena;
    Variables variables = {.context = context};
    if (!context->home.len)
        return variables;
    FileContent file =
        file_read(arena, ON_DISK, path_join(arena, context->home, S(".loadout/env")), MIB);
    if (file.missing)
        file = file_read(arena, ON_DISK, path_join(arena, context->home, S(".drskill/env")), MIB);
    if (!file.missing)
        variables.error = file.error;
    FOR_EACH_FIELD (line, text_decode(arena, file.bytes), '\n') {
        Str value = utf8_trim(line);
        str_eat(&value, "export ");
        Str name = utf8_trim(str_cut(&value, '='));
        *OBTAIN(arena, &variables.from_file, name, Str) = unquoted(utf8_trim(value));
    }
    return variables;
}

// The real environment wins, under any of the names. With none set, `name` is the first.
static Variable first_set(const Variables *variables, const char *names)
{
    FOR_EACH_FIELD (name, str(names), ' ')
        if (context_variable(variables->context, name).len)
            return (Variable){.name = name,
                              .value = utf8_trim(context_variable(variables->context, name))};
    FOR_EACH_FIELD (name, str(names), ' ') {
        const Str *value = map_get(&variables->from_file, name);
        if (value && value->len)
            return (Variable){.name = name, .value = *value};
    }
    return (Variable){.name = str_take(str(names), str_span_not(str(names), " "))};
}

static Str with_ending(Arena *arena, Str base, const char *ending)
{
    return str_ends(base, ending) ? base : fmt(arena, "{}{}", base, ending);
}

// A project may name the model, so the name must not be able to reach beyond its place in a URL.
static Str address_of(const Variables *variables, const Provider *provider, Str base, Str name)
{
    Arena *arena = variables->context->arena;
    Str prefix = str(provider->prefix);
    Str version = first_set(variables, "AZURE_API_VERSION").value;
    while (str_eat_end(&base, "/"))
        continue;
    name = percent_encoded(arena, name, "");
    if (provider->api == API_ANTHROPIC)
        return with_ending(arena, base, str_ends(base, "/v1") ? "/messages" : "/v1/messages");
    if (provider->api == API_GEMINI) {
        if (!str_ends(base, "/v1"))
            base = with_ending(arena, base, "/v1beta");
        return fmt(arena, "{}/models/{}:generateContent", base, name);
    }
    if (str_is(prefix, "azure"))
        return fmt(arena, "{}/openai/deployments/{}/chat/completions?api-version={}", base, name,
                   version.len ? version : S("2024-10-21"));
    if (str_starts(prefix, "ollama"))
        base = with_ending(arena, base, "/v1");
    return with_ending(arena, base, "/chat/completions");
}

static Str key_header(Arena *arena, const Provider *provider, Variable key)
{
    if (str_is(key.name, "ANTHROPIC_API_KEY"))
        return fmt(arena, "x-api-key: {}", key.value);
    if (provider->api == API_GEMINI)
        return fmt(arena, "x-goog-api-key: {}", key.value);
    if (str_starts(key.name, "AZURE"))
        return fmt(arena, "api-key: {}", key.value);
    return fmt(arena, "Authorization: Bearer {}", key.value);
}

static Strs headers_of(Arena *arena, const Provider *provider, Variable key)
{
    Strs headers = {0};
    PUSH(arena, headers, S("Content-Type: application/json"));
    if (key.value.len)
        PUSH(arena, headers, key_header(arena, provider, key));
    if (provider->api == API_ANTHROPIC)
        PUSH(arena, headers, S("anthropic-version: 2023-06-01"));
    return headers;
}

static const Provider *find_provider(Arena *arena, Str id, Error *error)
{
    Str name = id;
    Str prefix = str_cut(&name, '/');
    Strs prefixes = {0};
    for (size_t i = 0; i < COUNT_OF(PROVIDERS); i++) {
        if (str_is(prefix, PROVIDERS[i].prefix) && str_span(name, ".") < name.len)
            return &PROVIDERS[i];
        PUSH(arena, prefixes, str(PROVIDERS[i].prefix));
    }
    error->cause = fmt(
        arena, "the model '{}' under [deep] is not provider/model with a supported provider: {}",
        id, strs_join(arena, prefixes, ", "));
    return NULL;
}

Model *model_find(const Context *context, Str id, Error *error)
{
    Arena *arena = context->arena;
    const Provider *provider = find_provider(arena, id, error);
    if (!provider)
        return NULL;
    Variables variables = read_variables(context);
    Variable key = first_set(&variables, provider->keys);
    Variable base = first_set(&variables, provider->bases);
    if (!base.value.len)
        base.value = str(provider->default_base);
    Str missing = {0};
    if (!key.value.len && !provider->key_is_optional)
        missing = key.name;
    else if (!base.value.len)
        missing = base.name;
    if (missing.len) {
        error->cause =
            fmt(arena, "{} needs {}, in the environment or in ~/.loadout/env{}{}", id, missing,
                failed(variables.error) ? ", which cannot be read: " : "", variables.error.cause);
        return NULL;
    }
    Model *model = NEW(arena, Model);
    *model = (Model){.id = id,
                     .name = str_skip(id, strlen(provider->prefix) + 1),
                     .api = provider->api,
                     .headers = headers_of(arena, provider, key),
                     .curl = curl_load(context, error)};
    model->url = address_of(&variables, provider, base.value, model->name);
    if (key.value.len >= SHORTEST_SECRET)
        PUSH(arena, model->secrets, key.value);
    if (model->curl && !http_resolve(arena, model->curl, S(""), model->url).len)
        error->cause = fmt(arena, "{} is not an http or https URL", base.name);
    return failed(*error) ? NULL : model;
}
