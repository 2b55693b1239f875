// Credentials come from variables, or from a command that a variable names. No credentials file is
// read and no metadata service is asked: the cloud's own program knows how, and can be that
// command.
#include "remote/clouds.h"

#include "format/json.h"
#include "format/url.h"

#define AWS_COMMAND "LOADOUT_AWS_CREDENTIALS_COMMAND"
#define VERTEX_COMMAND "LOADOUT_VERTEX_TOKEN_COMMAND"

// It becomes part of a host's name.
static Error check_region(Arena *arena, Variable region)
{
    if (str_all(region.value, LOWER DIGITS "-"))
        return (Error){0};
    return new_error(arena, "{} is not the name of a region", region.name);
}

static void use_bearer_token(Arena *arena, Model *model, Str token)
{
    PUSH(arena, model->headers, fmt(arena, "Authorization: Bearer {}", token));
    model_add_secret(arena, model, token);
}

// The command prints what AWS defines for a `credential_process`.
static Error ask_for_aws_keys(const Context *context, Variable command, AwsKeys *keys)
{
    Error error = {0};
    const Value *answer = json_parse(context->arena, command_output(context, command, &error)).root;
    keys->key_id = value_get_text(answer, "AccessKeyId");
    keys->secret = value_get_text(answer, "SecretAccessKey");
    keys->session_token = value_get_text(answer, "SessionToken");
    if (!failed(error) && (!keys->key_id.len || !keys->secret.len))
        error.cause = S("the command in " AWS_COMMAND
                        " printed no JSON with AccessKeyId and SecretAccessKey");
    return error;
}

static Error find_aws_keys(const Variables *variables, Str model, AwsKeys *keys)
{
    Variable command = first_set(variables, AWS_COMMAND);
    if (command.value.len)
        return ask_for_aws_keys(variables->context, command, keys);
    // The three belong together, so the env file does not complete a pair in the environment.
    Variables source = *variables;
    if (context_variable(source.context, S("AWS_ACCESS_KEY_ID")).len)
        source.from_file = (Map){0};
    keys->key_id = first_set(&source, "AWS_ACCESS_KEY_ID").value;
    keys->secret = first_set(&source, "AWS_SECRET_ACCESS_KEY").value;
    keys->session_token = first_set(&source, "AWS_SESSION_TOKEN").value;
    if (keys->key_id.len && keys->secret.len)
        return (Error){0};
    return missing_variable(variables, model,
                            S("AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or "
                              "AWS_BEARER_TOKEN_BEDROCK, or " AWS_COMMAND));
}

static Error sign_in_to_aws(const Variables *variables, Str region, Model *model)
{
    Arena *arena = variables->context->arena;
    Str token = first_set(variables, "AWS_BEARER_TOKEN_BEDROCK").value;
    if (token.len) {
        use_bearer_token(arena, model, token);
        return (Error){0};
    }
    AwsKeys *keys = NEW(arena, AwsKeys);
    keys->region = region;
    model->aws_keys = keys;
    Error error = find_aws_keys(variables, model->id, keys);
    model_add_secret(arena, model, keys->key_id);
    model_add_secret(arena, model, keys->secret);
    model_add_secret(arena, model, keys->session_token);
    return error;
}

// The Converse API is the same for every maker's model.
Error reach_bedrock(const Variables *variables, Str base, Model *model)
{
    Arena *arena = variables->context->arena;
    Variable region = first_set(variables, "AWS_REGION AWS_REGION_NAME AWS_DEFAULT_REGION");
    if (!region.value.len)
        return missing_variable(variables, model->id, region.name);
    if (!base.len)
        base = fmt(arena, "https://bedrock-runtime.{}.amazonaws.com", region.value);
    // LiteLLM's ids may name the API.
    Str name = model->name;
    if ((str_eat(&name, "converse/") || str_eat(&name, "invoke/")) && is_alnum(str_at(name, 0)))
        model->name = name;
    model->api = API_BEDROCK;
    model->url = fmt(arena, "{}/model/{}/converse", base, percent_encoded(arena, model->name, ""));
    Error error = check_region(arena, region);
    TRY(error, sign_in_to_aws(variables, region.value, model));
    return error;
}

static Error sign_in_to_google(const Variables *variables, Model *model)
{
    Variable command = first_set(variables, VERTEX_COMMAND);
    Str token = first_set(variables, "GOOGLE_OAUTH_ACCESS_TOKEN CLOUDSDK_AUTH_ACCESS_TOKEN").value;
    if (!token.len && !command.value.len)
        return missing_variable(variables, model->id,
                                S("GOOGLE_OAUTH_ACCESS_TOKEN or " VERTEX_COMMAND));
    Error error = {0};
    if (command.value.len)
        token = command_output(variables->context, command, &error);
    if (!failed(error) && command.value.len && !str_all(token, ALNUM "-._~+/="))
        error.cause = S("the command in " VERTEX_COMMAND " must print a token and nothing else");
    use_bearer_token(variables->context->arena, model, token);
    return error;
}

// Each publisher's models keep their maker's API. Returns the path below the location.
static Str choose_vertex_api(Arena *arena, Model *model)
{
    Str name = percent_encoded(arena, model->name, "@");
    if (str_has(model->name, "/")) {
        model->api = API_COMPATIBLE;
        return S("endpoints/openapi/chat/completions");
    }
    if (str_starts(name, "claude")) {
        model->api = API_ANTHROPIC;
        model->version_in_body = S("vertex-2023-10-16");
        return fmt(arena, "publishers/anthropic/models/{}:rawPredict", name);
    }
    if (str_starts(name, "mistral") || str_starts(name, "codestral")) {
        model->api = API_COMPATIBLE;
        model->name = str_take(model->name, str_span_not(model->name, "@"));
        return fmt(arena, "publishers/mistralai/models/{}:rawPredict", name);
    }
    model->api = API_GEMINI;
    return fmt(arena, "publishers/google/models/{}:generateContent", name);
}

Error reach_vertex(const Variables *variables, Str base, Model *model)
{
    Arena *arena = variables->context->arena;
    Variable project = first_set(variables, "VERTEXAI_PROJECT VERTEX_PROJECT GOOGLE_CLOUD_PROJECT");
    Variable region =
        first_set(variables, "VERTEXAI_LOCATION VERTEX_LOCATION GOOGLE_CLOUD_LOCATION");
    if (!project.value.len)
        return missing_variable(variables, model->id, project.name);
    if (!region.value.len)
        region.value = S("global");
    if (!base.len && str_is(region.value, "global"))
        base = S("https://aiplatform.googleapis.com");
    else if (!base.len)
        base = fmt(arena, "https://{}-aiplatform.googleapis.com", region.value);
    str_eat_end(&base, "/v1");
    model->url = fmt(arena, "{}/v1/projects/{}/locations/{}/{}", base,
                     percent_encoded(arena, project.value, ":"), region.value,
                     choose_vertex_api(arena, model));
    Error error = check_region(arena, region);
    TRY(error, sign_in_to_google(variables, model));
    return error;
}
