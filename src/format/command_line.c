#include "format/command_line.h"

#include "base/utf8.h"
#include "format/secret.h"

bool header_has_credential(Str name, Str value)
{
    value = utf8_trim(value);
    Str rest = value;
    bool has_scheme = str_in_nocase(str_cut(&rest, ' '), "bearer basic token");
    return is_credential(name, has_scheme ? utf8_trim(rest) : value);
}

// With no name to go by, a digest or a package name must not pass for a secret.
static bool is_bare_token(Str word)
{
    if (is_vendor_token(word))
        return true;
    return word.len >= 32 && str_all(word, ALNUM "_-") && str_any(word, UPPER) &&
           str_any(word, LOWER) && str_any(word, DIGITS);
}

// One word of a command line: "--token=x", "KEY=x", a URL, or the value of the option before it.
static bool word_has_credential(Str previous, Str word)
{
    word = str_skip(word, str_span(word, "\"'"));
    while (word.len && is_one_of(word.ptr[word.len - 1], "\"'`;"))
        word.len--;
    if (url_has_credential(word) || is_bare_token(word))
        return true;
    Str value = word;
    Str name = str_cut(&value, '=');
    value = str_skip(value, str_span(value, "\"'"));
    if (value.len && !str_has(name, "/"))
        return name_is_secret(name)
                   ? is_credential(name, value)
                   : word_has_credential(S(""), str_take(value, str_span_not(value, "=")));
    bool follows_name = (str_starts(previous, "-") && !str_has(previous, "=")) ||
                        str_ends(previous, ":") || str_in_nocase(previous, "bearer");
    return follows_name && name_is_secret(previous) && !str_starts(word, "-") &&
           !str_in_nocase(word, "bearer basic token") &&
           !str_in_nocase(previous, "--auth --no-auth") && is_credential(previous, word);
}

bool argument_has_credential(Str previous, Str text)
{
    Str value = text;
    Str header = str_cut(&value, ':');
    if (str_all(header, ALNUM "-_") && name_is_secret(header) &&
        header_has_credential(header, value))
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

Str mask_command_line(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    Str previous = {0};
    for (Str rest = mask_secrets(arena, text); rest.len;) {
        Str word = str_take(rest, str_span_not(rest, " \t\n"));
        Str bare = str_skip(word, str_span(word, "\"'`"));
        if (word.len && !str_has(word, "[redacted]") && word_has_credential(previous, word))
            PUT(&out, "{}[redacted]", harmless_start(word));
        else
            buf_add(&out, word);
        buf_add(&out, str_take(str_skip(rest, word.len), 1));
        rest = str_skip(rest, word.len + 1);
        previous = word.len ? bare : previous;
    }
    return buf_str(&out);
}
