// `loadout login` and `loadout logout`: from the name or address that the user gave to a server.
#include "base/nearest.h"
#include "base/path.h"
#include "format/url.h"
#include "ops/pipeline.h"
#include "remote/sign_in.h"
#include "resolve/tools.h"
#include "secret/secret.h"

#define ID_VARIABLE "LOADOUT_CLIENT_ID"
#define SECRET_VARIABLE "LOADOUT_CLIENT_SECRET"

static bool is_address(Str argument)
{
    return str_has(argument, "://");
}

// One that is in use goes before one that is shadowed or switched off.
static Items entries_named(const Loadout *loadout, Str name, Strs *others)
{
    Arena *arena = loadout->context->arena;
    Items active = {0};
    Items all = {0};
    Items entries = server_entries(loadout, false);
    FOR_EACH (item, entries) {
        if (!str_eq(item->name, name)) {
            PUSH(arena, *others, item->name);
            continue;
        }
        PUSH(arena, all, item);
        if (item_is_active(item))
            PUSH(arena, active, item);
    }
    return active.len ? active : all;
}

static bool find_named(const Loadout *loadout, Str name, Endpoint *endpoint, Result *result)
{
    Arena *arena = loadout->context->arena;
    Strs others = {0};
    Items entries = entries_named(loadout, name, &others);
    if (!entries.len)
        return fail_with(
            result, EXIT_FAILED,
            fmt(arena, "no server is named '{}'{}", name, did_you_mean(arena, name, others)));
    *endpoint = server_endpoint(entries.at[0]);
    FOR_EACH (item, entries) {
        Endpoint other = server_endpoint(item);
        if (other.url.len && endpoint->url.len && !str_eq(other.url, endpoint->url))
            return fail_with(result, EXIT_FAILED,
                             fmt(arena,
                                 "'{}' has more than one address; choose with --harness, or "
                                 "give the address",
                                 name));
        if (login_obstacle(endpoint).len && other.url.len)
            *endpoint = other;
    }
    return true;
}

static bool find_server(const Context *context, const Request *request, Endpoint *endpoint,
                        Result *result)
{
    Str argument = request->arguments.at[0];
    if (is_address(argument)) {
        *endpoint = address_endpoint(context->arena, argument);
        return true;
    }
    const Loadout *loadout =
        load_loadout(context, request, (ResolveOptions){.count_bodies_over = SIZE_MAX}, result);
    return loadout && find_named(loadout, argument, endpoint, result);
}

// An address may hold a credential, so only its host is repeated.
static Str shown_server(Str argument)
{
    return is_address(argument) ? url_parse(argument).host : argument;
}

static const Curl *load_curl(const Context *context, Result *result)
{
    Error error = {0};
    const Curl *curl = curl_load(context, &error);
    if (!curl)
        fail_with(result, EXIT_FAILED, error.cause);
    return curl;
}

static bool is_loopback_redirect(Str redirect)
{
    Url url = url_parse(redirect);
    size_t port = str_all(url.port, DIGITS) ? str_to_count(url.port) : 0;
    return str_is(url.scheme, "http") && str_in(url.host, "127.0.0.1 localhost") && !url.user.len &&
           port && port <= UINT16_MAX;
}

static Str usage_fault(const SignInOptions *options, Str server)
{
    Url document = url_parse(options->client_metadata);
    bool has_proof = options->client_secret.len || options->key_file.len;
    if (options->has_no_user && (!options->client_id.len || !has_proof))
        return S("--client-credentials needs the variable " ID_VARIABLE ", and " SECRET_VARIABLE
                 " or --client-key");
    if (options->key_file.len && !options->client_id.len)
        return S("--client-key needs --client-id");
    if (options->key_id.len && !options->key_file.len)
        return S("--key-id needs --client-key");
    if (has_proof && !is_address(server))
        return S(
            "with a client's secret or key, give the server's address in place of its name, which "
            "a project could give to any server");
    if (options->redirect.len && !is_loopback_redirect(options->redirect))
        return S("--redirect is an address such as http://127.0.0.1:8765/callback, at 127.0.0.1 "
                 "or localhost and with a port");
    if (options->client_metadata.len &&
        (!str_is(document.scheme, "https") || document.path.len < 2))
        return S("--client-metadata is an https address with a path");
    return S("");
}

static SignInOptions read_options(const Context *context, const LoginRequest *request)
{
    SignInOptions options = {.client_id = request->client_id,
                             .key_id = request->key_id,
                             .client_metadata = request->client_metadata,
                             .redirect = request->redirect,
                             .issuer = request->issuer,
                             .scope = request->scope,
                             .has_no_user = request->client_credentials};
    if (options.has_no_user && !options.client_id.len)
        options.client_id = context_variable(context, S(ID_VARIABLE));
    if (request->client_key.len)
        options.key_file = path_join(context->arena, context->cwd, request->client_key);
    else if (options.client_id.len)
        options.client_secret = context_variable(context, S(SECRET_VARIABLE));
    return options;
}

static void report_sign_in(Arena *arena, Str server, SignIn outcome, Result *result)
{
    if (failed(outcome.error)) {
        fail_with(result, EXIT_FAILED,
                  fmt(arena, "cannot log in to '{}': {}", server, outcome.error.cause));
        return;
    }
    if (outcome.is_needless) {
        result_add_line(arena, result, fmt(arena, "'{}' lists its tools without a login.", server));
        return;
    }
    result_add_line(arena, result,
                    fmt(arena, "Logged in to '{}' through {}.", server, outcome.issuer));
    if (failed(outcome.listing_error))
        result_add_line(arena, result,
                        fmt(arena, "It did not list its tools: {}", outcome.listing_error.cause));
    else
        result_add_line(
            arena, result,
            fmt(arena,
                "It lists {n} tool{s}. To price and check it, run: loadout scan --mcp-connect",
                outcome.tool_count));
    if (!outcome.can_renew)
        result_add_line(arena, result,
                        S("It gave no refresh token, so the login ends when this token expires."));
}

static Result login(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_LINES};
    Str server = shown_server(request->arguments.at[0]);
    SignInOptions options = read_options(context, &request->login);
    Str fault = usage_fault(&options, request->arguments.at[0]);
    if (fault.len) {
        fail_with(&result, EXIT_USAGE, fault);
        return result;
    }
    Endpoint endpoint = {0};
    if (!find_server(context, request, &endpoint, &result))
        return result;
    SignIn outcome = {.error.cause = login_obstacle(&endpoint)};
    TRY(outcome.error, endpoint.error);
    if (!context->home.len)
        outcome.error.cause = S("HOME is not set, so there is nowhere to keep a login");
    const Curl *curl = failed(outcome.error) ? NULL : curl_load(context, &outcome.error);
    if (curl) {
        progress_announce(context->progress,
                          fmt(arena, "logging in to '{}': {}", server, endpoint.summary));
        outcome = sign_in(context, curl, endpoint, options);
    }
    report_sign_in(arena, server, outcome, &result);
    return result;
}

static void log_out_of(const Context *context, const Curl *curl, Str address, Str server,
                       Result *result)
{
    Arena *arena = context->arena;
    SignOut outcome = sign_out(context, curl, address);
    if (failed(outcome.error))
        fail_with(result, EXIT_FAILED,
                  fmt(arena, "cannot log out of '{}': {}", server, outcome.error.cause));
    else if (!outcome.was_signed_in)
        result_add_line(arena, result, fmt(arena, "There is no login for '{}'.", server));
    else
        result_add_line(arena, result,
                        fmt(arena, "Logged out of '{}'. Its tokens are {}.", server,
                            outcome.is_revoked ? "revoked and deleted" : "deleted"));
    if (failed(outcome.revocation_error))
        PUSH(arena, result->notices,
             fmt(arena, "the tokens of '{}' were not revoked: {}", server,
                 outcome.revocation_error.cause));
}

static void log_out_of_all(const Context *context, const Curl *curl, Result *result)
{
    Logins logins = logins_read(context->arena, context);
    FOR_EACH (stored, logins)
        log_out_of(context, curl, stored.address, shown_server(stored.address), result);
    if (!logins.len)
        result_add_line(context->arena, result, S("There are no logins."));
}

// A login outlives its server's entry, and then has no name.
static void log_out_of_one(const Context *context, const Request *request, const Curl *curl,
                           Result *result)
{
    Arena *arena = context->arena;
    Endpoint endpoint = {0};
    size_t before = logins_read(arena, context).len;
    if (find_server(context, request, &endpoint, result))
        log_out_of(context, curl, login_address(arena, curl, endpoint.url),
                   shown_server(request->arguments.at[0]), result);
    if (before && logins_read(arena, context).len == before)
        PUSH(arena, result->notices,
             fmt(arena, "{n} login{s} left; logout also takes a server's exact address, or --all",
                 before));
}

static Result logout(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_LINES};
    if (request->all == (request->arguments.len > 0)) {
        fail_with(&result, EXIT_USAGE, S("logout takes either a SERVER or --all"));
        return result;
    }
    const Curl *curl = load_curl(context, &result);
    if (!curl)
        return result;
    size_t damaged = logins_remove_damaged(arena, context);
    if (damaged)
        PUSH(
            arena, result.notices,
            fmt(arena, "deleted {n} damaged login{s}, whose tokens could not be revoked", damaged));
    if (request->all)
        log_out_of_all(context, curl, &result);
    else
        log_out_of_one(context, request, curl, &result);
    return result;
}

const Operation LOGIN_OPERATION = {
    .name = "login",
    .purpose = TO_SET_UP,
    .summary = "Log in to a hosted MCP server, so that --mcp-connect can list it",
    .description =
        "SERVER is a server's name or address. Opens $BROWSER or the system's browser, and prints "
        "the address too; over SSH, paste back the address at which the browser ends. The tokens "
        "are loadout's own, and are kept in ~/.loadout/logins and renewed as needed. A client's "
        "secret is read from " SECRET_VARIABLE
        ". With a secret or a key, SERVER must be an address.",
    .arguments = "SERVER",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(
        SCOPE_OPTIONS,
        OPTION("client-id", login.client_id, "ID", "A client that you have registered beforehand"),
        OPTION("client-key", login.client_key, "FILE",
               "That client's private key, with which openssl signs, in place of a secret"),
        OPTION("key-id", login.key_id, "ID",
               "The name that the authorization server has for that key"),
        OPTION("client-metadata", login.client_metadata, "URL",
               "A client metadata document that you host, for a server that takes one"),
        OPTION("client-credentials", login.client_credentials, NULL,
               "Log in with no browser, as the client in " ID_VARIABLE),
        OPTION("redirect", login.redirect, "URL",
               "The loopback address that the client is registered with (default: any free port)"),
        OPTION("issuer", login.issuer, "URL", "Accept only this authorization server"),
        OPTION("scopes", login.scope, "WORDS",
               "Ask for these scopes, not for those that the server names")),
    .examples = "loadout login tracker\n"
                "loadout login tracker --client-id 4f2a --redirect http://localhost:8765/callback",
    .exit_codes = "0 logged in, or no login is needed; 1 refused or failed; 2 wrong usage",
    .run = login,
};

const Operation LOGOUT_OPERATION = {
    .name = "logout",
    .purpose = TO_SET_UP,
    .summary = "Delete loadout's tokens for a hosted MCP server",
    .description = "SERVER is a server's name or address. Its authorization server is asked to "
                   "revoke the tokens, if it offers that. Your agents' own logins are not touched.",
    .arguments = "[SERVER]",
    .most_arguments = 1,
    .options = OPTIONS(SCOPE_OPTIONS, OPTION("all", all, NULL, "Log out of every server")),
    .examples = "loadout logout tracker\n"
                "loadout logout --all",
    .exit_codes = "0 logged out, or there was no login; 1 failed; 2 wrong usage",
    .run = logout,
};
