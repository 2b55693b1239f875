// The user's part of a login: the browser goes to the authorization server and comes back with a
// code. Any web page can reach a port on loopback, so only an answer with this login's `state`
// counts, and no other can end the wait.
#include "remote/oauth/oauth.h"

#include "base/base64.h"
#include "base/browser.h"
#include "base/file.h"
#include "base/sha256.h"
#include "base/utf8.h"
#include "format/redirect.h"
#include "format/url.h"

enum { WAIT_MS = 5 * 60 * 1000 };

static Str authorization_url(OAuth *o, const Authority *authority, const Login *login,
                             const Consent *consent, Str state)
{
    Arena *arena = o->arena;
    Str rest = oauth_allow(o, authority->authorization_endpoint);
    Str own_query = str_cut(&rest, '#');
    Str page = str_cut(&own_query, '?');
    Sha256 hash = sha256_start();
    Buf query = buf_new(arena);
    buf_add(&query, own_query);
    form_add(&query, "response_type", S("code"));
    form_add(&query, "client_id", login->client.id);
    form_add(&query, "redirect_uri", consent->redirect);
    form_add(&query, "state", state);
    form_add(&query, "code_challenge",
             to_base64url(arena, sha256_bytes(arena, sha256_add(&hash, consent->verifier))));
    form_add(&query, "code_challenge_method", S("S256"));
    form_add(&query, "resource", login->resource);
    form_add(&query, "scope", login->scope);
    // OpenID servers ignore that scope without it.
    if (str_in(S("offline_access"), str_c(arena, login->scope)))
        form_add(&query, "prompt", S("consent"));
    // No quote, space or control character is left for an opener or a terminal to act on.
    Str url = percent_encoded(arena, fmt(arena, "{}?{}", page, buf_str(&query)), ":/?&=%+,@[]");
    Error error = guard_url(arena, o->network, url);
    if (failed(error))
        oauth_stop(o, error.cause);
    return url;
}

// One program, perhaps with arguments, among which %s stands for the address.
static Strs browser_arguments(const Context *context, Str command, Str url)
{
    Arena *arena = context->arena;
    Strs words = {0};
    if (str_any(command, PATH_SEPARATORS) && file_is_program(command))
        PUSH(arena, words, command);
    else
        FOR_EACH_FIELD (word, command, ' ')
            if (word.len)
                PUSH(arena, words, words.len ? str_replace(arena, word, "%s", url) : word);
    if (!words.len)
        return words;
    if (!str_has(command, "%s"))
        PUSH(arena, words, url);
    if (!str_any(words.at[0], PATH_SEPARATORS))
        words.at[0] = find_program(arena, context_variable(context, S("PATH")), words.at[0]);
    return words;
}

static bool start_browser(const Context *context, Str command, Str url)
{
    Launch launch = {.arguments = browser_arguments(context, command, url)};
    Strs variables = inherited_variables(context);
    FOR_EACH (variable, variables)
        if (!str_starts(variable, "LOADOUT_CLIENT_SECRET="))
            PUSH(context->arena, launch.variables, variable);
    return launch.arguments.len && launch.arguments.at[0].len &&
           start_detached(context->arena, launch);
}

// $BROWSER may be a list to try in turn, separated as PATH is.
static bool open_browser(const Context *context, Str url)
{
    Str choice = context_variable(context, S("BROWSER"));
    if (!choice.len)
        return start_browser(context, system_browser(context), url);
    if (start_browser(context, choice, url))
        return true;
    FOR_EACH_FIELD (command, choice, LIST_SEPARATOR[0])
        if (start_browser(context, command, url))
            return true;
    return false;
}

static void show_address(const Context *context, Str url)
{
    progress_announce(context->progress, open_browser(context, url)
                                             ? S("your browser is opening this address:")
                                             : S("open this address in a browser:"));
    progress_quote(context->progress, url);
    progress_announce(context->progress,
                      S("waiting for your answer. If the browser is on another machine, it ends at "
                        "a page that does not load; paste that page's address here"));
}

// The page holds nothing that the request brought.
static void reply(Loopback *loopback, const char *status, const char *text)
{
    Arena scratch = {0};
    loopback_reply(loopback, fmt(&scratch,
                                 "HTTP/1.1 {}\r\nContent-Type: text/plain; charset=utf-8\r\n"
                                 "Content-Length: {}\r\nCache-Control: no-store\r\n"
                                 "Connection: close\r\n\r\n{}",
                                 status, strlen(text), text));
    arena_free(&scratch);
}

static Redirect redirect_of(Arena *arena, Arrival arrival)
{
    if (arrival.is_pasted)
        return redirect_of_address(arena, arrival.text);
    return redirect_of_request(arena, arrival.text);
}

// Turns away all but this login's answer, and says why in `complaint`.
static bool is_awaited(Loopback *loopback, Arrival arrival, Str state, Str *complaint)
{
    Arena scratch = {0};
    Redirect redirect = redirect_of(&scratch, arrival);
    bool is_answer = redirect.code.len || redirect.error.len;
    bool is_ours = is_answer && str_eq(redirect.state, state);
    arena_free(&scratch);
    if (is_ours) {
        reply(loopback, "200 OK",
              "loadout has your answer. Close this tab and return to the terminal.\n");
    } else if (is_answer) {
        reply(loopback, "400 Bad Request", "This answer is not for the login that is waiting.\n");
        *complaint = S("ignored an answer whose 'state' is not this login's; still waiting");
    } else if (!arrival.is_pasted) {
        reply(loopback, "404 Not Found", "Nothing is here.\n");
    } else if (utf8_trim(arrival.text).len) {
        *complaint =
            S("that is not the address of an answer, which has 'code=' in it; still waiting");
    }
    return is_ours;
}

static bool await_answer(OAuth *o, Loopback *loopback, Str state, Redirect *redirect)
{
    enum { MOST_COMPLAINTS = 10 };
    int64_t deadline = clock_ms() + WAIT_MS;
    size_t complaints = 0;
    for (Arrival arrival; loopback_wait(loopback, deadline, &arrival);) {
        Str complaint = {0};
        if (is_awaited(loopback, arrival, state, &complaint)) {
            *redirect = redirect_of(o->arena, arrival);
            return true;
        }
        if (complaint.len && complaints++ < MOST_COMPLAINTS)
            progress_announce(o->context->progress, complaint);
    }
    return oauth_fail(o, "no answer came in 5 minutes");
}

// RFC 9207: an answer from another issuer is not to be believed, even in what its error says.
static bool check_answer(OAuth *o, const Authority *authority, Redirect redirect)
{
    if (redirect.has_issuer && !str_eq(redirect.issuer, authority->issuer))
        return oauth_fail(o, "the answer is from another issuer than {}", authority->issuer);
    if (!redirect.has_issuer && authority->names_itself)
        return oauth_fail(o, "the answer does not name its issuer, as {} promises to",
                          authority->issuer);
    if (redirect.error.len)
        return oauth_fail(o, "its authorization server refused the login: {}",
                          oauth_quote(o, redirect.error, redirect.error_description));
    return true;
}

bool oauth_ask_user(OAuth *o, const Authority *authority, const Login *login, Loopback *loopback,
                    Consent *consent)
{
    Str state = oauth_random_word(o);
    consent->verifier = oauth_random_word(o);
    oauth_keep_secret(o, consent->verifier);
    Str url = authorization_url(o, authority, login, consent, state);
    if (failed(o->error))
        return false;
    show_address(o->context, url);
    Redirect redirect = {0};
    if (!await_answer(o, loopback, state, &redirect))
        return false;
    consent->code = redirect.code;
    oauth_keep_secret(o, consent->code);
    return check_answer(o, authority, redirect);
}
