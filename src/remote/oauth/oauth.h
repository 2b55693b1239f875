// The steps of OAuth as the MCP specification has them. Each takes an OAuth, and returns false once
// it has put a failure there. Every address that a server names passes the guard before it is used.
#pragma once

#include "base/loopback.h"
#include "format/challenge.h"
#include "format/value.h"
#include "remote/oauth/guard.h"
#include "remote/oauth/login.h"

typedef struct {
    Arena *arena;
    const Context *context;
    const Curl *curl;
    Network network; // The MCP server's
    Strs secrets;    // Every credential so far, which nothing printed or stored may repeat
    Error error;
} OAuth;

// requests.c

// `peer` is the IP address at which the server answered, if it has.
OAuth oauth_new(Arena *arena, const Context *context, const Curl *curl, Str server, Str peer);
// Keeps the first failure, without its secrets.
bool oauth_stop(OAuth *o, Str cause);
#define oauth_fail(o, ...) oauth_stop(o, fmt((o)->arena, __VA_ARGS__))
void oauth_keep_secret(OAuth *o, Str value);
// One that nobody can guess.
Str oauth_random_word(OAuth *o);
// "invalid_grant (The code was used)": a server's own words, cut short.
Str oauth_quote(OAuth *o, Str error, Str description);

// The URL in its normal form; empty if the server may not name it.
Str oauth_allow(OAuth *o, Str url);

typedef struct {
    long status;       // 0 on a failure
    const Value *json; // NULL unless the body is a JSON object
} Response;

Response oauth_request(OAuth *o, HttpRequest request);
// Fails with "it refused WHAT" and the reason that the response gives.
bool oauth_refused(OAuth *o, const char *what, Response response);

// discovery.c

typedef struct {
    Str resource;
    Strs resource_scopes;
    Str issuer, authorization_endpoint, token_endpoint, registration_endpoint, revocation_endpoint;
    Strs auth_methods;
    bool has_pkce, takes_metadata_documents, names_itself, has_offline_access;
    bool is_guessed; // No document describes it, so these are the paths of MCP 2025-03-26
} Authority;

// `issuer`, if the user gave one, is the only authorization server to accept.
bool oauth_discover(OAuth *o, Str server, Challenge challenge, Str issuer, Authority *authority);

// tokens.c

// How a client with this key, this secret or neither proves itself.
Str oauth_auth_method(const Authority *authority, const Client *client);
bool oauth_register(OAuth *o, const Authority *authority, Str redirect, Str scope, Client *client);

typedef struct {
    Str code, verifier, redirect;
} Consent;

// These put new tokens in the login. If the issuer refuses to renew, the old ones are cleared.
bool oauth_redeem(OAuth *o, Login *login, Consent consent);
bool oauth_renew(OAuth *o, Login *login);
bool login_can_renew(const Login *login);
bool oauth_revoke(OAuth *o, const Login *login);

// assertion.c

// A JWT, signed with the client's key, by which it proves itself to its issuer. Empty on a failure.
Str oauth_assertion(OAuth *o, const Login *login);

// consent.c

// Sends the user to the authorization server, and waits for its answer at `consent->redirect`.
bool oauth_ask_user(OAuth *o, const Authority *authority, const Login *login, Loopback *loopback,
                    Consent *consent);
