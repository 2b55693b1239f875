// The token counter, held to published vectors and to its pattern.
#include "support.h"

#include "format/tokens.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

static void counts_equal_tiktokens(void **state)
{
    Arena *arena = *state;
    size_t checked = 0;
    FOR_EACH_FIELD (line, test_data(arena, "token-vectors.jsonl"), '\n') {
        const Value *vector = json_parse(arena, line).root;
        assert_str(arena, fmt(arena, "{}", count_tokens(value_get_text(vector, "text"))),
                   str_c(arena, value_get(vector, "tokens")->text));
        checked++;
    }
    assert_int_equal(checked, 19);
}

// The split pattern is part of the encoding's published definition.
#define HEAD "[\\p{Lu}\\p{Lt}\\p{Lm}\\p{Lo}\\p{M}]"
#define TAIL "[\\p{Ll}\\p{Lm}\\p{Lo}\\p{M}]"
#define PREFIX "[^\\r\\n\\p{L}\\p{N}]?"
#define CONTRACTION "(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
static const char SPLIT[] =
    PREFIX HEAD "*" TAIL "+" CONTRACTION "|" PREFIX HEAD "+" TAIL "*" CONTRACTION
                "|\\p{N}{1,3}| ?[^\\s\\p{L}\\p{N}]+[\\r\\n/]*|\\s*[\\r\\n]+|\\s+(?!\\S)|\\s+";

static void splits_as_the_published_pattern_does(void **state)
{
    Arena *arena = *state;
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *pattern =
        pcre2_compile((PCRE2_SPTR)SPLIT, PCRE2_ZERO_TERMINATED,
                      PCRE2_UTF | PCRE2_UCP | PCRE2_ANCHORED, &error, &offset, NULL);
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    Random random = {4};
    for (int i = 0; i < 5000; i++) {
        Str text = random_text(
            arena, &random,
            "a|B|the|'s|'LL|'ſ|'| |  |\t|\n|\r|1|²|/|.|é|É|ǅ|ʰ|日|\xCC\x81|\xC2\xA0|\xE2\x80\xA8|🚀",
            30);
        while (text.len) {
            assert_true(pcre2_match(pattern, (PCRE2_SPTR)text.ptr, text.len, 0, 0, match, NULL) >
                        0);
            size_t expected = pcre2_get_ovector_pointer(match)[1];
            assert_int_equal(token_piece_length(text), expected);
            text = str_skip(text, expected);
        }
    }
    pcre2_match_data_free(match);
    pcre2_code_free(pattern);
}

static void one_huge_word_is_counted_too(void **state)
{
    Buf text = buf_new(*state);
    buf_repeat(&text, 'a', 80000);
    assert_int_equal(count_tokens(buf_str(&text)), 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(counts_equal_tiktokens),
                                       TEST(splits_as_the_published_pattern_does),
                                       TEST(one_huge_word_is_counted_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
