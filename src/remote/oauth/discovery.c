// From a server to its authorization server. The server's resource metadata (RFC 9728) names an
// issuer, whose own metadata (RFC 8414, or OpenID's) names the endpoints. A server of MCP
// 2025-03-26 lacks the first document and is its own issuer, and may lack the second too.
#include "remote/oauth/oauth.h"

#include "format/url.h"

static Str origin_of(Arena *arena, Str url)
{
    Url parts = url_parse(url);
    return fmt(arena, "{}://{}{}{}", parts.scheme, parts.host, parts.port.len ? ":" : "",
               parts.port);
}

static Str without_slash(Str text)
{
    str_eat_end(&text, "/");
    return text;
}

// The name goes between the origin and the path.
static Str well_known(Arena *arena, Str url, const char *name)
{
    return fmt(arena, "{}/.well-known/{}{}", origin_of(arena, url), name,
               without_slash(url_parse(url).path));
}

// The first document that has `key`. A server that is down must not pass for one that has none.
static const Value *first_document(OAuth *o, Strs urls, const char *key)
{
    long trouble = 0;
    FOR_EACH (url, urls) {
        Response response = oauth_request(o, (HttpRequest){.method = "GET", .url = url});
        if (response.status == 200 && value_get(response.json, key))
            return response.json;
        if (response.status >= 500 || response.status == 429)
            trouble = response.status;
    }
    if (trouble)
        oauth_fail(o, "a request for its OAuth metadata was answered with HTTP {}",
                   (size_t)trouble);
    return NULL;
}

static const Value *resource_metadata(OAuth *o, Str server, Challenge challenge)
{
    Arena *arena = o->arena;
    Strs urls = {0};
    if (challenge.resource_metadata.len)
        PUSH(arena, urls, http_resolve(arena, o->curl, server, challenge.resource_metadata));
    if (without_slash(url_parse(server).path).len)
        PUSH(arena, urls, well_known(arena, server, "oauth-protected-resource"));
    PUSH(arena, urls, well_known(arena, origin_of(arena, server), "oauth-protected-resource"));
    return first_document(o, urls, "authorization_servers");
}

// Otherwise one server could have the user fetch it a token that is meant for another.
static bool covers_server(OAuth *o, Str resource, Str server)
{
    Arena *arena = o->arena;
    resource = login_address(arena, o->curl, resource);
    Str outer = fmt(arena, "{}/", without_slash(url_parse(resource).path));
    Str inner = fmt(arena, "{}/", without_slash(url_parse(server).path));
    return str_eq(origin_of(arena, resource), origin_of(arena, server)) &&
           str_eq(str_take(inner, outer.len), outer);
}

// The two spellings lead to one document, and real servers mix them.
static bool is_same_issuer(Str a, Str b)
{
    return str_eq(without_slash(a), without_slash(b));
}

static const Value *issuer_metadata(OAuth *o, Str issuer)
{
    Arena *arena = o->arena;
    Str url = oauth_allow(o, issuer);
    Strs urls = {0};
    PUSH(arena, urls, well_known(arena, url, "oauth-authorization-server"));
    PUSH(arena, urls, well_known(arena, url, "openid-configuration"));
    if (without_slash(url_parse(url).path).len)
        PUSH(arena, urls, fmt(arena, "{}/.well-known/openid-configuration", without_slash(url)));
    return first_document(o, urls, "token_endpoint");
}

static bool lists(Arena *arena, const Value *metadata, const char *key, const char *word)
{
    return strs_have(value_texts(arena, value_get(metadata, key)), str(word));
}

static bool read_metadata(OAuth *o, const Value *metadata, Authority *a)
{
    Arena *arena = o->arena;
    Str issuer = value_get_text(metadata, "issuer");
    if (!is_same_issuer(issuer, a->issuer))
        return oauth_fail(o, "the metadata of {} is for another issuer, {}", a->issuer,
                          oauth_quote(o, issuer, S("")));
    a->issuer = issuer;
    a->authorization_endpoint = value_get_text(metadata, "authorization_endpoint");
    a->registration_endpoint = value_get_text(metadata, "registration_endpoint");
    a->revocation_endpoint = value_get_text(metadata, "revocation_endpoint");
    a->auth_methods =
        value_texts(arena, value_get(metadata, "token_endpoint_auth_methods_supported"));
    a->has_pkce = lists(arena, metadata, "code_challenge_methods_supported", "S256");
    a->has_offline_access = lists(arena, metadata, "scopes_supported", "offline_access");
    a->takes_metadata_documents =
        value_is_true(value_get(metadata, "client_id_metadata_document_supported"));
    a->names_itself =
        value_is_true(value_get(metadata, "authorization_response_iss_parameter_supported"));
    // Judged now, so that the user does not consent in vain.
    a->token_endpoint = oauth_allow(o, value_get_text(metadata, "token_endpoint"));
    return !failed(o->error);
}

static void guess_endpoints(Arena *arena, Authority *a)
{
    a->authorization_endpoint = fmt(arena, "{}/authorize", a->issuer);
    a->token_endpoint = fmt(arena, "{}/token", a->issuer);
    a->registration_endpoint = fmt(arena, "{}/register", a->issuer);
    a->has_pkce = true;
    a->is_guessed = true;
}

static bool choose_issuer(OAuth *o, Strs named, Str wanted, Authority *a)
{
    FOR_EACH (issuer, named) {
        if (!wanted.len || is_same_issuer(issuer, wanted)) {
            a->issuer = issuer;
            return true;
        }
    }
    if (!named.len)
        return oauth_fail(o, "its metadata names no authorization server");
    return oauth_fail(o, "its authorization server is {}, not {}",
                      oauth_quote(o, strs_join(o->arena, named, " or "), S("")), wanted);
}

bool oauth_discover(OAuth *o, Str server, Challenge challenge, Str issuer, Authority *authority)
{
    Arena *arena = o->arena;
    Str origin = origin_of(arena, server);
    *authority =
        (Authority){.resource = fmt(arena, "{}{}", origin, without_slash(url_parse(server).path))};
    Strs issuers = {.at = &origin, .len = 1};
    const Value *resource = resource_metadata(o, server, challenge);
    if (resource) {
        authority->resource = value_get_text(resource, "resource");
        authority->resource_scopes = value_texts(arena, value_get(resource, "scopes_supported"));
        issuers = value_texts(arena, value_get(resource, "authorization_servers"));
    }
    if (!covers_server(o, authority->resource, server))
        return oauth_fail(o, "its metadata is for another resource, '{}'",
                          oauth_quote(o, authority->resource, S("")));
    if (!choose_issuer(o, issuers, issuer, authority))
        return false;
    const Value *metadata = issuer_metadata(o, authority->issuer);
    if (metadata)
        return read_metadata(o, metadata, authority);
    if (resource)
        return oauth_fail(o, "its authorization server, {}, has no metadata", authority->issuer);
    guess_endpoints(arena, authority);
    return !failed(o->error);
}
