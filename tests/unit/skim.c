// The JSON skimmer, held to the full parser.
#include "support.h"

#include "format/moment.h"
#include "format/skim.h"

static void finds_the_end_of_a_string_with_or_without_vectors(void **state)
{
    Random random = {31};
    for (int i = 0; i < 20000; i++) {
        Str text = fmt(*state, "\"{}",
                       random_text(*state, &random, "\\|\\\"|\\\"|\\\\|a|plain words|\"", 24));
        text = str_copy(*state, text);
        assert_int_equal(skim_string_end(text), skim_string_end_portably(text));
    }
    assert_int_equal(skim_string_end(S("\"a\\\"b\\\\\"c\"")), 7);
}

static void agrees_with_the_parser(void **state)
{
    Arena *arena = *state;
    Random random = {32};
    const char *pieces =
        "a| |é|\\n|\\\"|\\\\|\\/|\\u00e9|\\u0000|\\ud83d\\ude80|x\\ud83dx|\\udc00|{|]|,|:";
    for (int i = 0; i < 3000; i++) {
        Str text =
            fmt(arena, " {\"b\" : [\"{}\", {\"a\": 1}], \"n\":-1.5e3 ,\"a\": {\"a\":\t\"{}\"} }\r",
                random_text(arena, &random, pieces, 12), random_text(arena, &random, pieces, 12));
        const Value *root = json_parse(arena, text).root;
        assert_non_null(root);
        assert_true(
            str_eq(skim_text(arena, skim_get(skim(text), "a.a")), value_get_text(root, "a.a")));
        assert_true(skim_is_whole(skim(text)));
        Str torn = str_copy(arena, str_take(text, random_below(&random, text.len - 1)));
        assert_false(skim_is_whole(skim(torn)));
        assert_true(skim_text(arena, skim_get(skim(torn), "a.a")).len <= torn.len);
    }
}

static void reads_times_as_the_c_library_writes_them(void **state)
{
    Random random = {33};
    for (int i = 0; i < 5000; i++) {
        Moment moment = (Moment)random_below(&random, 2900000) * DAY + 1 +
                        (Moment)random_below(&random, 2000000000) * 43;
        assert_int_equal(moment_parse(moment_text(*state, moment)), moment);
    }
    FOR_EACH_FIELD (
        same, S("2024-03-01T01:30:00+02:00 2024-02-29T18:00:00-0530 2024-02-29T23:30:00"), ' ')
        assert_str(*state, moment_text(*state, moment_parse(same)), "2024-02-29T23:30:00Z");
    assert_int_equal(moment_parse(S("2026-02-29T00:00:00Z")), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(finds_the_end_of_a_string_with_or_without_vectors),
        TEST(agrees_with_the_parser),
        TEST(reads_times_as_the_c_library_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
