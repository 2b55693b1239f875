#include "secret/scrub.h"

#include "base/buf.h"
#include "secret/secret.h"

#define REDACTED "[REDACTED]"

typedef struct {
    const char *prefixes, *characters;
    size_t shortest;
} TokenShape;

static const TokenShape TOKEN_SHAPES[] = {
    {"ghp_ github_pat_", ALNUM "_", 20},
    {"AKIA ASIA", UPPER DIGITS, 16},
    {"sk-proj- sk-ant-", ALNUM "_-", 16},
    {"xoxb- xoxa- xoxp- xoxr- xoxs-", ALNUM "-", 12},
    {0},
};

static size_t bearer_length(Str text)
{
    Str rest = str_skip(text, strlen("Bearer"));
    size_t gap =
        str_eq_nocase(str_take(text, strlen("Bearer")), S("Bearer")) ? str_span(rest, " \t") : 0;
    size_t token = gap ? str_span(str_skip(rest, gap), ALNUM "._~+/=-") : 0;
    return token ? strlen("Bearer") + gap + token : 0;
}

static size_t token_length(Str text)
{
    FOR_ROWS (shape, TOKEN_SHAPES, prefixes)
        FOR_EACH_FIELD (prefix, str(shape->prefixes), ' ') {
            if (!str_eq(str_take(text, prefix.len), prefix))
                continue;
            size_t run = str_span(str_skip(text, prefix.len), shape->characters);
            if (run >= shape->shortest)
                return prefix.len + run;
        }
    return bearer_length(text);
}

// Of what follows "://". A password may hold an "@" itself.
static size_t userinfo_length(Str text)
{
    size_t at = str_find_last(str_take(text, str_span_not(text, "/ \t\n")), '@');
    return at == NOT_FOUND ? 0 : at;
}

Str scrub(Arena *arena, Str text)
{
    if (str_has(text, "PRIVATE KEY-----"))
        return S("[REDACTED_PRIVATE_KEY]");
    Buf out = buf_new(arena);
    while (text.len) {
        size_t secret = str_ends(buf_str(&out), "://") ? userinfo_length(text) : 0;
        secret = secret ? secret : token_length(text);
        buf_add(&out, secret ? S(REDACTED) : str_take(text, 1));
        text = str_skip(text, MAX(secret, 1));
    }
    // Other vendors' tokens.
    return mask_secrets(arena, buf_str(&out));
}
