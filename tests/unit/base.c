// Strings, formatting, paths, maps and the folder walker.
#include "support.h"

#include "base/map.h"
#include "base/nearest.h"
#include "base/parallel.h"
#include "base/utf8.h"
#include "base/walk.h"

#ifndef _WIN32
#include <fnmatch.h>
#endif
#include <stdio.h>
#include <sys/stat.h>

static void formats_by_argument_type(void **state)
{
    Arena *arena = *state;
    assert_str(arena, fmt(arena, "{} {} {n} file{s}, {} cat{s}", S("a"), "b", 1234567U, 1U),
               "a b 1,234,567 files, 1 cat");
    assert_str(arena, fmt(arena, "{} {}", S("{}"), "x"), "{} x");
    assert_str(arena, strs_sentence(arena, strs_split(arena, S("a b c d"), ' '), 2),
               "a, b and 2 more");
    assert_str(arena, strs_sentence(arena, strs_split(arena, S("a b c"), ' '), 3), "a, b and c");
}

static void a_quoted_word_comes_back_whole_from_a_shell(void **state)
{
#ifdef _WIN32
    (void)state;
    skip(); // The oracle is bash.
#else
    Arena *arena = *state;
    Random random = {1};
    Buf script = buf_new(arena);
    Buf expected = buf_new(arena);
    for (int i = 0; i < 300; i++) {
        Str word = random_text(
            arena, &random, "a|'|\"|\\| |;|$(echo x)|`|\n|\x1b|*|~|é|\xff|\xe2\x80\x8b|#|!|=", 6);
        Str quoted = fmt(arena, "{q}", word);
        assert_true(utf8_is_showable(quoted));
        PUT(&script, "printf '<%s>' {};", quoted);
        PUT(&expected, "<{}>", word);
    }
    // NOLINTNEXTLINE(cert-env33-c): a real shell is the oracle.
    FILE *shell = popen(str_c(arena, fmt(arena, "bash -c {q}", buf_str(&script))), "r");
    assert_non_null(shell);
    char *output = arena_alloc(arena, expected.len + 2, 1);
    assert_int_equal(fread(output, 1, expected.len + 1, shell), expected.len);
    assert_int_equal(pclose(shell), 0);
    assert_memory_equal(output, expected.ptr, expected.len);
#endif
}

static void joins_and_relates_paths(void **state)
{
    Arena *arena = *state;
    assert_str(arena, path_join(arena, S("/a/b"), S("../c/./d/")), "/a/c/d");
    assert_str(arena, path_join(arena, S("/a"), S("/x/../..")), "/");
    assert_str(arena, path_relative(arena, S("/p/.agents/x"), S("/p/.claude/skills")),
               "../../.agents/x");
    assert_str(arena, path_relative(arena, S("/p"), S("/p")), ".");
    assert_false(path_within(S("/home/dev2"), S("/home/dev")));
    assert_true(path_matches(S("**/a/**"), S("x/y/a/b/c")));
    assert_true(path_matches(S("a/**"), S("a")));
    assert_false(path_matches(S("a/*"), S("a/b/c")));
    assert_false(path_matches(S("**/a"), S("a/b")));
}

static void name_patterns_agree_with_fnmatch(void **state)
{
#ifdef _WIN32
    (void)state;
    skip(); // The oracle is POSIX.
#else
    Arena *arena = *state;
    Random random = {2};
    for (int i = 0; i < 5000; i++) {
        Str pattern = random_text(arena, &random, "a|b|*|?|[ab]|[!a]|[b-c]", 5);
        Str name = random_text(arena, &random, "a|b|c", 6);
        assert_int_equal(name_matches(pattern, name),
                         fnmatch(str_c(arena, pattern), str_c(arena, name), 0) == 0);
    }
#endif
}

static int by_first_byte(const void *a, const void *b)
{
    return ORDER(((const Str *)a)->ptr[0], ((const Str *)b)->ptr[0]);
}

static void sorting_is_stable_and_maps_keep_their_order(void **state)
{
    Arena *arena = *state;
    Random random = {3};
    Map map = {0};
    Strs keys = {0};
    for (size_t i = 1000; i < 3000; i++) {
        PUSH(arena, keys, fmt(arena, "{}{}", random_below(&random, 10), i));
        assert_true(map_add(arena, &map, LAST(keys)));
    }
    FOR_EACH (key, keys) {
        assert_false(map_add(arena, &map, key));
        assert_true(str_eq(map.items.at[key_index].key, key));
    }
    assert_null(map_get(&map, S("absent")));
    SORT(keys, by_first_byte);
    for (size_t i = 1; i < keys.len; i++)
        assert_true(str_cmp(keys.at[i - 1], keys.at[i]) < 0);
}

static void measures_and_trims_unicode(void **state)
{
    Arena *arena = *state;
    assert_int_equal(utf8_width(S("a日本e\xCC\x81")), 6);
    assert_str(arena, utf8_trim(S("\xC2\xA0 x y\xE3\x80\x80\n")), "x y");
    assert_false(utf8_is_showable(S("a\xE2\x80\x8B")));
    assert_int_equal(utf8_valid_prefix(S("abcdefghij\xED\xA0\x80")), 10);
}

static void suggests_only_what_is_close(void **state)
{
    Arena *arena = *state;
    Strs words = strs_split(arena, S("scan show claude-code"), ' ');
    assert_str(arena, did_you_mean(arena, S("sacn"), words), "; did you mean 'scan'?");
    assert_str(arena, did_you_mean(arena, S("claude"), words), "; did you mean 'claude-code'?");
    assert_str(arena, did_you_mean(arena, S("frobnicate"), words), "");
}

static Error fetch_target(Arena *arena, void *state, const OverlayEntry *entry, Str *bytes)
{
    (void)arena;
    (void)state;
    *bytes = entry->id;
    return (Error){0};
}

static Str walked(Arena *arena, WalkOptions options, const char *skipped)
{
    Overlay overlay = {.folder = S("/"), .fetch = fetch_target};
    FOR_EACH_FIELD (path, S("/top/b/c/file /top/z /other/x"), ' ')
        overlay_add(arena, &overlay, path, (OverlayEntry){.mode = S_IFREG});
    FOR_EACH_FIELD (link, S("/top/a>b /top/out>../other /top/out2>/other /other/back>/top"), ' ') {
        Str path = str_cut(&link, '>');
        overlay_add(arena, &overlay, path, (OverlayEntry){.mode = S_IFLNK, .id = link});
    }
    Folders folders = {.arena = arena, .overlay = &overlay};
    FolderWalk walk = folder_walk(&folders, S("/top"), options);
    Buf seen = buf_new(arena);
    for (WalkEntry entry; walk_next(&walk, &entry);) {
        PUT(&seen, "{}:{} ", entry.depth, entry.relative);
        if (str_is(entry.name, skipped))
            walk_skip(&walk);
    }
    FOR_EACH (folder, walk.unread)
        PUT(&seen, "unread {} ", folder.path);
    PUT(&seen, walk.is_cut_short ? "cut" : "end");
    return buf_str(&seen);
}

static void walks_each_folder_once_and_says_what_it_left(void **state)
{
    Arena *arena = *state;
    assert_str(arena, walked(arena, (WalkOptions){.follows_links = true}, "c"),
               "1:a 1:b 2:b/c 1:out 2:out/back 2:out/x 1:out2 1:z end");
    assert_str(arena, walked(arena, (WalkOptions){.most_levels = 1}, ""),
               "1:a 1:b 2:b/c 1:out 1:out2 1:z unread /top/b/c end");
    assert_str(arena, walked(arena, (WalkOptions){.includes_top = true, .most_entries = 4}, ""),
               "0: 1:a 1:b 2:b/c 3:b/c/file cut");
    assert_str(arena, walked(arena, (WalkOptions){.includes_top = true}, "top"), "0: end");
}

static const char *random_letters(Arena *arena, Random *random, size_t longest)
{
    Buf text = buf_new(arena);
    for (size_t left = 1 + random_below(random, longest); left; left--)
        buf_char(&text, "aaaaAb` \xE1"[random_below(random, 9)]);
    return str_c(arena, buf_str(&text));
}

static void searches_agree_with_plain_ones(void **state)
{
    Random random = {5};
    size_t listed = 0;
    for (size_t round = 0; round < 20000; round++) {
        const char *text = random_letters(*state, &random, 80);
        const char *set = random_letters(*state, &random, 12);
        assert_int_equal(str_span(str(text), set), strspn(text, set));
        assert_int_equal(str_span_not(str(text), set), strcspn(text, set));

        Str part =
            str_take(str_skip(str(text), random_below(&random, strlen(text))), 1 + round % 30);
        assert_ptr_equal(text + str_find(str(text), part), strstr(text, str_c(*state, part)));

        bool is_listed = false;
        FOR_EACH_FIELD (word, str(text), ' ')
            is_listed |= str_eq_nocase(word, str(set));
        assert_int_equal(str_in_nocase(str(set), text), is_listed);
        listed += is_listed;
    }
    assert_true(listed > 100);
}

enum { ITEMS = 40 };

typedef struct {
    const Context *context; // NULL in the job of a task
    Str texts[ITEMS];
} Numbering;

static void write_number(Arena *arena, void *shared, size_t index)
{
    Numbering *numbering = shared;
    numbering->texts[index] = fmt(arena, "{}", index);
    if (!numbering->context || index % 16)
        return;
    Context own = *numbering->context;
    own.arena = arena;
    Numbering inner = {0};
    parallel_for(&own, NULL, ITEMS, write_number, &inner);
    numbering->texts[index] = inner.texts[index];
}

static void what_threads_allocate_outlasts_later_and_nested_jobs(void **state)
{
    enum { JOBS = 60 };
    Arena *arena = *state;
    const Context context = {.arena = arena, .threads = 4, .pool = pool_new(arena)};
    Numbering *jobs = NEW_ARRAY(arena, Numbering, JOBS);
    pool_enter(context.pool);
    for (size_t job = 0; job < JOBS; job++) {
        jobs[job].context = &context;
        parallel_for(&context, NULL, ITEMS, write_number, &jobs[job]);
    }
    pool_leave(context.pool);
    for (size_t job = 0; job < JOBS; job++)
        for (size_t i = 0; i < ITEMS; i++)
            assert_true(str_eq(jobs[job].texts[i], fmt(arena, "{}", i)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(formats_by_argument_type),
        TEST(a_quoted_word_comes_back_whole_from_a_shell),
        TEST(joins_and_relates_paths),
        TEST(name_patterns_agree_with_fnmatch),
        TEST(sorting_is_stable_and_maps_keep_their_order),
        TEST(measures_and_trims_unicode),
        TEST(searches_agree_with_plain_ones),
        TEST(what_threads_allocate_outlasts_later_and_nested_jobs),
        TEST(suggests_only_what_is_close),
        TEST(walks_each_folder_once_and_says_what_it_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
