// The vendors' tokens, and the tests that tell one from a name or a placeholder that starts alike.
#include "secret/token.h"

enum { SHORTEST_TOKEN = 20, LONGEST_BODY = 255 };

#define WORD ALNUM "_"
#define BASE64_URL ALNUM "_-"

// clang-format off
const TokenKind TOKEN_KINDS[] = {
    // prefix       label                       shortest, characters
    {"sk-ant-",     "an API key",               16, BASE64_URL},
    {"sk-proj-",    "an API key",               16, BASE64_URL},
    {"sk-svcacct-", "an API key",               40, BASE64_URL},
    {"sk-admin-",   "an API key",               40, BASE64_URL},
    {"sk-or-v1-",   "an API key",               40, ALNUM},
    {"sk-",         "an API key",               40, ALNUM},
    {"sk_live_",    "an API key",               16, BASE64_URL},
    {"sk_test_",    "a Stripe test key",        24, ALNUM},
    {"rk_live_",    "a Stripe key",             24, ALNUM},
    {"rk_test_",    "a Stripe test key",        24, ALNUM},
    {"whsec_",      "a webhook secret",         24, ALNUM},
    {"ghp_",        "a GitHub token",           20, WORD},
    {"gho_",        "a GitHub token",           20, WORD},
    {"ghu_",        "a GitHub token",           20, WORD},
    {"ghs_",        "a GitHub token",           20, WORD},
    {"ghr_",        "a GitHub token",           20, WORD},
    {"github_pat_", "a GitHub token",           20, WORD},
    {"glpat-",      "a GitLab token",           20, BASE64_URL},
    {"AKIA",        "an AWS access key",        16, UPPER DIGITS, .has_fixed_length = true},
    {"ASIA",        "an AWS access key",        16, UPPER DIGITS, .has_fixed_length = true},
    {"AIza",        "a Google API key",         30, BASE64_URL},
    {"ya29.",       "a Google access token",    20, BASE64_URL "."},
    {"xoxb-",       "a Slack token",            12, BASE64_URL},
    {"xoxp-",       "a Slack token",            12, BASE64_URL},
    {"xoxa-",       "a Slack token",            12, BASE64_URL},
    {"xoxr-",       "a Slack token",            12, BASE64_URL},
    {"xoxs-",       "a Slack token",            12, BASE64_URL},
    {"xapp-",       "a Slack token",            40, BASE64_URL},
    {"hf_",         "a Hugging Face token",     30, ALNUM},
    {"npm_",        "an npm token",             30, ALNUM},
    {"pypi-",       "a PyPI token",             50, BASE64_URL},
    {"dop_v1_",     "a DigitalOcean token",     40, ALNUM},
    {"shpat_",      "a Shopify token",          30, ALNUM},
    {"sbp_",        "a Supabase token",         30, ALNUM},
    {"lin_api_",    "a Linear API key",         30, ALNUM},
    {"ntn_",        "a Notion token",           30, ALNUM},
    {"figd_",       "a Figma token",            30, BASE64_URL},
    {"gsk_",        "a Groq API key",           40, ALNUM},
    {"xai-",        "an xAI API key",           40, ALNUM},
    {"pplx-",       "a Perplexity API key",     40, ALNUM},
    {"tvly-",       "a Tavily API key",         30, BASE64_URL},
    {"sntrys_",     "a Sentry token",           40, WORD "+/="},
    {"sntryu_",     "a Sentry token",           40, ALNUM},
    {"ctx7sk-",     "a Context7 API key",       30, BASE64_URL},
    {"eyJ",         "a JSON web token",         90, BASE64_URL ".", .infix = ".eyJ"},
    {"hooks.slack.com/services/",    "a Slack webhook",   40, ALNUM "/"},
    {"hooks.slack.com/triggers/",    "a Slack webhook",   40, ALNUM "/"},
    {"hooks.slack.com/workflows/",   "a Slack webhook",   40, ALNUM "/"},
    {"discord.com/api/webhooks/",    "a Discord webhook", 60, BASE64_URL "/"},
    {"discordapp.com/api/webhooks/", "a Discord webhook", 60, BASE64_URL "/"},
    {0},
};
// clang-format on

static const char SAMPLE_WORDS[] =
    "example your- your_ yourtoken yourkey placeholder redacted dummy sample changeme xxxxx "
    "replace -here _here "
    // From the manuals of GitHub, Stripe, jwt.io and Supabase.
    "16C7e42F292c6912E7710c838347Ae178B4a 4eC39HqLyjWDarjtT1zdp7dc BQokikJOvBiI2HlWgH4olfQ2 "
    "eyJzdWIiOiIxMjM0NTY3ODkw eyJpc3MiOiJzdXBhYmFzZS1kZW1v";

bool has_letter_and_digit(Str text)
{
    return str_any(text, DIGITS) && str_any(text, LOWER UPPER);
}

bool has_mixed_run(Str text, size_t shortest)
{
    for (size_t run; text.len; text = str_skip(text, run + 1)) {
        run = str_span(text, ALNUM);
        if (run >= shortest && has_letter_and_digit(str_take(text, run)))
            return true;
    }
    return false;
}

bool reads_as_words(Str text)
{
    size_t digits = 0;
    size_t letters = 0;
    size_t vowels = 0;
    size_t consonants_in_a_row = 0;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.ptr[at];
        bool is_vowel = is_one_of(to_lower(c), "aeiouy");
        digits += is_digit(c);
        letters += is_alpha(c);
        vowels += is_vowel;
        consonants_in_a_row = is_lower(c) && !is_vowel ? consonants_in_a_row + 1 : 0;
        if (consonants_in_a_row > 4)
            return false;
        if (is_upper(c) && !(is_lower(str_at(text, at + 1)) && is_lower(str_at(text, at + 2))))
            return false;
    }
    // Between a quarter and three fifths of a word's letters are vowels.
    return digits <= 3 && vowels * 4 >= letters && vowels * 5 <= letters * 3;
}

bool looks_generated(Str word)
{
    return word.len >= 32 && str_all(word, BASE64_URL "=") && str_any(word, UPPER) &&
           str_any(word, LOWER) && has_mixed_run(word, 16);
}

static bool has_nocase(Str text, Str word)
{
    for (; text.len >= word.len; text = str_skip(text, 1))
        if (str_eq_nocase(str_take(text, word.len), word))
            return true;
    return false;
}

// "xxxxxxxx", "abcdef123456" and "a1b2c3d4e5" are typed by hand; a real key has no such order.
static bool looks_typed(Str text)
{
    enum { LONGEST_CHANCE_COUNT = 7 };
    size_t orderly = 0;
    size_t counting = 0;
    for (size_t i = 1; i < text.len; i++) {
        orderly += text.ptr[i] == text.ptr[i - 1] || text.ptr[i] == text.ptr[i - 1] + 1;
        bool counts_on = i > 1 && to_lower(text.ptr[i]) == to_lower(text.ptr[i - 2]) + 1;
        counting = counts_on ? counting + 1 : 0;
        if (counting > LONGEST_CHANCE_COUNT)
            return true;
    }
    return text.len && orderly * 2 >= text.len;
}

bool is_sample_secret(Str text)
{
    FOR_EACH_FIELD (word, str(SAMPLE_WORDS), ' ')
        if (has_nocase(text, word))
            return true;
    return looks_typed(text);
}

const TokenKind *token_kind_at(Str text)
{
    FOR_ROWS (kind, TOKEN_KINDS, prefix)
        if (kind->prefix[0] == str_at(text, 0) && str_starts(text, kind->prefix))
            return kind;
    return NULL;
}

static bool is_live(const TokenKind *kind, Str body)
{
    if (kind->infix && (!str_has(body, kind->infix) || str_has(body, "..")))
        return false;
    bool is_variable_name = str_all(body, UPPER "_") && str_has(body, "_");
    return str_any(body, DIGITS UPPER) && !is_variable_name && !reads_as_words(body) &&
           !is_sample_secret(body);
}

Token token_at(Str text)
{
    const TokenKind *kind = token_kind_at(text);
    if (!kind)
        return (Token){0};
    size_t prefix = strlen(kind->prefix);
    Str rest = str_take(str_skip(text, prefix), LONGEST_BODY);
    Str body = str_take(rest, str_span(rest, kind->characters));
    if (body.len < kind->shortest)
        return (Token){0};
    if (kind->has_fixed_length && str_span(rest, WORD) != kind->shortest)
        return (Token){0};
    return (Token){
        .kind = kind,
        .text = str_take(text, prefix + body.len),
        .is_live = is_live(kind, body),
    };
}

bool resembles_token(Str word)
{
    if (!token_kind_at(word))
        return false;
    for (Str rest = word; rest.len && word.len >= SHORTEST_TOKEN;) {
        Str run = str_take(rest, str_span(rest, ALNUM));
        bool is_long = run.len >= 20 || (run.len >= 12 && has_letter_and_digit(run));
        if (is_long && !reads_as_words(run))
            return true;
        rest = str_skip(rest, run.len + 1);
    }
    return token_at(word).is_live;
}
