// Masks credentials in one pass over the words of a text. A word may be a token of the table, start
// a URL with a password, head a private key, or name the value that follows it.
//
// Whether a named value is masked depends on how it is written. "TOKEN=abcd" and "token": "abcd"
// can only be values. After "token:" or "--token" there may be prose, so the value must look
// random.
//
// A mask stops at shell syntax and at spaces, so that a made-up secret cannot hide a command or an
// order from the person who reviews it.
#include "secret/secret.h"

#include "base/bytes.h"
#include "secret/token.h"
#include "secret/value.h"

// A value is judged by its start, which keeps masking linear.
enum { LONGEST_JUDGED = 128, SHORTEST_KEY_LINE = 16, SHORTEST_LONE_TOKEN = 16 };

typedef enum {
    MASK_TOKENS,  // Only what its shape gives away
    MASK_TEXT,    // Also passwords in URLs, keys and named values
    MASK_COMMAND, // Also plain words after an option or "=", and anything that looks generated
} MaskMode;

// What stands between a name and its value.
typedef struct {
    Str rest; // From the value on; empty if the word names no value
    char separator;
    bool is_tight; // The separator is one byte, with no space around it
    bool is_quoted;
} Assignment;

static inline Str leading_word(Str text)
{
    size_t length = 0;
#ifdef HAS_BYTE_VECTORS
    if (text.len >= sizeof(Bytes)) {
        Bytes bytes = bytes_at(text.ptr);
        length = (size_t)__builtin_ctz(
            ~mask_of((Bytes)(((bytes | 0x20) - 'a' < 26) | (bytes - '0' < 10) | (bytes == '_') |
                             (bytes == '-'))));
    }
#endif
    while (length < text.len &&
           (is_alnum(text.ptr[length]) || text.ptr[length] == '_' || text.ptr[length] == '-'))
        length++;
    return str_take(text, length);
}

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

static Str skip_blanks(Str text)
{
    size_t blanks = 0;
    while (str_at(text, blanks) == ' ' || str_at(text, blanks) == '\t')
        blanks++;
    return str_skip(text, blanks);
}

static bool eat_quote(Str *text)
{
    return str_eat(text, "\"") || str_eat(text, "'") || str_eat(text, "\\\"");
}

// A reference, a path, a variable's name, a hint such as "xxxx", a type or a switch.
static bool is_placeholder(Str value)
{
    if (value_is_reference(value) || str_has(value, "://"))
        return true;
    if (value_is_location(value) || is_one_of(value.ptr[0], "$-"))
        return !has_mixed_run(value, 12);
    if (str_all(value, "xX*._-") || (str_all(value, UPPER "_") && str_has(value, "_")))
        return true;
    if (str_starts(value, "your.") || str_ends(value, "_here") || str_ends(value, "-here"))
        return true;
    return str_in_nocase(value,
                         "true false none null 0 1 string required optional value basic bearer "
                         "token password pass secret key replace-me changeme");
}

// As an option or a variable of the environment is written.
static bool is_setting(Str name)
{
    return name.ptr[0] == '-' || !str_any(name, LOWER);
}

// Whether the name is used for much else: a test's pass, a map's key, a table's "batch_key".
static bool is_vague(Str name)
{
    if (str_in_nocase(name, "key --key auth --auth pass pat cookie credentials bearer"))
        return true;
    if (is_setting(name) || (!str_eat_end(&name, "key") && !str_eat_end(&name, "Key")))
        return false;
    name = str_take(name, name.len - (str_ends(name, "_") || str_ends(name, "-")));
    FOR_EACH_FIELD (kind,
                    S("api access secret private auth app admin client master license signing "
                      "encryption subscription account service"),
                    ' ')
        if (str_ends_nocase(name, kind))
            return false;
    return true;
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

static inline bool may_take_next_word(Str name)
{
    return name.ptr[0] == '-' || (name.len == strlen("bearer") && str_eq_nocase(name, S("bearer")));
}

static Assignment read_assignment(Str name, Str after)
{
    bool takes_next_word = may_take_next_word(name);
    Str rest = after;
    if (eat_quote(&rest))
        str_eat(&rest, "]");
    rest = skip_blanks(rest);
    char separator = str_at(rest, 0);
    if (!takes_next_word && separator != ':' && separator != '=')
        return (Assignment){0};
    if (str_eat(&rest, ":=") || str_eat(&rest, "=>") || str_eat(&rest, "=") ||
        str_eat(&rest, ":-") || str_eat(&rest, ":") || (takes_next_word && str_eat(&rest, ",")))
        rest = skip_blanks(rest);
    else if (takes_next_word && rest.len < after.len)
        separator = ' ';
    else
        return (Assignment){0};
    bool is_tight = after.len - rest.len == 1;
    bool is_quoted = eat_quote(&rest);
    return (Assignment){
        .rest = rest, .separator = separator, .is_tight = is_tight, .is_quoted = is_quoted};
}

// Whether the value is written as only a value is, so that it need not look random.
static bool is_literal(MaskMode mode, Str name, Assignment assignment, Str value)
{
    if (assignment.is_quoted && value.len >= SHORTEST_SECRET && !is_vague(name))
        return mode == MASK_COMMAND || str_at(assignment.rest, value.len) != ' ';
    bool is_assigned = assignment.is_tight && assignment.separator == '=';
    if (mode != MASK_COMMAND)
        return is_assigned && is_setting(name) && !is_vague(name) && value.len >= SHORTEST_SECRET;
    if (is_setting(name))
        return is_assigned || (name.ptr[0] == '-' && !is_vague(name));
    // In code, "api_key=args.api_key" passes a variable on.
    return is_assigned && (str_any(value, DIGITS) || (!is_vague(name) && !name_is_secret(value)));
}

static bool is_login_option(Str name)
{
    return str_starts(name, "-") && str_in(name, "-u --user --proxy-user");
}

// The "user:password" of --user, though not the "1000:1000" that docker takes, nor date's "+%H:%M".
static Str login_at(Str text)
{
    Str value = leading_value(str_take(text, LONGEST_JUDGED));
    Str password = value;
    str_cut(&password, ':');
    if (!password.len || !is_alnum(value.ptr[0]) || str_all(value, DIGITS ":"))
        return S("");
    if (is_placeholder(password) || value_is_location(value))
        return S("");
    return leading_value(text);
}

// The second string of Python's ("user", "password").
static Str password_in_pair(Str text)
{
    Str rest = str_take(text, LONGEST_JUDGED);
    if (!str_eat(&rest, "("))
        return S("");
    str_cut(&rest, ',');
    rest = skip_blanks(rest);
    Str password = eat_quote(&rest) ? leading_value(rest) : S("");
    if (password.len < SHORTEST_SECRET || is_placeholder(password))
        return S("");
    return leading_value(str_skip(text, (size_t)(rest.ptr - text.ptr)));
}

// "sk-..." is a hint. What is left of a long value that was cut short is still secret.
static bool is_shortened(Str rest, Str value)
{
    return value.len < 12 && str_starts(str_skip(rest, value.len), "...");
}

// The credential that the word `name` introduces in the text `after` it, or nothing.
static Str named_value(MaskMode mode, Str name, Str after)
{
    Assignment assignment = read_assignment(name, after);
    Str rest = assignment.rest;
    if (!rest.len)
        return S("");
    if (is_login_option(name))
        return login_at(rest);
    if (str_is(name, "auth") && str_starts(rest, "("))
        return password_in_pair(rest);
    if (is_signature(name, leading_value(str_take(rest, LONGEST_JUDGED))))
        return leading_value(rest);
    bool is_secret = name_is_secret(name) || str_is(name, "Pwd");
    if (!is_secret || name_is_public(name) || str_starts(name, "--no-"))
        return S("");

    Str scheme = leading_word(rest);
    bool has_scheme =
        str_at(rest, scheme.len) == ' ' && str_in_nocase(scheme, "bearer basic token apikey bot");
    if (has_scheme)
        rest = skip_blanks(str_skip(rest, scheme.len));
    Str value = leading_value(str_take(rest, LONGEST_JUDGED));
    if (!value.len || is_placeholder(value) || is_shortened(rest, value))
        return S("");

    Str next = str_skip(rest, value.len);
    bool is_call = is_one_of(str_at(next, 0), "([") && !assignment.is_quoted && !is_setting(name);
    if (is_call)
        return S("");
    bool is_header = has_scheme && str_ends(name, "uthorization") &&
                     (eat_quote(&next) || !str_all(value, LOWER));
    if (is_header || is_literal(mode, name, assignment, value))
        return leading_value(rest);
    // "auth-token:oauth2setup" is how a plugin's skill is named.
    bool may_be_name = is_vague(name) || (assignment.is_tight && assignment.separator == ':');
    return looks_random(value, !may_be_name) ? leading_value(rest) : S("");
}

// The credential before the host in what follows "://".
static Str secret_login(Str rest)
{
    Str login = url_login(rest);
    Str password = login;
    str_cut(&password, ':');
    if (str_has(login, "$(") || value_is_reference(password.len ? password : login) ||
        str_in_nocase(password, "pass password ****"))
        return S("");
    // With no password, it is a token unless it looks like a user's name.
    bool is_token =
        leading_word(login).len == login.len && (login.len >= 16 || str_any(login, DIGITS));
    return password.len || is_token ? login : S("");
}

// The lines of base64 after a private key's header, up to the first thing that is not one.
static Str private_key_body(Str after)
{
    size_t end = 0;
    for (Str rest = after; rest.len;) {
        size_t gap = str_span(rest, " \t\r\n\"',");
        if (str_starts(rest, "\\n") || str_starts(rest, "\\r"))
            gap = 2;
        size_t line = gap ? 0 : str_span(rest, ALNUM "+/=");
        rest = str_skip(rest, gap + line);
        bool is_last = str_has(str_take(rest, 12), "-----END");
        if (!gap && (!line || (line < SHORTEST_KEY_LINE && !is_last)))
            break;
        if (line)
            end = after.len - rest.len;
    }
    return str_take(after, end);
}

// The token in `word`, which starts `text`. It may start after a "-" or a "_", and go on past the
// word's end.
static Str token_in(Str text, Str word)
{
    if (word.len < SHORTEST_LONE_TOKEN && str_at(text, word.len) != '.')
        return S("");
    for (size_t at = 0; at < word.len; at += str_span(str_skip(word, at), ALNUM) + 1) {
        Str rest = str_skip(text, at);
        const TokenKind *kind = token_kind_at(rest);
        if (!kind)
            continue;
        size_t prefix = strlen(kind->prefix);
        size_t length =
            prefix + str_span(str_take(str_skip(rest, prefix), LONGEST_JUDGED), kind->characters);
        Str start = str_take(rest, MIN(MAX(length, word.len - at), prefix + LONGEST_JUDGED));
        if (resembles_token(start) || token_at(rest).is_live) {
            length = prefix + str_span(str_skip(rest, prefix), kind->characters);
            return str_take(rest, MAX(length, word.len - at));
        }
        at += start.len - 1;
    }
    return S("");
}

// The first credential that `word`, which starts `text`, is or introduces.
static Str secret_at(MaskMode mode, Str text, Str word)
{
    Str token = token_in(text, word);
    if (token.len || mode == MASK_TOKENS)
        return token;
    Str after = str_skip(text, word.len);
    if (str_eat(&after, "://"))
        return secret_login(after);
    if (str_starts(after, "@tcp(") && looks_random(word, true))
        return word; // As in Go's "user:password@tcp(host)/database"
    if (str_is(word, "PRIVATE") &&
        (str_eat(&after, " KEY-----") || str_eat(&after, " KEY BLOCK-----")))
        return private_key_body(after);
    if (mode == MASK_COMMAND && looks_generated(word) && !reads_as_words(word))
        return word;
    return named_value(mode, word, after);
}

// Of the "\n" or "%3D" that `text` starts with, which would otherwise seem part of the next word.
static size_t escape_length(Str text)
{
    if (text.ptr[0] == '\\' && str_at(text, 1) == 'n' && !token_kind_at(str_skip(text, 1)))
        return 2;
    if (text.ptr[0] == '%' && is_digit(str_at(text, 1)))
        return 3;
    return 1;
}

// Nearly every word is a short one of running text, and secret_at() has nothing to say of those.
static inline bool is_in_running_text(Str text, Str word)
{
    return word.len < SHORTEST_LONE_TOKEN && str_at(text, word.len) == ' ' &&
           is_alnum(str_at(text, word.len + 1)) && !may_take_next_word(word) &&
           !str_is(word, "PRIVATE");
}

// The first credential that a word from `*at` up to `end` is or introduces. Moves past it.
static Masked next_secret(MaskMode mode, Str text, size_t *at, size_t end)
{
    while (*at < end) {
        Str rest = str_skip(text, *at);
        Str word = leading_word(rest);
        if (!word.len) {
            *at += escape_length(rest);
            continue;
        }
        *at += word.len;
        if (is_in_running_text(rest, word)) {
            *at += 1;
            continue;
        }
        Str secret = secret_at(mode, rest, word);
        if (secret.len) {
            *at = (size_t)(secret.ptr - text.ptr) + secret.len;
            return (Masked){.word = word, .secret = secret};
        }
    }
    return (Masked){0};
}

Masked next_masked(Str text, size_t *at, size_t end)
{
    return next_secret(MASK_TEXT, text, at, end);
}

static Str mask(Arena *arena, Str text, MaskMode mode)
{
    Buf out = buf_new(arena);
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        Str secret = next_secret(mode, text, &at, text.len).secret;
        if (!secret.len)
            break;
        PUT(&out, "{}" REDACTED, str_skip(str_take(text, at - secret.len), copied));
        copied = at;
    }
    if (!copied)
        return text;
    buf_add(&out, str_skip(text, copied));
    return buf_str(&out);
}

Str mask_secrets(Arena *arena, Str text)
{
    return mask(arena, text, MASK_TEXT);
}

Str mask_command_line(Arena *arena, Str text)
{
    return mask(arena, text, MASK_COMMAND);
}

Str mask_argument(Arena *arena, Str previous, Str text)
{
    Str masked = mask_command_line(arena, text);
    bool may_be_script = str_has(text, " ") && str_any(text, ";|&`(");
    if (may_be_script)
        return masked;
    // What the detector still sees is hidden whole.
    if (argument_has_credential(previous, masked) ||
        (is_login_option(previous) && login_at(text).len))
        return S(REDACTED);
    return masked;
}

Str mask_known_secrets(Arena *arena, Str text, Strs secrets)
{
    FOR_EACH (secret, secrets)
        if (str_find(text, secret) != NOT_FOUND)
            text = str_replace(arena, text, str_c(arena, secret), S(REDACTED));
    return mask(arena, text, MASK_TOKENS);
}
