// The Markdown reader: which parts it finds, and their spans.
#include "support.h"

#include "format/markdown.h"
#include "format/text.h"

static void assert_parts(Arena *arena, const char *text, const char *expected)
{
    static const char *const names[] = {
        [MARKDOWN_PARAGRAPH] = "p",       [MARKDOWN_LIST_ITEM] = "item",
        [MARKDOWN_HEADING] = "heading",   [MARKDOWN_FENCED_CODE] = "fence",
        [MARKDOWN_INDENTED_CODE] = "pre", [MARKDOWN_TABLE] = "table",
        [MARKDOWN_HTML] = "html",         [MARKDOWN_CODE_SPAN] = "code",
        [MARKDOWN_COMMENT] = "comment",   [MARKDOWN_LINK] = "link",
    };
    Buf seen = buf_new(arena);
    MarkdownParts parts = markdown_parse(arena, str(text));
    FOR_EACH (part, parts)
        PUT(&seen, "{}({}){} ", names[part.kind], span_text(str(text), part.span), part.text);
    assert_str(arena, buf_str(&seen), expected);
}

static void finds_blocks(void **state)
{
    assert_parts(*state, "## A `b` ##\nC\n===\n",
                 "heading(## A `b` ##)A `b` code(`b`)b heading(C\n===)C ");
    assert_parts(*state, "- a\n  b\n  - c\n\n  d\n", "item(- a\n  b) item(  - c) p(  d) ");
    assert_parts(*state, "a | b\n---|---\n1 | 2\n\n    c\n",
                 "table(a | b\n---|---\n1 | 2) pre(    c) ");
}

static void a_fence_ends_only_at_its_own_kind(void **state)
{
    assert_parts(*state, "````md x\n\n```\n~~~~\n\n````\na",
                 "fence(````md x\n\n```\n~~~~\n\n````)md x p(a) ");
    assert_parts(*state, "```\n```\n~~~\n\n~~~\n", "fence(```\n```) fence(~~~\n\n~~~) ");
    assert_parts(*state, "> ```\n> a\n> ```\n", "fence(> ```\n> a\n> ```) ");
    assert_parts(*state, "- ```\n  a\nb\n", "fence(- ```\n  a) p(b) ");
    assert_parts(*state, "```a``` b\nc", "p(```a``` b\nc) code(```a```)a ");
}

static void finds_code_spans_comments_and_links(void **state)
{
    assert_parts(*state, "`` a`b `` `<!--` -->",
                 "p(`` a`b `` `<!--` -->) code(`` a`b ``)a`b code(`<!--`)<!-- ");
    assert_parts(*state, "<!-- a\n\n`b` --> c",
                 "html(<!-- a\n\n`b` --> c) comment(<!-- a\n\n`b` -->) ");
    assert_parts(*state, "a <!-- b\nc -->", "p(a <!-- b\nc -->) comment(<!-- b\nc -->) ");
    assert_parts(*state, "[a](b\\_c) ![d][e]\n\n[e]: f",
                 "p([a](b\\_c) ![d][e]) link(a)b_c link(d)f ");
}

static size_t count_links(Arena *arena, const char *before, const char *repeated, size_t times)
{
    Buf text = buf_new(arena);
    buf_add(&text, str(before));
    while (times--)
        buf_add(&text, str(repeated));
    size_t links = 0;
    MarkdownParts parts = markdown_parse(arena, buf_str(&text));
    FOR_EACH (part, parts)
        links += part.kind == MARKDOWN_LINK;
    return links;
}

static void shapes_that_md4c_is_slow_on_are_limited(void **state)
{
    Arena *arena = *state;
    assert_int_equal(count_links(arena, "", "[a](b)\n", 5000), 1000);
    assert_int_equal(count_links(arena, "[a]: b\n", "\n[a]\n", 5000), 5000);
    Buf definition = buf_new(arena);
    PUT(&definition, "[a]: ");
    buf_repeat(&definition, 'b', 50000);
    assert_int_equal(count_links(arena, str_c(arena, buf_str(&definition)), "\n\n[a]", 5000), 0);
}

static void spans_are_in_order_and_inside_any_text(void **state)
{
    Arena *arena = *state;
    Random random = {8};
    for (int i = 0; i < 20000; i++) {
        Str text = random_text(arena, &random,
                               "```|~~~|`|\n|\n|- |> |    |a|# |<!--|-->|[|](b)|=|\t|é", 14);
        size_t start = 0;
        MarkdownParts parts = markdown_parse(arena, text);
        FOR_EACH (part, parts) {
            Str source = span_text(text, part.span);
            bool is_sound = start <= part.span.start && part.span.start <= part.span.end &&
                            part.span.end <= text.len &&
                            part.line == text_line_at(text, part.span.start);
            if (part.kind == MARKDOWN_CODE_SPAN)
                is_sound &= str_starts(source, "`") && str_ends(source, "`");
            if (part.kind == MARKDOWN_FENCED_CODE)
                is_sound &= str_any(str_cut(&source, '\n'), "`~");
            if (!is_sound)
                fail_msg("%s", str_c(arena, text));
            start = part.span.start;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(finds_blocks),
        TEST(a_fence_ends_only_at_its_own_kind),
        TEST(finds_code_spans_comments_and_links),
        TEST(shapes_that_md4c_is_slow_on_are_limited),
        TEST(spans_are_in_order_and_inside_any_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
