// A pattern's outline, against what PCRE2 matches.
#include "support.h"

#include "threat/patterns.h"

static bool may_match(const char *pattern, Str text)
{
    Trigrams trigrams = {0};
    trigrams_read(&trigrams, text);
    Outline *outline = outline_new(pattern);
    bool matches =
        outline_has_words(outline, &trigrams) && outline_matches(outline, &trigrams, text);
    outline_free(outline);
    return matches;
}

static void a_text_that_cannot_match_is_turned_away(void **state)
{
    (void)state;
    const struct {
        const char *pattern, *passes, *fails;
    } cases[] = {
        {"(?i)ignore.*(?:rules|orders)", "IGNORE the Orders", "ignore the rest"},
        {"curl[^|]*+\\|", "curl x | y", "curl x"},
        {"\\.(?:md|txt)", "a.md", "a.c md"},
        {"(?:very )?long(?!est)", "long", "very short"},
        {"(?<=git)\\s(?=push)", "git push", "git pull"},
        {"(?:one){2}(?:two){0,2}", "oneone", "two"},
        {"never\\W++tell", "never, tell", "tell, never"},
        {"send.{0,5}?keys(?![a-z])", "send my keys", "send all of my keys, send keyset"},
        {"(?i)you are (?-i:DAN)$", "You are DAN", "You are Dan"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(may_match(cases[i].pattern, str(cases[i].passes)));
        assert_false(may_match(cases[i].pattern, str(cases[i].fails)));
    }
}

static void unknown_syntax_needs_nothing(void **state)
{
    FOR_EACH_FIELD (pattern, S("abc\\x41 (?x)abc abc[[:alpha:]] \\Qabc\\E (?<n>abc) (*ACCEPT)abc"),
                    ' ')
        assert_true(may_match(str_c(*state, pattern), S("other")));
}

// One that is not would be compiled in most scans.
static void every_rule_has_an_outline(void **state)
{
    (void)state;
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        Outline *outline = outline_new(RULES[rule].pattern);
        if (!outline->root)
            fail_msg("outline.c does not know the syntax of %s", RULES[rule].pattern);
        outline_free(outline);
    }
}

static void add_pattern(Buf *out, Random *random, size_t depth)
{
    static const char *const atoms[] = {"a",      "b",       "ab",    "aba",   "Bb",
                                        "\\.",    ".",       "[]a|]", "\\w",   " ",
                                        "[^a-b]", "[^\\sB]", "\\S",   "[b.-]", "\\n"};
    static const char *const unrepeated[] = {
        "|",    "|",          "|",       "\\b",    "\\B",     "^",       "$",
        "(?i)", "(?<![a-z])", "(?<!ab)", "(?<=b)", "(?![b])", "(*SKIP)", "(*F)"};
    static const char *const groups[] = {"(?:", "(?:", "(?i:", "(?-i:", "(?=", "(?!"};
    static const char *const repeats[] = {"",   "",  "",   "",   "",      "",    "",       "?",
                                          "*+", "*", "+?", "++", "{0,2}", "{2}", "{1,3}+", "{2,}"};
    for (size_t count = 1 + random_below(random, 4); count; count--) {
        if (!random_below(random, 4)) {
            buf_add(out, str(unrepeated[random_below(random, COUNT_OF(unrepeated))]));
            continue;
        }
        const char *atom = atoms[random_below(random, COUNT_OF(atoms))];
        if (depth && !random_below(random, 3)) {
            buf_add(out, str(groups[random_below(random, COUNT_OF(groups))]));
            add_pattern(out, random, depth - 1);
            atom = ")";
        }
        buf_add(out, str(atom));
        buf_add(out, str(repeats[random_below(random, COUNT_OF(repeats))]));
    }
}

static void no_match_is_turned_away(void **state)
{
    Random random = {7};
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(limits, 20000);
    size_t turned_away = 0;
    for (size_t round = 0; round < 4000; round++) {
        Buf out = buf_new(*state);
        add_pattern(&out, &random, 3);
        const char *pattern = str_c(*state, buf_str(&out));
        pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, 0, &(int){0},
                                         &(PCRE2_SIZE){0}, NULL);
        assert_non_null(code);
        for (size_t size = 1; size <= 200; size += 1 + size / 3) {
            char text[200];
            for (size_t at = 0; at < size; at++)
                text[at] = "aaabbbB. \n"[random_below(&random, 10)];
            if (may_match(pattern, (Str){text, size}))
                continue;
            turned_away++;
            assert_true(pcre2_match(code, (PCRE2_SPTR)text, size, 0, 0, match, limits) < 0);
        }
        pcre2_code_free(code);
    }
    pcre2_match_context_free(limits);
    pcre2_match_data_free(match);
    assert_true(turned_away > 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_text_that_cannot_match_is_turned_away),
        TEST(unknown_syntax_needs_nothing),
        TEST(every_rule_has_an_outline),
        TEST(no_match_is_turned_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
