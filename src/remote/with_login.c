// Uses a stored login, and renews it when it is about to expire or is turned away. An issuer takes
// a refresh token only once, so a renewal holds the login's lock from reading it to storing the new
// one, and is not cut short by Ctrl-C.
#include "remote/oauth/oauth.h"
#include "remote/sign_in.h"

#include <time.h>

enum { EXPIRY_MARGIN_SECONDS = 30 };

Str login_obstacle(const Endpoint *endpoint)
{
    if (!endpoint->url.len)
        return S("it is a local program, which takes its credentials from variables");
    FOR_EACH (header, endpoint->headers)
        if (str_in_nocase(str_cut(&header, ':'), "authorization"))
            return S("its entry has an Authorization header, which is sent in place of a login");
    if (!url_is_confidential(endpoint->url))
        return S("its address is not HTTPS, so a token would travel in the clear");
    return S("");
}

bool denial_asks_for_login(Arena *arena, Denial denial)
{
    if (denial.is_from_other_origin)
        return false;
    return denial.status == 401 ||
           str_is(challenge_parse(arena, denial.challenge).error, "insufficient_scope");
}

static void renew_and_store(OAuth *o, Login *login)
{
    // Written first as it is: a new token that could not be stored would be the end of the login.
    Error error = login_write(o->arena, o->context, login);
    if (!failed(error) && (oauth_renew(o, login) || !login->access_token.len))
        error = login_write(o->arena, o->context, login);
    if (failed(error))
        oauth_fail(o, "~/.loadout/logins cannot be written: {}", error.cause);
}

static Error renew(Arena *arena, const Context *context, const Curl *curl, Login *login)
{
    OAuth o = oauth_new(arena, context, curl, login->address, S(""));
    FolderLock lock = login_lock(arena, context, login->address);
    if (failed(lock.error))
        return new_error(arena, "~/.loadout/logins cannot be locked: {}", lock.error.cause);
    Str stale = login->access_token;
    *login = login_read(arena, context, login->address);
    // Otherwise another run has renewed it meanwhile, or logged out.
    if (str_eq(login->access_token, stale) && login_can_renew(login))
        renew_and_store(&o, login);
    folder_unlock(lock);
    return o.error;
}

// They go in front: a shorter secret that was masked first could leave the rest of a token.
static void use_login(Arena *arena, Endpoint *endpoint, const Login *login)
{
    OAuth o = {.arena = arena};
    oauth_keep_secret(&o, login->access_token);
    oauth_keep_secret(&o, login->refresh_token);
    oauth_keep_secret(&o, login->client.secret);
    FOR_EACH (secret, endpoint->secrets)
        PUSH(arena, o.secrets, secret);
    endpoint->secrets = o.secrets;
    endpoint->access_token = login->access_token;
}

static bool is_unauthorized(const Listing *listing)
{
    return listing->denial.status == 401 && !listing->denial.is_from_other_origin;
}

static void explain_denial(Arena *arena, Listing *listing, const Login *login, Error renewal)
{
    if (failed(renewal) && login->access_token.len)
        listing->error = new_error(arena, "its login could not be renewed: {}", renewal.cause);
    else
        listing->error = new_error(arena, "its login has expired or was revoked (HTTP 401)");
}

Listing list_tools_with_login(Arena *arena, const Context *context, Endpoint *endpoint,
                              const Curl *curl, const atomic_bool *cancelled)
{
    Login login = {0};
    if (!login_obstacle(endpoint).len)
        login = login_read(arena, context, login_address(arena, curl, endpoint->url));
    if (!login.address.len)
        return mcp_list_tools(arena, endpoint, curl, cancelled);

    use_login(arena, endpoint, &login);
    bool is_due = login.expires && login.expires - EXPIRY_MARGIN_SECONDS <= time(NULL);
    Error renewal = {0};
    if (is_due && login_can_renew(&login)) {
        renewal = renew(arena, context, curl, &login);
        use_login(arena, endpoint, &login);
    }
    Listing listing = mcp_list_tools(arena, endpoint, curl, cancelled);
    if (is_unauthorized(&listing) && !is_due && login_can_renew(&login) && !*cancelled) {
        renewal = renew(arena, context, curl, &login);
        use_login(arena, endpoint, &login);
        if (!failed(renewal))
            listing = mcp_list_tools(arena, endpoint, curl, cancelled);
    }
    if (is_unauthorized(&listing))
        explain_denial(arena, &listing, &login, renewal);
    return listing;
}
