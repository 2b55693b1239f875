// One server's login, and the store of them in ~/.loadout/logins. A login is found by the server's
// address and never by its name, which any project could reuse.
#pragma once

#include "base/http.h"
#include "base/write.h"

// loadout, as one authorization server knows it.
typedef struct {
    Str id, secret;
    Str key_file, key_id; // Of a private key, which takes the place of a secret
    Str auth_method;      // At the token endpoint: none, client_secret_basic and so on
    Str redirect;         // The one that the user asked for, if any
    bool is_given;        // By the user, and so worth keeping for the next login
} Client;

typedef struct {
    Str address; // The server's, from login_address(). Empty if there is no login
    Str resource, issuer, token_endpoint, revocation_endpoint, scope;
    Client client;
    bool has_no_user;                // Its tokens come from the client's own credentials
    Str access_token, refresh_token; // Empty once the issuer has refused to renew them
    int64_t expires;                 // In seconds since 1970; 0 if unknown
} Login;

typedef VEC(Login) Logins;

// One spelling for a server's URL. Empty if it is no web address.
Str login_address(Arena *arena, const Curl *curl, Str url);

// A corrupt one counts as none.
Login login_read(Arena *arena, const Context *context, Str address);
Logins logins_read(Arena *arena, const Context *context);

// The sole right to renew or change that login, which the next two need.
FolderLock login_lock(Arena *arena, const Context *context, Str address);
Error login_write(Arena *arena, const Context *context, const Login *login);
Error login_remove(Arena *arena, const Context *context, Str address);
// A file that cannot be read as a login may still hold its tokens. Returns how many were deleted.
size_t logins_remove_damaged(Arena *arena, const Context *context);
