// The three-way merge, and the local edits that a lockfile records.
#include "../support.h"
#include "install/local_edits.h"
#include "install/tree_merge.h"

#define LINES "a\n|b\n|c\n|d\n|\n|e\r\n|f"

static void one_side_alone_is_taken_whole(void **state)
{
    Arena *arena = *state;
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        Str base = random_text(arena, &random, LINES, 12);
        Str changed = random_text(arena, &random, LINES, 12);
        const LineMerge merges[] = {line_merge(arena, base, changed, base, SIDE_NONE),
                                    line_merge(arena, base, base, changed, SIDE_NONE),
                                    line_merge(arena, base, changed, changed, SIDE_NONE)};
        for (size_t m = 0; m < COUNT_OF(merges); m++) {
            assert_int_equal(merges[m].conflicts.len, 0);
            assert_str(arena, merges[m].text, str_c(arena, changed));
        }
    }
}

// What one side makes of a line: nothing, other lines, or the line and one more.
static Str random_change(Arena *arena, Random *random, Str line, const char *side)
{
    Str own = fmt(arena, "{} {}", side, line);
    const Str choices[] = {S(""), own, fmt(arena, "{}more {}", own, own),
                           fmt(arena, "{}{}", line, own)};
    return choices[random_below(random, COUNT_OF(choices))];
}

// No two lines are alike, so there is one right answer, and it is built beside the three texts.
static void changes_that_lie_apart_are_all_kept(void **state)
{
    Arena *arena = *state;
    Random random = {2};
    for (int i = 0; i < 2000; i++) {
        Buf base = buf_new(arena);
        Buf local = buf_new(arena);
        Buf upstream = buf_new(arena);
        Buf expected = buf_new(arena);
        size_t conflicts = 0;
        for (size_t n = 0; n < 12; n++) {
            Str line = fmt(arena, "line {}\n", n);
            size_t who = n % 2 ? 0 : random_below(&random, 4);
            Str ours = who & 1 ? random_change(arena, &random, line, "local") : line;
            Str theirs = who & 2 ? random_change(arena, &random, line, "upstream") : line;
            conflicts += who == 3 && !str_eq(ours, theirs);
            buf_add(&base, line);
            buf_add(&local, ours);
            buf_add(&upstream, theirs);
            buf_add(&expected, who & 2 ? theirs : ours);
        }
        LineMerge merge =
            line_merge(arena, buf_str(&base), buf_str(&local), buf_str(&upstream), SIDE_UPSTREAM);
        assert_int_equal(merge.conflicts.len, conflicts);
        assert_str(arena, merge.text, str_c(arena, buf_str(&expected)));
    }
}

static Tree random_tree(Arena *arena, Random *random)
{
    Tree tree = {0};
    FOR_EACH_FIELD (path, S("SKILL.md a.b/c d"), ' ') {
        TreeFile file = {.path = path,
                         .is_executable = !random_below(random, 4),
                         .bytes = random_text(arena, random, LINES "|\xff|\"\\|\xef\xbb\xbf", 4)};
        if (!random_below(random, 8))
            file = (TreeFile){.path = path, .kind = TREE_LINK, .bytes = S("SKILL.md")};
        if (random_below(random, 5))
            PUSH(arena, tree.files, file);
    }
    tree_seal(arena, &tree);
    return tree;
}

static void recorded_edits_give_back_both_trees(void **state)
{
    Arena *arena = *state;
    Random random = {3};
    for (int i = 0; i < 2000; i++) {
        Tree upstream = random_tree(arena, &random);
        Tree edited = random_tree(arena, &random);
        LockEntry entry = {.file_hashes = file_hashes_value(arena, &edited)};
        assert_false(failed(local_edits_record(arena, &upstream, &edited, &entry.local_edits)));
        if (entry.local_edits)
            entry.local_edits = json_parse(arena, stored_json(arena, entry.local_edits)).root;
        FOR_EACH (file, edited.files)
            if (file.is_executable)
                PUSH(arena, entry.executables, file.path);
        Tree restored = local_edits_apply(arena, upstream, entry.local_edits);
        Tree outline = locked_upstream_outline(arena, &entry);
        assert_int_equal(tree_changed_paths(arena, &restored, &edited).len, 0);
        assert_int_equal(tree_changed_paths(arena, &outline, &upstream).len, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(one_side_alone_is_taken_whole),
                                       TEST(changes_that_lie_apart_are_all_kept),
                                       TEST(recorded_edits_give_back_both_trees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
