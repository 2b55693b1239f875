// Lists every form in which a server might repeat a credential that it was given, so that each
// can be masked. A value is taken apart as JSON, as a URL and as "name=value;" pairs.
#include "secret/secret.h"

#include "base/base64.h"
#include "base/utf8.h"
#include "format/json.h"
#include "format/text.h"
#include "format/url.h"
#include "secret/value.h"

enum { SHORTEST_SUSPECT = 12, SHORTEST_PIECE = 8, DEEPEST = 4 };

// Masking these would spoil honest text, and hide nothing.
#define STOCK_PASSWORDS \
    "postgres mysql redis mongo admin root guest user test password secret token example"
#define SETTINGS "region zone model version locale timezone tz image"

typedef struct {
    Arena *arena;
    Strs *secrets;
    size_t depth;
} Collector;

static void add_named(Collector c, Str name, Str value);

static void add_secret(Collector c, Str secret)
{
    if (secret.len < SHORTEST_SECRET || str_in_nocase(secret, STOCK_PASSWORDS))
        return;
    PUSH(c.arena, *c.secrets, secret);
    Str quoted = json_text(c.arena, value_string(c.arena, secret), JSON_STORED);
    Str forms[] = {str_skip(str_take(quoted, quoted.len - 1), 1),
                   str_replace(c.arena, secret, "\\", S("\\\\")), percent_decoded(c.arena, secret),
                   percent_encoded(c.arena, secret, "")};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (!str_eq(forms[i], secret) && forms[i].len >= SHORTEST_SECRET)
            PUSH(c.arena, *c.secrets, forms[i]);
    if (!str_has(secret, "\n"))
        return;
    FOR_EACH_FIELD (line, secret, '\n')
        if (line.len >= SHORTEST_PIECE && !str_starts(line, "-----"))
            PUSH(c.arena, *c.secrets, utf8_trim(line));
}

static void add_from_url(Collector c, Url url)
{
    Str password = url.user;
    Str user = str_cut(&password, ':');
    if (password.len) {
        add_secret(c, password.len >= SHORTEST_SECRET ? password : url.user);
        add_secret(c, to_base64(c.arena, percent_decoded(c.arena, url.user)));
    } else {
        add_secret(c, user);
    }
    FOR_EACH_FIELD (segment, url.path, '/')
        add_named(c, S(""), segment);
    FOR_EACH_FIELD (pair, url.query, '&') {
        Str key = str_cut(&pair, '=');
        add_named(c, key, pair);
    }
}

static void add_from_json(Collector c, Str name, const Value *value)
{
    add_named(c, name, value_text(value));
    FOR_EACH (item, value_items(value))
        add_from_json(c, name, item);
    FOR_EACH (member, value_members(value))
        add_from_json(c, member.key, member.value);
}

// A cookie's parts may all be secret; of a connection string, only those that are named so.
static void add_from_pairs(Collector c, Str text, bool all_are_secret)
{
    FOR_EACH_FIELD (value, text, ';') {
        Str name = utf8_trim(str_cut(&value, '='));
        if (str_eq_nocase(name, S("pwd")) || (all_are_secret && value.len >= SHORTEST_PIECE))
            add_secret(c, value);
        else if (name_is_secret(name))
            add_named(c, name, value);
    }
}

static bool is_suspect(Str name, Str value)
{
    Str last_word = str_skip(name, str_find_last(name, '_') + 1);
    bool is_mixed = str_any(value, UPPER) && str_any(value, LOWER);
    bool is_path =
        str_has(value, "/") && (!is_mixed || str_any(value, ".:~") || value.ptr[0] == '/');
    return value.len >= SHORTEST_SUSPECT && str_any(value, DIGITS) && !is_path &&
           !str_any(value, " ;{") && !str_in_nocase(last_word, SETTINGS);
}

static void add_named(Collector c, Str name, Str value)
{
    if (!value.len || ++c.depth > DEEPEST)
        return;
    bool is_secret = header_has_credential(name, value);
    if (is_secret || is_suspect(name, value))
        add_secret(c, value_without_scheme(value));
    if (str_starts(value, "{"))
        add_from_json(c, name, json_parse(c.arena, value).root);
    else if (str_has(value, "://"))
        add_from_url(c, url_parse(value));
    if (str_has(value, "="))
        add_from_pairs(c, value, is_secret);
}

void add_secret_forms(Arena *arena, Str name, Str value, Strs *secrets)
{
    add_named((Collector){.arena = arena, .secrets = secrets}, name, value);
}

void add_argument_secret_forms(Arena *arena, Str previous, Str argument, Strs *secrets)
{
    if (!argument_has_credential(previous, argument))
        return;
    Collector c = {.arena = arena, .secrets = secrets};
    size_t length = str_span(argument, ALNUM "-_");
    Str name = str_take(argument, length);
    Str value = utf8_trim(str_skip(argument, length + 1));
    size_t known = secrets->len;
    if (str_starts(previous, "-") && !str_has(previous, "=") && name_is_secret(previous))
        add_named(c, previous, argument);
    else if (is_one_of(str_at(argument, length), ":=") && !str_starts(value, "//"))
        add_named(c, name, value);
    if (secrets->len > known && !str_has(argument, " "))
        return;
    add_named(c, S(""), argument);
    // A whole command line, as `sh -c` takes.
    Strs words = str_has(argument, " ") ? strs_split(arena, argument, ' ') : (Strs){0};
    FOR_EACH (word, words)
        add_argument_secret_forms(arena, word_index ? words.at[word_index - 1] : S(""), word,
                                  secrets);
    if (secrets->len == known)
        add_secret(c, argument);
}
