// Logging in to a server and out of it, and listing its tools with a stored login.
#pragma once

#include "remote/mcp.h"
#include "remote/oauth/login.h"

// What the user said. Any of it may be empty.
typedef struct {
    Str client_id, client_secret, key_file, key_id, client_metadata, redirect, issuer, scope;
    bool has_no_user; // The client's own credentials are enough
} SignInOptions;

typedef struct {
    Error error;
    bool is_needless; // The server lists its tools to anyone, and offers no login
    Str issuer;
    bool can_renew;
    size_t tool_count;
    Error listing_error; // The login is stored, but the server then failed in another way
} SignIn;

SignIn sign_in(const Context *context, const Curl *curl, Endpoint endpoint, SignInOptions options);

typedef struct {
    Error error;
    bool was_signed_in, is_revoked;
    Error revocation_error;
} SignOut;

// Forgets the login, and asks its issuer to revoke the tokens. `address` is from login_address().
SignOut sign_out(const Context *context, const Curl *curl, Str address);

// with_login.c

// Why no login can serve this endpoint; empty if one can.
Str login_obstacle(const Endpoint *endpoint);
// Whether the server wants a token, or one with more scope.
bool denial_asks_for_login(Arena *arena, Denial denial);
// As mcp_list_tools(), with the server's login if it has one, which is renewed as needed. It never
// asks the user. The login's credentials are added to the endpoint's secrets, from `arena`.
Listing list_tools_with_login(Arena *arena, const Context *context, Endpoint *endpoint,
                              const Curl *curl, const atomic_bool *cancelled);
