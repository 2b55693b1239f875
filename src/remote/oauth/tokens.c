// What loadout asks of an authorization server directly: to register it (RFC 7591), to issue and
// renew tokens (OAuth 2.1), and to revoke them (RFC 7009).
#include "remote/oauth/oauth.h"

#include "base/base64.h"
#include "format/json.h"
#include "format/redirect.h"
#include "format/url.h"

#include <time.h>

enum { LONGEST_TOKEN = 32 * 1024 };

#define SECRET_METHODS "client_secret_basic client_secret_post"

// With no list, RFC 8414 makes it the first of the two.
static Str secret_method(const Authority *authority)
{
    FOR_EACH_FIELD (method, S(SECRET_METHODS), ' ')
        if (!authority->auth_methods.len || strs_have(authority->auth_methods, method))
            return method;
    return S("none");
}

Str oauth_auth_method(const Authority *authority, const Client *client)
{
    if (client->key_file.len)
        return S("private_key_jwt");
    return client->secret.len ? secret_method(authority) : S("none");
}

static Str registration_text(Arena *arena, const Authority *authority, Str redirect, Str scope)
{
    bool may_be_public =
        !authority->auth_methods.len || strs_have(authority->auth_methods, S("none"));
    Value *client = value_map(arena);
    value_put_text(arena, client, "client_name", S("loadout"));
    value_put_text(arena, client, "application_type", S("native"));
    value_put(arena, client, "redirect_uris",
              value_strings(arena, (Strs){.at = &redirect, .len = 1}));
    value_put(arena, client, "grant_types",
              value_strings(arena, strs_split(arena, S("authorization_code refresh_token"), ' ')));
    value_put(arena, client, "response_types",
              value_strings(arena, strs_split(arena, S("code"), ' ')));
    value_put_text(arena, client, "token_endpoint_auth_method",
                   may_be_public ? S("none") : secret_method(authority));
    if (scope.len)
        value_put_text(arena, client, "scope", scope);
    return json_text(arena, client, JSON_COMPACT);
}

bool oauth_register(OAuth *o, const Authority *authority, Str redirect, Str scope, Client *client)
{
    HttpRequest request = {.method = "POST",
                           .url = authority->registration_endpoint,
                           .body = registration_text(o->arena, authority, redirect, scope)};
    PUSH(o->arena, request.headers, S("Content-Type: application/json"));
    Response response = oauth_request(o, request);
    client->id = value_get_text(response.json, "client_id");
    client->secret = value_get_text(response.json, "client_secret");
    client->auth_method = value_get_text(response.json, "token_endpoint_auth_method");
    oauth_keep_secret(o, client->secret);
    if (!client->secret.len || !str_in(client->auth_method, "none " SECRET_METHODS))
        client->auth_method = oauth_auth_method(authority, client);
    if (response.status / 100 == 2 && client->id.len)
        return true;
    if (authority->is_guessed)
        return oauth_fail(o, "it does not offer OAuth, so its entry needs a token in a header, "
                             "taken from a variable");
    return oauth_refused(o, "to register loadout, so it needs --client-id", response);
}

static Response post_as_client(OAuth *o, const Login *login, Str url, Buf *form)
{
    Arena *arena = o->arena;
    const Client *client = &login->client;
    HttpRequest request = {.method = "POST", .url = url};
    PUSH(arena, request.headers, S("Content-Type: application/x-www-form-urlencoded"));
    oauth_keep_secret(o, client->secret);
    if (str_is(client->auth_method, "client_secret_basic")) {
        Str pair = to_base64(arena, fmt(arena, "{}:{}", percent_encoded(arena, client->id, ""),
                                        percent_encoded(arena, client->secret, "")));
        oauth_keep_secret(o, pair);
        PUSH(arena, request.headers, fmt(arena, "Authorization: Basic {}", pair));
    } else {
        form_add(form, "client_id", client->id);
    }
    if (str_is(client->auth_method, "client_secret_post"))
        form_add(form, "client_secret", client->secret);
    if (client->key_file.len) {
        form_add(form, "client_assertion_type",
                 S("urn:ietf:params:oauth:client-assertion-type:jwt-bearer"));
        form_add(form, "client_assertion", oauth_assertion(o, login));
    }
    request.body = buf_str(form);
    return oauth_request(o, request);
}

static bool fits_a_header(Str token)
{
    for (size_t i = 0; i < token.len; i++)
        if ((unsigned char)token.ptr[i] <= ' ' || (unsigned char)token.ptr[i] > '~')
            return false;
    return token.len <= LONGEST_TOKEN;
}

// Some servers give the lifetime as a string.
static int64_t expiry_of(const Value *lifetime)
{
    size_t seconds = value_is_scalar(lifetime) ? str_to_count(lifetime->text) : 0;
    return seconds ? (int64_t)time(NULL) + (int64_t)MIN(seconds, INT32_MAX) : 0;
}

// GitHub's errors come with the status 200, and Slack's bearer tokens have types of their own.
static bool take_tokens(OAuth *o, Login *login, Response response)
{
    Str access = value_get_text(response.json, "access_token");
    Str refresh = value_get_text(response.json, "refresh_token");
    oauth_keep_secret(o, access);
    oauth_keep_secret(o, refresh);
    if (response.status / 100 != 2 || !access.len)
        return oauth_refused(o, "a token", response);
    if (!fits_a_header(access) || refresh.len > LONGEST_TOKEN ||
        str_in_nocase(value_get_text(response.json, "token_type"), "dpop mac"))
        return oauth_fail(o, "its authorization server gave a token that is not a bearer token");
    login->access_token = access;
    if (refresh.len)
        login->refresh_token = refresh;
    login->expires = expiry_of(value_get(response.json, "expires_in"));
    return true;
}

bool oauth_redeem(OAuth *o, Login *login, Consent consent)
{
    Buf form = buf_new(o->arena);
    form_add(&form, "grant_type", S("authorization_code"));
    form_add(&form, "code", consent.code);
    form_add(&form, "code_verifier", consent.verifier);
    form_add(&form, "redirect_uri", consent.redirect);
    form_add(&form, "resource", login->resource);
    return take_tokens(o, login, post_as_client(o, login, login->token_endpoint, &form));
}

bool login_can_renew(const Login *login)
{
    return login->has_no_user || login->refresh_token.len;
}

// Any other failure may pass, and then the tokens are still good.
static bool is_final_refusal(Response response)
{
    return response.status < 500 &&
           str_in(value_get_text(response.json, "error"),
                  "invalid_grant invalid_client unauthorized_client bad_refresh_token");
}

bool oauth_renew(OAuth *o, Login *login)
{
    Buf form = buf_new(o->arena);
    if (login->has_no_user) {
        form_add(&form, "grant_type", S("client_credentials"));
        form_add(&form, "scope", login->scope);
    } else {
        form_add(&form, "grant_type", S("refresh_token"));
        form_add(&form, "refresh_token", login->refresh_token);
    }
    form_add(&form, "resource", login->resource);
    oauth_keep_secret(o, login->refresh_token);
    Response response = post_as_client(o, login, login->token_endpoint, &form);
    if (is_final_refusal(response))
        login->access_token = login->refresh_token = S("");
    return take_tokens(o, login, response);
}

static bool revoke_token(OAuth *o, const Login *login, Str token, Str kind)
{
    if (!token.len)
        return true;
    Buf form = buf_new(o->arena);
    form_add(&form, "token", token);
    form_add(&form, "token_type_hint", kind);
    Response response = post_as_client(o, login, login->revocation_endpoint, &form);
    // Not every server can revoke an access token, which is soon to expire anyway.
    if (response.status / 100 == 2 ||
        (login->refresh_token.len && str_is(kind, "access_token") && response.status))
        return true;
    return oauth_refused(o, "to revoke them", response);
}

bool oauth_revoke(OAuth *o, const Login *login)
{
    oauth_keep_secret(o, login->access_token);
    oauth_keep_secret(o, login->refresh_token);
    return revoke_token(o, login, login->refresh_token, S("refresh_token")) &&
           revoke_token(o, login, login->access_token, S("access_token"));
}
