// Who serves a model, by the prefixes that LiteLLM has made usual.
#include "base/system.h"
#include "format/url.h"
#include "remote/clouds.h"
#include "secret/secret.h"

typedef struct {
    const char *prefix;
    const char *keys, *bases; // Variables, the preferred one first
    const char *default_base;
    Api api;
    bool key_is_optional;
    Error (*reach)(const Variables *variables, Str base, Model *model); // For one that takes no key
} Provider;

// clang-format off
static const Provider PROVIDERS[] = {
    // prefix, keys, bases, default_base, api
    {"anthropic", "ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_BASE ANTHROPIC_BASE_URL", "https://api.anthropic.com", API_ANTHROPIC},
    {"openai", "OPENAI_API_KEY", "OPENAI_BASE_URL OPENAI_API_BASE", "https://api.openai.com/v1", API_OPENAI},
    {"azure", "AZURE_API_KEY AZURE_OPENAI_API_KEY", "AZURE_API_BASE AZURE_OPENAI_ENDPOINT", NULL, API_OPENAI},
    {"gemini", "GEMINI_API_KEY GOOGLE_API_KEY", "GEMINI_API_BASE GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com", API_GEMINI},
    {"bedrock", .bases = "AWS_BEDROCK_RUNTIME_ENDPOINT AWS_ENDPOINT_URL_BEDROCK_RUNTIME", .reach = reach_bedrock},
    {"vertex_ai", .bases = "VERTEXAI_API_BASE GOOGLE_VERTEX_BASE_URL", .reach = reach_vertex},
    {"ollama", "OLLAMA_API_KEY", "OLLAMA_API_BASE OLLAMA_HOST", "http://localhost:11434", .key_is_optional = true},
    {"ollama_chat", "OLLAMA_API_KEY", "OLLAMA_API_BASE OLLAMA_HOST", "http://localhost:11434", .key_is_optional = true},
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

static Str with_ending(Arena *arena, Str base, const char *ending)
{
    return str_ends(base, ending) ? base : fmt(arena, "{}{}", base, ending);
}

// A project may name the model, so the name must not be able to reach beyond its place in a URL.
static Str address_of(const Variables *variables, const Provider *provider, Str base, Str name)
{
    Arena *arena = variables->context->arena;
    Str prefix = str(provider->prefix);
    Str version = first_set(variables, "AZURE_API_VERSION OPENAI_API_VERSION").value;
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

void model_add_secret(Arena *arena, Model *model, Str secret)
{
    if (secret.len >= SHORTEST_SECRET)
        PUSH(arena, model->secrets, secret);
}

static Error reach_with_key(const Variables *variables, const Provider *provider, Variable base,
                            Model *model)
{
    Arena *arena = variables->context->arena;
    Variable key = first_set(variables, provider->keys);
    if (!key.value.len && !provider->key_is_optional)
        return missing_variable(variables, model->id, key.name);
    if (!base.value.len)
        return missing_variable(variables, model->id, base.name);
    model->api = provider->api;
    model->url = address_of(variables, provider, base.value, model->name);
    if (key.value.len)
        PUSH(arena, model->headers, key_header(arena, provider, key));
    if (provider->api == API_ANTHROPIC)
        PUSH(arena, model->headers, S("anthropic-version: 2023-06-01"));
    model_add_secret(arena, model, key.value);
    return (Error){0};
}

// It says where Ollama listens: a URL, or a host and a port, either of which may be left out.
static Str ollama_address(Arena *arena, Str written)
{
    if (str_has(written, "://"))
        return written;
    Url url = url_parse(fmt(arena, "http://{}", written));
    if (!url.host.len || str_in(url.host, "0.0.0.0 [::]"))
        url.host = S("127.0.0.1");
    return fmt(arena, "http://{}:{}{}", url.host, url.port.len ? url.port : S("11434"), url.path);
}

static Variable find_base(const Variables *variables, const Provider *provider)
{
    Variable base = first_set(variables, provider->bases);
    if (str_is(base.name, "OLLAMA_HOST"))
        base.value = ollama_address(variables->context->arena, base.value);
    if (!base.value.len)
        base.value = str(provider->default_base);
    while (str_eat_end(&base.value, "/"))
        continue;
    return base;
}

Model *model_find(const Context *context, Str id, Error *error)
{
    Arena *arena = context->arena;
    const Provider *provider = find_provider(arena, id, error);
    if (!provider)
        return NULL;
    Variables variables = read_variables(context);
    Variable base = find_base(&variables, provider);
    Model *model = NEW(arena, Model);
    *model = (Model){.id = id,
                     .name = str_skip(id, strlen(provider->prefix) + 1),
                     .clock_origin = context->now * SECOND - clock_ms() * 1000};
    PUSH(arena, model->headers, S("Content-Type: application/json"));
    if (provider->reach)
        *error = provider->reach(&variables, base.value, model);
    else
        *error = reach_with_key(&variables, provider, base, model);
    if (!failed(*error))
        model->curl = curl_load(context, error);
    if (model->curl && !http_resolve(arena, model->curl, S(""), model->url).len)
        error->cause = fmt(arena, "{} is not an http or https URL", base.name);
    return failed(*error) ? NULL : model;
}
