#include "secret/command_line.h"

#include "base/utf8.h"
#include "format/json.h"
#include "secret/secret.h"

bool header_has_credential(Str name, Str value)
{
    value = utf8_trim(value);
    Str rest = value;
    bool has_scheme = str_in_nocase(str_cut(&rest, ' '), "bearer basic token");
    return is_credential(name, has_scheme ? utf8_trim(rest) : value);
}

// One word of a command line: "--token=x", "KEY=x", a URL, or the value of the option before it.
static bool word_has_credential(Str previous, Str word)
{
    word = str_skip(word, str_span(word, "\"'"));
    while (word.len && is_one_of(word.ptr[word.len - 1], "\"'`;"))
        word.len--;
    if (url_has_credential(word) || is_vendor_token(word) || looks_generated(word))
        return true;
    Str value = word;
    Str name = str_cut(&value, '=');
    value = str_skip(value, str_span(value, "\"'"));
    if (value.len && !str_has(name, "/"))
        return name_is_secret(name)
                   ? is_credential(name, value)
                   : word_has_credential(S(""), str_take(value, str_span_not(value, "=")));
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
        if (any_member_has_credential(member.value) ||
            (name_is_secret(member.key) ? header_has_credential(member.key, text)
                                        : is_vendor_token(text)))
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
    FOR_EACH_FIELD (pair, str_has(text, ";") ? text : S(""), ';') {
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

// "--token=x" keeps its name, and a URL its host.
static Str harmless_start(Str word)
{
    size_t host = str_find(word, S("://"));
    if (host != NOT_FOUND && !str_has(word, "@"))
        return str_take(word, host + 3 + str_span_not(str_skip(word, host + 3), "/?"));
    size_t equals = str_span_not(word, "=");
    return str_take(word,
                    equals < word.len && name_is_secret(str_take(word, equals)) ? equals + 1 : 0);
}

// The mask stops at shell syntax, so that a fake secret cannot hide a command from its reviewer.
static void put_masked(Buf *out, Str word)
{
    size_t start = harmless_start(word).len;
    start += str_span(str_skip(word, start), "\"'`");
    Str rest = str_skip(word, start);
    size_t secret = str_span_not(rest, str_has(word, "://") ? ";|$`\"'<>()" : ";|$`\"'<>()&");
    PUT(out, "{}[redacted]{}", str_take(word, start), str_skip(rest, secret));
}

static Str mask_words(Arena *arena, Str previous, Str text)
{
    Buf out = buf_new(arena);
    for (Str rest = mask_secrets(arena, text); rest.len;) {
        Str word = str_take(rest, str_span_not(rest, " \t\n"));
        Str bare = str_skip(word, str_span(word, "\"'`"));
        bool is_login = str_in(previous, "-u --user") && str_has(word, ":") &&
                        !str_all(word, DIGITS ":") && !str_has(word, "$");
        if (word.len && !str_has(word, "[redacted]") &&
            (is_login || word_has_credential(previous, word)))
            put_masked(&out, word);
        else
            buf_add(&out, word);
        buf_add(&out, str_take(str_skip(rest, word.len), 1));
        rest = str_skip(rest, word.len + 1);
        previous = word.len ? bare : previous;
    }
    return buf_str(&out);
}

Str mask_command_line(Arena *arena, Str text)
{
    return mask_words(arena, S(""), text);
}

Str mask_argument(Arena *arena, Str previous, Str text)
{
    Str masked = mask_words(arena, previous, text);
    bool is_missed = str_eq(masked, text) && argument_has_credential(previous, text);
    return is_missed ? S("[redacted]") : masked;
}
