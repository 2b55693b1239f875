// Decides whether a value is a credential, from its name and its shape. These answers become
// findings and enter their fingerprints.
#include "secret/secret.h"

#include "base/utf8.h"
#include "format/json.h"
#include "format/url.h"
#include "secret/token.h"
#include "secret/value.h"

// Splits at punctuation and at camelCase humps.
static bool next_word(Str *rest, Str *word)
{
    while (rest->len && !is_alpha(rest->ptr[0]))
        *rest = str_skip(*rest, 1);
    size_t length = 0;
    while (is_upper(str_at(*rest, length)))
        length++;
    while (is_lower(str_at(*rest, length)))
        length++;
    *word = str_take(*rest, length);
    *rest = str_skip(*rest, word->len);
    return word->len > 0;
}

bool name_is_secret(Str name)
{
    Str last = {0};
    Str before = {0};
    for (Str word; next_word(&name, &word); last = word)
        before = last;
    const Str suffixes[] = {S("token"),      S("secret"), S("password"),  S("passwd"),
                            S("passphrase"), S("apikey"), S("accesskey"), S("secretkey")};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (str_ends_nocase(last, suffixes[i]))
            return true;
    if (str_eq_nocase(last, S("key")))
        return !str_in_nocase(before,
                              "sort project partition primary foreign cache space issue board");
    return str_in_nocase(last,
                         "pass pat credential credentials auth authorization bearer cookie") ||
           (before.len && str_eq_nocase(last, S("pwd")));
}

bool name_is_public(Str name)
{
    for (Str word; next_word(&name, &word);)
        if (str_in_nocase(word,
                          "sha hash public pub pubkey publishable checksum digest fingerprint"))
            return true;
    return false;
}

bool value_is_reference(Str value)
{
    if (str_has(value, "${") && str_has(value, "}"))
        return true;
    Str name = value;
    if (str_eat(&name, "$") || (str_eat(&name, "%") && str_eat_end(&name, "%")))
        return str_all(name, UPPER DIGITS "_") || str_starts(name, "(");
    return str_starts(value, REDACTED) || str_starts(value, "{env:") ||
           str_starts(value, "{file:") || str_starts(value, "{{") ||
           (str_starts(value, "<") && str_ends(value, ">")) ||
           str_in_nocase(str_take(value, 5), "your_ your-");
}

bool value_is_location(Str value)
{
    Str extension = str_skip(value, str_find_last(value, '.') + 1);
    return str_has(value, "://") || is_one_of(value.ptr[0], "/~") || str_starts(value, "./") ||
           str_starts(value, "../") || str_starts(str_skip(value, 1), ":\\") ||
           (str_starts(value, "$") && str_has(value, "/")) ||
           (extension.len < value.len && str_in(extension, "json pem key p12 crt txt yaml yml"));
}

// The other ways in which a path starts on Windows: C:/, \\server, .\ and %NAME%\folder.
static bool is_windows_location(Str value)
{
    return (is_alpha(value.ptr[0]) && str_starts(str_skip(value, 1), ":/")) ||
           str_starts(value, "\\\\") || str_starts(value, ".\\") || str_starts(value, "..\\") ||
           (str_starts(value, "%") && str_has(value, "%\\"));
}

Str value_without_scheme(Str value)
{
    value = utf8_trim(value);
    Str rest = value;
    if (str_in_nocase(str_cut(&rest, ' '), "bearer basic token"))
        return utf8_trim(rest);
    return value;
}

static bool is_uuid_of_something(Str name, Str value)
{
    return str_ends_nocase(name, S("id")) && value.len == 36 && str_count(value, '-') == 4;
}

// "${KEY:-fallback}" hands out its fallback.
static Str without_variable(Str value)
{
    size_t fallback = str_find(value, S(":-"));
    if (fallback == NOT_FOUND || !str_starts(value, "${") || !str_ends(value, "}"))
        return value;
    return str_skip(str_take(value, value.len - 1), fallback + 2);
}

// Words that stand where the user is to put a key: "ANTHROPIC_API_KEY_HERE", "sk-your-key", "xxxx".
static bool is_blank_to_fill(Str name, Str value)
{
    if (has_mixed_run(value, 6))
        return false;
    if (str_eq(name, value) || str_ends(value, "...") || str_ends_nocase(value, S("xxxx")))
        return true;
    Str word = {0};
    Str last = {0};
    while (next_word(&value, &word)) {
        if (str_in_nocase(word, "your placeholder replace changeme"))
            return true;
        last = word;
    }
    return str_eq_nocase(last, S("here"));
}

bool is_credential(Str name, Str value)
{
    Str fallback = without_variable(value);
    if (fallback.len != value.len)
        return resembles_token(fallback) || (name_is_secret(name) && has_mixed_run(fallback, 16));
    if (!value.len || value_is_reference(value) || is_blank_to_fill(name, value))
        return false;
    // A prefix is enough, except one such as "ASIA" that ordinary settings start with too.
    const TokenKind *kind = token_kind_at(value);
    if (kind && !str_is(value, kind->prefix) && (is_lower(value.ptr[0]) || resembles_token(value)))
        return true;
    if (name_is_public(name) || value_is_location(value) || is_windows_location(value))
        return false;
    if (name_is_secret(name))
        return !str_in_nocase(value, "true false none 0 1");
    // A model id or a package name is long too, but it is made of short words and numbers.
    return value.len >= 32 && !str_has(value, " ") && has_mixed_run(value, 8) &&
           !is_uuid_of_something(name, value);
}

Str url_login(Str rest)
{
    enum { LONGEST_LOGIN = 128 };
    Str authority = str_take(rest, str_span_not(rest, "/ \t\n\"'`"));
    size_t at = str_find_last(authority, '@');
    if (at != NOT_FOUND)
        return str_take(authority, at);
    // With a "/" in it, the password's start stands where a port would.
    Str port = authority;
    str_cut(&port, ':');
    Str login = str_take(rest, str_span(str_take(rest, LONGEST_LOGIN), ALNUM ":/+=._-"));
    if (str_at(rest, login.len) == '@' && has_letter_and_digit(port))
        return login;
    return S("");
}

bool is_signature(Str name, Str value)
{
    return str_is(name, "sig") && value.len >= 20 && has_mixed_run(value, 8);
}

static bool login_has_credential(Str login)
{
    Str password = login;
    Str user = str_cut(&password, ':');
    if (!password.len)
        return is_credential(S(""), user);
    return !value_is_reference(password) && !str_ends(password, "}");
}

static bool query_has_credential(Str query)
{
    FOR_EACH_FIELD (value, query, '&') {
        Str name = str_cut(&value, '=');
        if (is_signature(name, value))
            return true;
        if ((name_is_secret(name) || resembles_token(value)) && is_credential(name, value))
            return true;
    }
    return false;
}

bool url_has_credential(Str text)
{
    Url url = url_parse(text);
    if (!url.scheme.len)
        return false;
    Str rest = str_skip(text, url.scheme.len + strlen("://"));
    Str login = url.user.len ? url.user : url_login(str_take(rest, str_span_not(rest, "?#")));
    if (login_has_credential(login) || token_at(rest).is_live)
        return true;
    FOR_EACH_FIELD (segment, url.path, '/')
        if (resembles_token(segment) || looks_generated(segment))
            return true;
    Str fragment = rest;
    str_cut(&fragment, '#');
    return query_has_credential(url.query) || query_has_credential(fragment);
}

bool header_has_credential(Str name, Str value)
{
    return is_credential(name, value_without_scheme(value));
}

// One word of a command line: "--token=x", "KEY=x", a URL, or the value of the option before it.
static bool word_has_credential(Str previous, Str word)
{
    word = str_skip(word, str_span(word, "\"'"));
    while (word.len && is_one_of(word.ptr[word.len - 1], "\"'`;"))
        word.len--;
    if (url_has_credential(word) || resembles_token(word) || looks_generated(word))
        return true;
    // Go's "user:password@tcp(host)/database" is a URL without its scheme.
    if (str_has(word, "@tcp(") && login_has_credential(url_login(word)))
        return true;

    Str value = word;
    Str name = str_cut(&value, '=');
    value = str_skip(value, str_span(value, "\"'"));
    if (value.len && !str_has(name, "/")) {
        if (name_is_secret(name))
            return is_credential(name, value);
        return word_has_credential(S(""), str_take(value, str_span_not(value, "=")));
    }
    if (str_starts(word, "-") || str_in_nocase(word, "bearer basic token"))
        return false;
    if (str_in(previous, "-k --auth"))
        return is_credential(S(""), word) ||
               (str_is(previous, "--auth") && str_any(word, DIGITS) && word.len >= 8);
    bool follows_name =
        (str_starts(previous, "-") && !str_has(previous, "=") && !str_starts(previous, "--no-")) ||
        str_ends(previous, ":") || str_in_nocase(previous, "bearer");
    return follows_name && name_is_secret(previous) && is_credential(previous, word);
}

static bool any_member_has_credential(const Value *value)
{
    FOR_EACH (member, value_members(value)) {
        Str text = value_text(member.value);
        bool is_named = name_is_secret(member.key);
        if (is_named && header_has_credential(member.key, text))
            return true;
        if ((!is_named && resembles_token(text)) || any_member_has_credential(member.value))
            return true;
    }
    return false;
}

bool structure_has_credential(Str text)
{
    Arena scratch = {0};
    bool found =
        str_starts(text, "{") && any_member_has_credential(json_parse(&scratch, text).root);
    arena_free(&scratch);
    if (!str_has(text, ";"))
        return found;
    FOR_EACH_FIELD (pair, text, ';') {
        Str value = pair;
        Str name = utf8_trim(str_cut(&value, '='));
        found |= str_all(name, ALNUM "_") && (name_is_secret(name) || str_is(name, "Pwd")) &&
                 is_credential(S("password"), value);
    }
    return found;
}

bool argument_has_credential(Str previous, Str text)
{
    Str value = text;
    Str header = str_cut(&value, ':');
    if (structure_has_credential(text) || (str_all(header, ALNUM "-_") && name_is_secret(header) &&
                                           header_has_credential(header, value)))
        return true;
    FOR_EACH_FIELD (word, text, ' ') {
        if (word_has_credential(previous, word))
            return true;
        previous = word;
    }
    return false;
}
