#include "secret/secret.h"

#include "format/url.h"

// A value is judged by its start, which keeps masking linear.
enum { SHORTEST_TOKEN = 20, LONGEST_JUDGED = 128 };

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

// "transformers2training": few digits, capitals only where a word starts, and it can be spoken.
static bool reads_as_words(Str run)
{
    size_t digits = 0;
    size_t vowels = 0;
    size_t consonants_in_a_row = 0;
    for (size_t at = 0; at < run.len; at++) {
        char c = run.ptr[at];
        bool is_vowel = is_one_of(to_lower(c), "aeiouy");
        digits += is_digit(c);
        vowels += is_vowel;
        consonants_in_a_row = is_vowel || !is_lower(c) ? 0 : consonants_in_a_row + 1;
        if (consonants_in_a_row > 4)
            return false;
        if (is_upper(c) && !(is_lower(str_at(run, at + 1)) && is_lower(str_at(run, at + 2))))
            return false;
    }
    size_t letters = run.len - digits;
    return digits <= 3 && vowels * 4 >= letters && vowels * 5 <= letters * 3;
}

bool is_vendor_token(Str word)
{
    if (word.len < SHORTEST_TOKEN || !starts_like_vendor_token(word))
        return false;
    for (size_t run; word.len; word = str_skip(word, run + 1)) {
        run = str_span(word, ALNUM);
        Str part = str_take(word, run);
        if ((run >= 20 || (run >= 12 && has_letter_and_digit(part))) && !reads_as_words(part))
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

static Str leading_word(Str text)
{
    size_t length = 0;
    while (is_word_character(str_at(text, length)))
        length++;
    return str_take(text, length);
}

// A value ends at shell syntax, so that a fake secret cannot hide a command from its reviewer.
static Str leading_value(Str text)
{
    size_t length = 0;
    for (; length < text.len; length++) {
        unsigned char c = (unsigned char)text.ptr[length];
        if (is_alnum(c))
            continue;
        if (c <= ' ' || c > '~' || is_one_of(c, ";|&`\"'<>()[]{},\\"))
            break;
        if (c == '$' && is_one_of(str_at(text, length + 1), "({"))
            break;
    }
    while (length && is_one_of(text.ptr[length - 1], ".:"))
        length--;
    return str_take(text, length);
}

// A variable's name, a hint such as "xxxx" or "sk-...", or a switch.
static bool is_stand_in(Str value)
{
    if (is_reference_or_placeholder(value) || is_one_of(value.ptr[0], "$-") || is_location(value))
        return true;
    if (str_all(value, "xX*._-") || (str_all(value, UPPER "_" DIGITS) && str_has(value, "_")))
        return true;
    if (str_in_nocase(value, "true false none null string required optional value bearer basic"))
        return true;
    return !str_any(value, DIGITS) && name_is_secret(value);
}

// Whether some run of letters and digits in it is no word. A password may be a word and a number.
static bool looks_random(Str value, bool may_be_password)
{
    for (size_t length; value.len; value = str_skip(value, length + 1)) {
        length = str_span(value, ALNUM);
        Str run = str_take(value, length);
        if (may_be_password && length >= 7 && str_any(run, DIGITS))
            return true;
        if ((length >= 16 || (length >= 8 && has_letter_and_digit(run))) && !reads_as_words(run))
            return true;
    }
    return false;
}

// What stands between a name and its value.
typedef struct {
    Str rest;        // From the value on; empty if the word names no value
    bool is_literal; // Written as only a value is: quoted, or as in NAME=value
    bool is_joined;  // As in plugin:skill
} Assignment;

static Str skip_blanks(Str text)
{
    return str_skip(text, str_span(str_take(text, 32), " \t"));
}

static bool eat_quote(Str *text)
{
    return str_eat(text, "\"") || str_eat(text, "'") || str_eat(text, "\\\"");
}

static Assignment read_assignment(Str name, Str after)
{
    bool takes_next_word = name.ptr[0] == '-' || str_eq_nocase(name, S("bearer"));
    Str rest = after;
    if (eat_quote(&rest))
        str_eat(&rest, "]");
    rest = skip_blanks(rest);
    if (str_eat(&rest, ":=") || str_eat(&rest, "=>") || str_eat(&rest, "=") ||
        str_eat(&rest, ":-") || str_eat(&rest, ":") || (takes_next_word && str_eat(&rest, ",")))
        rest = skip_blanks(rest);
    else if (!takes_next_word || rest.len == after.len)
        return (Assignment){0};
    bool is_tight = after.len - rest.len == 1;
    bool is_setting = name.ptr[0] == '-' || !str_any(name, LOWER);
    bool is_quoted = eat_quote(&rest);
    return (Assignment){
        .rest = rest,
        .is_literal = is_quoted || (is_tight && after.ptr[0] == '=' && is_setting),
        .is_joined = is_tight && after.ptr[0] == ':',
    };
}

// The "user:password" of --user, though not the "1000:1000" that docker takes.
static Str login_in(Str rest)
{
    Str login = leading_value(str_take(rest, LONGEST_JUDGED));
    Str password = login;
    str_cut(&password, ':');
    if (!password.len || str_all(login, DIGITS ":") || is_stand_in(password) || is_location(login))
        return (Str){0};
    return leading_value(rest);
}

// The credential that the word `name` introduces in the text `after` it, or nothing.
static Str named_value(Str name, Str after)
{
    Assignment assignment = read_assignment(name, after);
    Str rest = assignment.rest;
    if (!rest.len)
        return (Str){0};
    if (str_is(name, "-u") || str_is(name, "--user") || str_is(name, "--proxy-user"))
        return login_in(rest);
    if (!name_is_secret(name) || name_is_public(name) || str_starts(name, "--no-"))
        return (Str){0};
    Str scheme = leading_word(rest);
    bool has_scheme =
        str_at(rest, scheme.len) == ' ' && str_in_nocase(scheme, "bearer basic token apikey bot");
    if (has_scheme)
        rest = skip_blanks(str_skip(rest, scheme.len));
    Str value = leading_value(str_take(rest, LONGEST_JUDGED));
    char next = str_at(rest, value.len);
    bool is_code = is_one_of(next, "([") || str_starts(str_skip(rest, value.len), "...");
    if (value.len < SHORTEST_SECRET || is_stand_in(value) ||
        (is_code && !looks_random(value, false)))
        return (Str){0};
    // These words name much else: a map's key, a test's pass.
    bool is_vague = str_in_nocase(name, "key --key auth --auth pass pat cookie credentials bearer");
    bool is_whole = next != ' ' || !is_one_of(rest.ptr[-1], "\"'");
    bool is_header =
        has_scheme && ends_nocase(name, S("authorization")) && is_one_of(next, "\"'\\");
    if (is_header || (assignment.is_literal && is_whole && !is_vague) ||
        looks_random(value, !is_vague && !assignment.is_joined))
        return leading_value(rest);
    return (Str){0};
}

// The token of a well-known shape that `text` starts with, or nothing.
static Str leading_token(Str text, Str word)
{
    if (str_starts(text, "ya29.")) {
        Str start = str_take(text, str_span(str_take(text, LONGEST_JUDGED), TOKEN_CHARACTERS "."));
        if (!is_vendor_token(start))
            return (Str){0};
    } else if (!is_vendor_token(word)) {
        return (Str){0};
    } else if (!str_starts(text, "eyJ")) {
        return word;
    }
    return str_take(text, str_span(text, TOKEN_CHARACTERS "."));
}

// One pass over the words. Each may be a token, start a URL's password, or name the value after it.
static Str mask(Arena *arena, Str text, bool with_passwords)
{
    Buf out = buf_new(arena);
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        Str rest = str_skip(text, at);
        Str word = leading_word(rest);
        Str after = str_skip(rest, word.len);
        Str secret = word.len ? leading_token(rest, word) : word;
        if (!secret.len && with_passwords && str_eat(&after, "://"))
            secret = str_take(after, password_length(after));
        else if (!secret.len && word.len && with_passwords)
            secret = named_value(word, after);
        at += MAX(word.len, 1);
        if (secret.len) {
            size_t start = (size_t)(secret.ptr - text.ptr);
            PUT(&out, "{}[redacted]", str_skip(str_take(text, start), copied));
            at = copied = start + secret.len;
        }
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
