#include "format/secret.h"

#include "format/url.h"

enum { SHORTEST_TOKEN = 20 };

#define TOKEN_CHARACTERS ALNUM "_-"

static const char VENDOR_PREFIXES[] =
    "sk- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- "
    "AKIA ASIA AIza ya29. xoxb- xoxp- xoxa- xoxr- xoxs- xapp- hf_ npm_ pypi- dop_v1_ shpat_ sbp_ "
    "lin_api_ ntn_ figd_ gsk_ xai- pplx- tvly- sntrys_ sntryu_ ctx7sk- eyJ";

// Splits at punctuation and at camelCase humps.
static bool next_word(Str *rest, Str *word)
{
    *rest = str_skip(*rest, str_span_not(*rest, LOWER UPPER));
    size_t capitals = str_span(*rest, UPPER);
    *word = str_take(*rest, capitals + str_span(str_skip(*rest, capitals), LOWER));
    *rest = str_skip(*rest, word->len);
    return word->len > 0;
}

static bool ends_nocase(Str word, Str suffix)
{
    return word.len >= suffix.len && str_eq_nocase(str_skip(word, word.len - suffix.len), suffix);
}

bool name_is_secret(Str name)
{
    Str last = {0};
    Str before = {0};
    for (Str word; next_word(&name, &word); last = word)
        before = last;
    FOR_EACH_FIELD (suffix, S("token secret password passwd passphrase apikey accesskey secretkey"),
                    ' ')
        if (ends_nocase(last, suffix))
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

// ${VAR}, {env:VAR} or <your key>: the value is supplied elsewhere.
static bool is_reference_or_placeholder(Str value)
{
    if (str_has(value, "${") && str_has(value, "}"))
        return true;
    Str name = value;
    if (str_eat(&name, "$") || (str_eat(&name, "%") && str_eat_end(&name, "%")))
        return str_all(name, UPPER DIGITS "_") || str_starts(name, "(");
    return str_starts(value, "{env:") || str_starts(value, "{file:") || str_starts(value, "{{") ||
           (str_starts(value, "<") && str_ends(value, ">")) ||
           str_in_nocase(str_take(value, 5), "your_ your-");
}

static bool starts_like_vendor_token(Str value)
{
    FOR_EACH_FIELD (prefix, str(VENDOR_PREFIXES), ' ')
        if (value.len > prefix.len && str_eq(str_take(value, prefix.len), prefix))
            return true;
    return false;
}

static bool has_letter_and_digit(Str value)
{
    return str_any(value, DIGITS) && str_any(value, LOWER UPPER);
}

static bool is_location(Str value)
{
    Str extension = str_skip(value, str_find_last(value, '.') + 1);
    return str_has(value, "://") || is_one_of(value.ptr[0], "/~") || str_starts(value, "./") ||
           str_starts(value, "../") || str_starts(str_skip(value, 1), ":\\") ||
           (str_starts(value, "$") && str_has(value, "/")) ||
           (extension.len < value.len && str_in(extension, "json pem key p12 crt txt yaml yml"));
}

// A model id or a package name is long too, but it is made of short words and numbers.
static bool has_random_run(Str text, size_t shortest)
{
    for (size_t run; text.len; text = str_skip(text, run + 1)) {
        run = str_span(text, ALNUM);
        if (run >= shortest && has_letter_and_digit(str_take(text, run)))
            return true;
    }
    return false;
}

static bool is_uuid_of_something(Str name, Str value)
{
    return ends_nocase(name, S("id")) && value.len == 36 && str_count(value, '-') == 4;
}

// "${KEY:-fallback}" hands out its fallback.
static Str without_variable(Str value)
{
    size_t fallback =
        str_starts(value, "${") && str_ends(value, "}") ? str_find(value, S(":-")) : NOT_FOUND;
    return fallback == NOT_FOUND ? value : str_skip(str_take(value, value.len - 1), fallback + 2);
}

bool is_credential(Str name, Str value)
{
    Str fallback = without_variable(value);
    if (fallback.len != value.len)
        return is_vendor_token(fallback) || (name_is_secret(name) && has_random_run(fallback, 16));
    if (!value.len || is_reference_or_placeholder(value))
        return false;
    if (starts_like_vendor_token(value) && (is_lower(value.ptr[0]) || is_vendor_token(value)))
        return true;
    if (name_is_public(name) || is_location(value))
        return false;
    if (name_is_secret(name))
        return !str_in_nocase(value, "true false none 0 1");
    return value.len >= 32 && !str_has(value, " ") && has_random_run(value, 8) &&
           !is_uuid_of_something(name, value);
}

bool looks_generated(Str word)
{
    return word.len >= 32 && str_all(word, TOKEN_CHARACTERS "=") && str_any(word, UPPER) &&
           str_any(word, LOWER) && has_random_run(word, 16);
}

bool is_vendor_token(Str word)
{
    if (word.len < SHORTEST_TOKEN || !starts_like_vendor_token(word))
        return false;
    for (size_t run; word.len; word = str_skip(word, run + 1)) {
        run = str_span(word, ALNUM);
        Str part = str_take(word, run);
        if (run >= 20 || (run >= 12 && has_letter_and_digit(part)))
            return true;
    }
    return false;
}

bool url_has_credential(Str text)
{
    Url url = url_parse(text);
    Str password = url.user;
    Str user = str_cut(&password, ':');
    if (password.len ? !is_reference_or_placeholder(password) && !str_ends(password, "}")
                     : is_credential(S(""), user))
        return true;
    FOR_EACH_FIELD (segment, url.path, '/')
        if (is_vendor_token(segment) || looks_generated(segment))
            return true;
    FOR_EACH_FIELD (pair, url.query, '&') {
        Str value = pair;
        Str name = str_cut(&value, '=');
        if ((name_is_secret(name) || is_vendor_token(value)) && is_credential(name, value))
            return true;
    }
    return false;
}

// The length of "user:password" at the start of what follows "://", or 0.
static size_t password_length(Str rest)
{
    Str user = str_take(rest, str_span_not(rest, "@/ \t\n\"'"));
    return str_at(rest, user.len) == '@' && str_has(user, ":") ? user.len : 0;
}

static bool is_word_character(char c)
{
    return is_alnum(c) || c == '_' || c == '-';
}

// Looks back from where such a word would end, so that most bytes are not looked at.
static bool has_word_as_long_as_a_token(Str text)
{
    for (size_t end = SHORTEST_TOKEN; end <= text.len;) {
        size_t run = 0;
        while (run < SHORTEST_TOKEN && is_word_character(text.ptr[end - 1 - run]))
            run++;
        if (run == SHORTEST_TOKEN)
            return true;
        end += SHORTEST_TOKEN - run;
    }
    return false;
}

static Str mask(Arena *arena, Str text, bool with_passwords)
{
    if (!has_word_as_long_as_a_token(text) && !(text.len && memchr(text.ptr, '@', text.len)))
        return text;
    Buf out = buf_new(arena);
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        Str rest = str_skip(text, at);
        size_t secret =
            with_passwords && str_ends(str_take(text, at), "://") ? password_length(rest) : 0;
        size_t word = 0;
        while (is_word_character(str_at(rest, word)))
            word++;
        if (!secret && is_vendor_token(str_take(rest, word)))
            secret =
                str_span(rest, str_starts(rest, "eyJ") ? TOKEN_CHARACTERS "." : TOKEN_CHARACTERS);
        if (secret) {
            PUT(&out, "{}[redacted]", str_skip(str_take(text, at), copied));
            copied = at + secret;
        }
        at += MAX(secret, MAX(word, 1));
    }
    if (!copied)
        return text;
    buf_add(&out, str_skip(text, copied));
    return buf_str(&out);
}

Str mask_secrets(Arena *arena, Str text)
{
    return mask(arena, text, true);
}

Str mask_known_secrets(Arena *arena, Str text, Strs secrets)
{
    FOR_EACH (secret, secrets)
        if (str_find(text, secret) != NOT_FOUND)
            text = str_replace(arena, text, str_c(arena, secret), S("[redacted]"));
    return mask(arena, text, false);
}
