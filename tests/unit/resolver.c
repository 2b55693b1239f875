#include "support.h"

#include "check/check.h"
#include "check/similarity.h"
#include "format/collation.h"
#include "model/keys.h"
#include "ops/concern.h"
#include "resolve/agents/plugins.h"

static void the_table_has_eighty_distinct_harnesses(void **state)
{
    assert_int_equal(strs_unique(*state, harness_ids(*state)).len, 80);
    assert_int_equal(HARNESS_COUNT, 80);
}

static void assert_explained(FrontmatterKeys keys)
{
    FOR_EACH (key, keys) {
        assert_true(str_ends(str(key.meaning), "."));
        FOR_EACH (use, key.uses)
            assert_non_null(use.field->use);
    }
}

static void explains_every_key_of_frontmatter(void **state)
{
    static const ItemKind kinds[] = {ITEM_SKILL, ITEM_COMMAND, ITEM_SUBAGENT, ITEM_INSTRUCTION};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_true(frontmatter_keys(*state, kinds[i], false).len > 3);
        assert_explained(frontmatter_keys(*state, kinds[i], false));
        assert_explained(frontmatter_keys(*state, kinds[i], true));
    }
}

static void assert_ascending(Strs items, int compare(Str, Str))
{
    for (size_t i = 0; i < items.len; i++)
        for (size_t j = i + 1; j < items.len; j++)
            assert_true(compare(items.at[i], items.at[j]) < 0 &&
                        compare(items.at[j], items.at[i]) > 0);
}

static void sorts_paths_as_the_installer_does(void **state)
{
    assert_ascending(strs_split(*state,
                                S(".hid|10.md|2.md|a "
                                  "b.md|a_b.md|a-b.md|a.b.md|a.md|A.md|a/"
                                  "b.md|a+b.md|ab.md|aB.md|Ab.md|b.md|B2.md|é.md|SKILL.md|z.md"),
                                '|'),
                     locale_compare);
}

static void sorts_plugin_versions(void **state)
{
    assert_ascending(strs_split(*state, S("1.9.0 1.10.0-beta.2 1.10.0-beta.10 1.10.0 2.0.0"), ' '),
                     version_compare);
}

static Map shingles_of(Arena *arena, Str text)
{
    Map set = {0};
    Strs words = strs_split(arena, text, ' ');
    for (size_t i = 0; words.len && i + 5 <= MAX(words.len, 5); i++)
        map_add(arena, &set, strs_join(arena, (Strs){words.at + i, MIN(words.len, 5), 0}, " "));
    return set;
}

static double jaccard_by_definition(const Map *a, const Map *b)
{
    size_t shared = 0;
    FOR_EACH (shingle, a->items)
        shared += map_get(b, shingle.key) != NULL;
    return shared ? (double)shared / (double)(a->items.len + b->items.len - shared) : 0;
}

static Str mutated(Arena *arena, Random *random, Str text)
{
    Strs words = strs_split(arena, text, ' ');
    for (size_t edits = random_below(random, 3); edits && words.len; edits--)
        words.at[random_below(random, words.len)] = fmt(arena, "w{}", random_below(random, 4));
    return strs_join(arena, words, " ");
}

// The index only finds candidates: it must lose no pair that comparing all of them would give.
static void finds_exactly_the_similar_pairs(void **state)
{
    enum { TEXTS = 10 };
    Arena *arena = *state;
    Random random = {7};
    Context context = {.arena = arena, .threads = 1};
    size_t total = 0;
    for (int round = 0; round < 300; round++) {
        ProjectSettings settings = {.near_duplicate = 0.3 + (double)random_below(&random, 15) / 20};
        Checker c = {
            .arena = arena, .loadout = &(Loadout){.context = &context}, .settings = &settings};
        Str original = random_text(arena, &random, "a |b |c |d |e |f |g ", 80);
        Map sets[TEXTS];
        size_t expected = 0;
        for (size_t i = 0; i < TEXTS; i++) {
            Asset *skill = NEW(arena, Asset);
            skill->document.body = mutated(arena, &random, original);
            skill->content_hash = fmt(arena, "{}", i);
            GROUP(arena, &c.active_by_hash, skill->content_hash, Skills, skill);
            sets[i] = shingles_of(arena, skill->document.body);
            for (size_t j = 0; j < i; j++)
                expected +=
                    jaccard_by_definition(&sets[i], &sets[j]) >= settings.near_duplicate - 1e-12;
        }
        assert_int_equal(find_resemblances(&c).len, expected);
        total += expected;
    }
    assert_in_range(total, 1000, 10000);
}

static void every_exception_to_a_concern_is_a_check(void **state)
{
    FOR_ROWS (row, CONCERN_EXCEPTIONS, checks)
        FOR_EACH_FIELD (id, str(row->checks), ' ')
            assert_non_null(check_find(*state, id));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_table_has_eighty_distinct_harnesses),
        TEST(explains_every_key_of_frontmatter),
        TEST(sorts_paths_as_the_installer_does),
        TEST(sorts_plugin_versions),
        TEST(finds_exactly_the_similar_pairs),
        TEST(every_exception_to_a_concern_is_a_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
