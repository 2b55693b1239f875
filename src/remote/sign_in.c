// A login starts by asking the server for its tools, since its refusal says how to authorize, and
// ends by asking again with the token. If the server then wants more scope, or has moved to another
// authorization server, it goes round again.
#include "remote/sign_in.h"

#include "base/map.h"
#include "format/url.h"
#include "remote/oauth/oauth.h"
#include "secret/secret.h"

enum { MOST_ROUNDS = 3 };

typedef struct {
    OAuth oauth;
    SignInOptions options;
    Endpoint endpoint;
    Authority authority;
    Login login, earlier;
    Loopback *loopback;
    Str redirect;
} Flow;

static Listing list_tools(Arena *arena, const Endpoint *endpoint, const Curl *curl)
{
    atomic_bool never = false;
    return mcp_list_tools(arena, endpoint, curl, &never);
}

// Adds those that it lacks. False if there were none.
static bool add_scopes(Arena *arena, Str *scope, Str wanted)
{
    Map known = {0};
    Buf all = buf_new(arena);
    FOR_EACH_FIELD (name, fmt(arena, "{} {}", *scope, wanted), ' ')
        if (name.len && map_add(arena, &known, name))
            PUT(&all, "{}{}", all.len ? " " : "", name);
    bool has_grown = all.len > scope->len;
    *scope = buf_str(&all);
    return has_grown;
}

static Str first_scope(const Flow *f, Challenge challenge)
{
    Arena *arena = f->oauth.arena;
    Str wanted = f->options.scope.len ? f->options.scope : challenge.scope;
    if (!wanted.len)
        wanted = strs_join(arena, f->authority.resource_scopes, " ");
    Str scope = {0};
    add_scopes(arena, &scope, wanted);
    // Alone, it would take the place of the issuer's default scopes.
    if (scope.len && f->authority.has_offline_access && !f->options.has_no_user)
        add_scopes(arena, &scope, S("offline_access"));
    return scope;
}

// A client that the user once gave serves again, but only with the issuer that it was given for.
static bool choose_client(Flow *f)
{
    const SignInOptions *options = &f->options;
    bool is_same_issuer = str_eq(f->earlier.issuer, f->authority.issuer);
    Client *client = &f->login.client;
    if (options->client_id.len) {
        if (str_eq(options->client_id, f->earlier.client.id) && !is_same_issuer &&
            !options->issuer.len)
            return oauth_fail(&f->oauth,
                              "its authorization server is now {}, and that client was "
                              "for {}; confirm the change with --issuer",
                              f->authority.issuer, f->earlier.issuer);
        *client = (Client){.id = options->client_id,
                           .secret = options->client_secret,
                           .key_file = options->key_file,
                           .key_id = options->key_id};
    } else if (options->client_metadata.len && f->authority.takes_metadata_documents) {
        *client = (Client){.id = options->client_metadata};
    } else if (f->earlier.client.is_given && !f->earlier.has_no_user && is_same_issuer) {
        *client = f->earlier.client;
    }
    client->is_given = client->id.len > 0;
    client->auth_method = oauth_auth_method(&f->authority, client);
    if (options->redirect.len)
        client->redirect = options->redirect;
    if (!client->is_given && !f->authority.registration_endpoint.len)
        return oauth_fail(&f->oauth,
                          "{} does not register clients by itself; register one there, "
                          "and give it with --client-id",
                          f->authority.issuer);
    return true;
}

static bool start_listening(Flow *f)
{
    Arena *arena = f->oauth.arena;
    f->redirect = f->login.client.redirect;
    uint16_t port = (uint16_t)str_to_count(url_parse(f->redirect).port);
    Error error = {0};
    f->loopback = loopback_open(arena, &port, &error);
    if (!f->loopback)
        return oauth_fail(&f->oauth, "loadout cannot listen for the browser's answer: {}",
                          error.cause);
    if (!f->redirect.len)
        f->redirect = fmt(arena, "http://127.0.0.1:{}/callback", port);
    return true;
}

static bool get_tokens(Flow *f)
{
    OAuth *o = &f->oauth;
    Login *login = &f->login;
    if (login->has_no_user)
        return oauth_renew(o, login);
    if (!f->authority.authorization_endpoint.len)
        return oauth_fail(o, "{} has no page for users, so it needs --client-credentials",
                          login->issuer);
    if (!f->authority.has_pkce)
        return oauth_fail(o, "{} does not offer PKCE, without which a login is not safe",
                          login->issuer);
    if (!f->loopback && !start_listening(f))
        return false;
    // A client may be held to the scope that it was registered with, so each round has its own.
    if (!login->client.is_given &&
        !oauth_register(o, &f->authority, f->redirect, login->scope, &login->client))
        return false;
    login->refresh_token = S("");
    Consent consent = {.redirect = f->redirect};
    return oauth_ask_user(o, &f->authority, login, f->loopback, &consent) &&
           oauth_redeem(o, login, consent);
}

// Starts a login afresh with the authorization server that has just been discovered.
static bool adopt_authority(Flow *f, Challenge challenge)
{
    f->login = (Login){
        .address = f->login.address,
        .resource = f->authority.resource,
        .issuer = f->authority.issuer,
        .token_endpoint = f->authority.token_endpoint,
        .revocation_endpoint = f->authority.revocation_endpoint,
        .scope = first_scope(f, challenge),
        .has_no_user = f->options.has_no_user,
    };
    return choose_client(f);
}

// False unless the denial shows something that another round could do better.
static bool prepare_next_round(Flow *f, Denial denial)
{
    OAuth *o = &f->oauth;
    Challenge challenge = challenge_parse(o->arena, denial.challenge);
    if (!denial_asks_for_login(o->arena, denial) ||
        !oauth_discover(o, f->login.address, challenge, f->options.issuer, &f->authority))
        return false;
    if (!str_eq(f->authority.issuer, f->login.issuer)) {
        progress_announce(o->context->progress,
                          S("the server has changed its authorization server"));
        f->earlier = f->login;
        return adopt_authority(f, challenge);
    }
    if (!add_scopes(o->arena, &f->login.scope, challenge.scope))
        return false;
    progress_announce(o->context->progress, S("the server asks for more scope"));
    return true;
}

static Listing get_accepted_tokens(Flow *f)
{
    OAuth *o = &f->oauth;
    for (size_t round = 1; get_tokens(f); round++) {
        f->endpoint.access_token = f->login.access_token;
        Listing listing = list_tools(o->arena, &f->endpoint, o->curl);
        if (!listing.denial.status)
            return listing;
        if (round == MOST_ROUNDS || !prepare_next_round(f, listing.denial)) {
            oauth_fail(o, "it does not accept the new token: {}", listing.error.cause);
            break;
        }
    }
    return (Listing){0};
}

static void store(OAuth *o, const Login *login)
{
    FolderLock lock = login_lock(o->arena, o->context, login->address);
    Error error = lock.error;
    if (failed(TRY(error, login_write(o->arena, o->context, login))))
        oauth_fail(o, "~/.loadout/logins cannot be written: {}", error.cause);
    folder_unlock(lock);
}

static SignIn authorize(Flow *f, Challenge challenge)
{
    OAuth *o = &f->oauth;
    f->earlier = login_read(o->arena, o->context, f->login.address);
    Listing listing = {0};
    if (adopt_authority(f, challenge))
        listing = get_accepted_tokens(f);
    if (f->loopback)
        loopback_close(f->loopback);
    if (!failed(o->error))
        store(o, &f->login);
    return (SignIn){
        .error = o->error,
        .issuer = f->login.issuer,
        .can_renew = login_can_renew(&f->login),
        .tool_count = listing.tools.len,
        .listing_error.cause = mask_known_secrets(o->arena, listing.error.cause, o->secrets),
    };
}

SignIn sign_in(const Context *context, const Curl *curl, Endpoint endpoint, SignInOptions options)
{
    Arena *arena = context->arena;
    Listing first = list_tools(arena, &endpoint, curl);
    Denial denial = first.denial;
    if (denial.is_from_other_origin)
        return (SignIn){.error.cause = S("it redirects to another origin, where a token of its "
                                         "own would not be sent; put that address in its entry")};
    if (failed(first.error) && !denial.status)
        return (SignIn){.error.cause =
                            mask_known_secrets(arena, first.error.cause, endpoint.secrets)};

    Flow f = {.options = options, .endpoint = endpoint};
    f.login.address = login_address(arena, curl, endpoint.url);
    f.oauth = oauth_new(arena, context, curl, f.login.address, denial.peer);
    f.oauth.secrets = endpoint.secrets;
    Challenge challenge = challenge_parse(arena, denial.challenge);
    if (!oauth_discover(&f.oauth, f.login.address, challenge, options.issuer, &f.authority))
        return (SignIn){.error = f.oauth.error};
    // One that lists its tools to anyone may still show more of them after a login.
    if (!denial.status && f.authority.is_guessed)
        return (SignIn){.is_needless = true};
    return authorize(&f, challenge);
}

SignOut sign_out(const Context *context, const Curl *curl, Str address)
{
    Arena *arena = context->arena;
    if (!login_read(arena, context, address).address.len)
        return (SignOut){0};
    FolderLock lock = login_lock(arena, context, address);
    // Read again, since another run may have renewed it during the wait for the lock.
    Login login = login_read(arena, context, address);
    SignOut outcome = {.error = lock.error, .was_signed_in = true};
    TRY(outcome.error, login_remove(arena, context, address));
    folder_unlock(lock);
    if (!failed(outcome.error) && login.access_token.len && login.revocation_endpoint.len) {
        OAuth o = oauth_new(arena, context, curl, address, S(""));
        outcome.is_revoked = oauth_revoke(&o, &login);
        outcome.revocation_error = o.error;
    }
    return outcome;
}
