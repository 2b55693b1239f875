// The editor: exact output for each way of writing a file, and a property test on random documents.
#include "support.h"

#include "format/editor.h"
#include "format/text.h"
#include "format/yaml.h"

static const Value *json(Arena *arena, const char *text)
{
    const Value *value = json_parse(arena, str(text)).root;
    assert_non_null(value);
    return value;
}

// A script is requests with "; " between: "set a.0.b JSON", "append a JSON", "remove a", "rename a
// b".
static void request(Arena *arena, Editor *editor, Str script)
{
    FOR_EACH_FIELD (rest, script, ';') {
        str_eat(&rest, " ");
        Str verb = str_cut(&rest, ' ');
        KeyPath path = {0};
        FOR_EACH_FIELD (step, str_cut(&rest, ' '), '.')
            PUSH(arena, path,
                 str_all(step, DIGITS) ? fmt_count(str_to_count(step)) : fmt_str(step));
        if (str_is(verb, "set"))
            editor_set(editor, path, json(arena, str_c(arena, rest)));
        else if (str_is(verb, "append"))
            editor_append(editor, path, json(arena, str_c(arena, rest)));
        else if (str_is(verb, "rename"))
            editor_rename(editor, path, rest);
        else
            editor_remove(editor, path);
    }
}

typedef struct {
    const char *before, *script, *after; // `after` may be the cause of a refusal
} Example;

static void check_examples(Arena *arena, EditorSyntax syntax, const Example *examples)
{
    FOR_ROWS (example, examples, script) {
        Str text = str(example->before);
        Editor *editor = editor_open(arena, text, syntax);
        request(arena, editor, str(example->script));
        Error error = editor_apply(editor, &text);
        assert_str(arena, failed(error) ? error.cause : text, example->after);
    }
}

static void edits_json(void **state)
{
    static const Example examples[] = {
        {"", "set a.b 1", "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n"},
        {"{\n\t\"a\": 1 // one\n}", "set b [2]",
         "{\n\t\"a\": 1, // one\n\t\"b\": [\n\t\t2\n\t]\n}"},
        {"{\r\n  \"a\": 1,\r\n}\r\n", "set b 2", "{\r\n  \"a\": 1,\r\n  \"b\": 2,\r\n}\r\n"},
        {"{\n  // a\n  \"a\": 1,\n  \"b\": 2 // b\n}", "remove b", "{\n  // a\n  \"a\": 1\n}"},
        {BOM "{\"a\": [1, 2, 3]}", "remove a.0; remove a.2", BOM "{\"a\": [2]}"},
        {"{\"a\": [1, 2]}", "remove a.0; remove a.1", "{\"a\": []}"},
        {"{\"a\": [1]}", "append a {\"b\":2}; rename a c", "{\"c\": [1, {\"b\": 2}]}"},
        {"{\n  // none\n}", "set a 1", "{\n  \"a\": 1\n  // none\n}"},
        {"{\"a\": 1.50}", "set a 1.50; remove b.c", "{\"a\": 1.50}"},
        {"{\"a\": 1, \"a\": 2}", "remove a", "this key is given twice"},
        {"{\"a\": 1}", "set a.b 2", "this value would have to be a map, and is not"},
        {"{\"a\": 1, \"b\": 2}", "rename a b", "a key of the new name is there already"},
        {"{\"a\"", "set a 1", "unexpected end of data"},
        {0},
    };
    check_examples(*state, EDITOR_JSON, examples);
}

static void edits_toml(void **state)
{
    static const Example examples[] = {
        {"", "append ack {\"a\":\"x\\n\"}; append ack {\"a\":[]}",
         "[[ack]]\na = \"x\\u000a\"\n\n[[ack]]\na = []\n"},
        {"# c\r\n[b]", "append ack {\"a\":1}", "# c\r\n[b]\r\n\r\n[[ack]]\r\na = 1\r\n"},
        {"[b]\n\n[[ack]]\na = [\n 1,\n]\n\n[[ack]]\n", "remove ack.0; remove ack.1", "[b]\n"},
        {"ack = []\n", "append ack {\"a\":1}", "ack = [{ a = 1 }]\n"},
        {"[s]\r\n[t]\r\nx = 1", "set s.a {\"b\":1}", "[s]\r\na = { b = 1 }\r\n[t]\r\nx = 1"},
        {"[t]\nx = 1", "set t.y 2", "[t]\nx = 1\ny = 2"},
        {"[s]\n  b.x = 1 # c\n  d = 1\n", "set s.b {\"x\":2,\"y\":3}",
         "[s]\n  b.x = 2 # c\n  b.y = 3\n  d = 1\n"},
        {"[s.c]\nx = 1\n", "set s.d 2", "[s.c]\nx = 1\n\n[s]\nd = 2\n"},
        {"# file\n\n# t\n[t]\n", "set a true", "# file\n\na = true\n\n# t\n[t]\n"},
        {"[m.a]\nx = 1\n[z]\n[ m . 'a' .env]\n", "rename m.a é",
         "[m.\"é\"]\nx = 1\n[z]\n[ m . \"é\" .env]\n"},
        {"# a\n[m.a]\nx = 1\n[z]\n\n[m.a.env]\n", "remove m.a", "# a\n[z]\n"},
        {"a = { b.c = 1 }", "remove a.b", "this inline table has dotted keys"},
        {"", "set a null", "TOML has no null"},
        {0},
    };
    check_examples(*state, EDITOR_TOML, examples);
}

static void edits_yaml_and_frontmatter(void **state)
{
    static const Example yaml[] = {
        {"a: é # c\nb: |\n  x\n\nc: 1\n", "set a \"no\"; set b \"y z\"",
         "a: \"no\" # c\nb: y z\n\nc: 1\n"},
        {"a:\n- 1\n# c\n- 2\n", "remove a.0; append a {\"b\":[3]}",
         "a:\n# c\n- 2\n- b:\n    - 3\n"},
        {"a:\nb: [x, y]", "set a.c 1; remove b.0; set d 2", "a:\n  c: 1\nb: [y]\nd: 2"},
        {"a:\n  b: 1\n", "remove a.b", "a: {}\n"},
        {"a: &x [1]\nb: *x\n", "append a 2",
         "a YAML anchor or alias shares this value with another key"},
        {"? a\n: 1\n", "remove a", "it is written in a form that cannot be edited safely"},
        {0},
    };
    static const Example frontmatter[] = {
        {BOM "---\r\nname: a\r\n---\r\nBody\r\n", "set name \"b\"; set c 1",
         BOM "---\r\nname: b\r\nc: 1\r\n---\r\nBody\r\n"},
        {"---\nname: a\n---\n", "remove name", "---\n---\n"},
        {"---\n---\nBody", "set a 1", "---\na: 1\n---\nBody"},
        {"Body\n", "set a 1", "---\na: 1\n---\nBody\n"},
        {"---\na: 1\n", "set a 2",
         "its frontmatter does not start on the first line, or never ends"},
        {0},
    };
    check_examples(*state, EDITOR_YAML, yaml);
    check_examples(*state, EDITOR_FRONTMATTER, frontmatter);
}

static void one_editor_gives_separate_fixes(void **state)
{
    Arena *arena = *state;
    Config config = config_parse(arena, S("a = 1\nb = 2\n"), SYNTAX_TOML);
    Editor *editor = editor_open_config(arena, &config);
    Splices splices;
    editor_set(editor, KEY_PATH("a", "inside"), value_count(arena, 3));
    assert_true(failed(editor_splices(editor, &splices)));
    editor_remove(editor, KEY_PATH("a"));
    assert_false(failed(editor_splices(editor, &splices)));
    assert_str(arena, splices_apply(arena, config.text, splices), "b = 2\n");
    editor_remove(editor, KEY_PATH("b"));
    assert_false(failed(editor_splices(editor, &splices)));
    assert_str(arena, splices_apply(arena, config.text, splices), "a = 1\n");
}

static void many_changes_go_in_one_pass(void **state)
{
    enum { COUNT = 20000 };
    Arena *arena = *state;
    Buf ledger = buf_new(arena);
    PUT(&ledger, "# mine\n");
    for (size_t i = 0; i < COUNT; i++)
        PUT(&ledger, "\n[[ack]]\nskills = [\"s{}\"]\n", i);
    Str text = buf_str(&ledger);
    Editor *editor = editor_open(arena, text, EDITOR_TOML);
    for (size_t i = 1; i < COUNT; i++)
        editor_remove(editor, KEY_PATH("ack", i));
    assert_false(failed(editor_apply(editor, &text)));
    assert_str(arena, text, "# mine\n\n[[ack]]\nskills = [\"s0\"]\n");
}

// Random documents

typedef struct {
    Arena *arena;
    Random random;
    EditorSyntax syntax;
    Buf text;
    size_t keys; // Each is used once, so no request can collide with another
} Maker;

static bool one_in(Maker *m, size_t chances)
{
    return random_below(&m->random, chances) == 0;
}

static Str one_of(Maker *m, const char *choices)
{
    Strs all = strs_split(m->arena, str(choices), '~');
    return all.at[random_below(&m->random, all.len)];
}

static Str new_key(Maker *m)
{
    Str key = fmt(m->arena, "{}{}", one_of(m, "k~a~z"), m->keys++);
    if (one_in(m, 5))
        return fmt(m->arena, "\"é. {}\"", key);
    return m->syntax == EDITOR_JSON ? fmt(m->arena, "\"{}\"", key) : key;
}

static void write_gap(Maker *m, bool wraps)
{
    const char *gaps = m->syntax == EDITOR_JSON ? " ~~\n  ~ // c,]\n\t~ /* , */ ~\n\n    "
                                                : " ~~\n        ~ # c,]\n        ";
    buf_add(&m->text, wraps ? one_of(m, gaps) : S(" "));
}

static void write_inline(Maker *m, size_t depth)
{
    if (!depth || one_in(m, 2)) {
        buf_add(&m->text, one_of(m, "1~true~\"\"~\"x, # ]\"~\"ü🚀\\\"\"~-2.5"));
        return;
    }
    bool is_map = one_in(m, 2);
    bool wraps = one_in(m, 2);
    buf_char(&m->text, is_map ? '{' : '[');
    for (size_t left = random_below(&m->random, 4); left; left--) {
        write_gap(m, wraps);
        if (is_map)
            PUT(&m->text, m->syntax == EDITOR_TOML ? "{} = " : "{}: ", new_key(m));
        write_inline(m, depth - 1);
        write_gap(m, wraps && one_in(m, 4));
        if (left > 1 || one_in(m, 4))
            buf_char(&m->text, ',');
    }
    write_gap(m, wraps);
    buf_char(&m->text, is_map ? '}' : ']');
}

static void end_line(Maker *m)
{
    buf_add(&m->text, one_of(m, "\n~\n~ # c\n~\n\n~\n# c\n"));
}

static void write_toml_lines(Maker *m, Str prefix)
{
    for (size_t left = random_below(&m->random, 3); left; left--) {
        if (one_in(m, 4)) {
            write_toml_lines(m, fmt(m->arena, "{}{}.", prefix, new_key(m)));
            continue;
        }
        PUT(&m->text, "{}{}{} = ", one_of(m, "~  "), prefix, new_key(m));
        if (one_in(m, 6))
            buf_add(&m->text, one_of(m, "'''\n[x]\n\n'''~2026-01-02~\"\"\"\\\n é\"\"\""));
        else
            write_inline(m, 2);
        end_line(m);
    }
}

static void write_toml_sections(Maker *m, Str parent, size_t depth)
{
    for (size_t left = depth ? random_below(&m->random, 3) : 0; left; left--) {
        Str name = fmt(m->arena, "{}{}", parent, new_key(m));
        Str below = fmt(m->arena, "{}.", name);
        size_t elements = one_in(m, 3) ? 1 + random_below(&m->random, 3) : 0;
        for (size_t i = 0; i < elements; i++) {
            PUT(&m->text, "[[{}]]", name);
            end_line(m);
            write_toml_lines(m, S(""));
            write_toml_sections(m, below, depth - 1);
        }
        if (elements)
            continue;
        write_toml_sections(m, below, one_in(m, 2) ? depth - 1 : 0);
        if (one_in(m, 4))
            continue;
        PUT(&m->text, "[{}]", name);
        end_line(m);
        write_toml_lines(m, S(""));
        write_toml_sections(m, below, depth - 1);
    }
}

static void write_yaml_block(Maker *m, bool is_map, size_t indent, bool follows_dash)
{
    for (size_t left = 1 + random_below(&m->random, 3); left; left--, follows_dash = false) {
        buf_repeat(&m->text, ' ', follows_dash ? 1 : indent);
        buf_add(&m->text, is_map ? fmt(m->arena, "{}:", new_key(m)) : S("-"));
        if (indent < 4 && one_in(m, 3)) {
            bool holds_map = one_in(m, 2);
            bool is_compact = !is_map && one_in(m, 2);
            bool is_flush = is_map && !holds_map && one_in(m, 2);
            if (!is_compact)
                end_line(m);
            write_yaml_block(m, holds_map, is_flush ? indent : indent + 2, is_compact);
        } else if (one_in(m, 3)) {
            buf_add(&m->text, one_of(m, "\n~ |-\n        é\n\n~ two\n        lines\n~ 'q'\n"));
        } else {
            buf_char(&m->text, ' ');
            write_inline(m, 2);
            end_line(m);
        }
    }
}

static Str random_document(Maker *m)
{
    m->text = buf_new(m->arena);
    buf_add(&m->text, one_in(m, 4) ? S(BOM) : S(""));
    if (m->syntax == EDITOR_JSON) {
        PUT(&m->text, "{ {}: ", new_key(m));
        write_inline(m, 4);
        PUT(&m->text, ",\n  {}: ", new_key(m));
        write_inline(m, 4);
        PUT(&m->text, "\n}\n");
    } else if (m->syntax == EDITOR_TOML) {
        write_toml_lines(m, S(""));
        write_toml_sections(m, S(""), 3);
    } else {
        write_yaml_block(m, true, 0, false);
    }
    Str text = buf_str(&m->text);
    if (one_in(m, 3))
        str_eat_end(&text, "\n");
    return one_in(m, 3) ? str_replace(m->arena, text, "\n", S("\r\n")) : text;
}

// Random changes

typedef VEC(Span) Spans;

typedef struct {
    Maker *maker;
    Editor *editor;
    Spans untouched; // Scalars that no request concerns
} Trial;

static const Value *random_value(Maker *m, bool must_be_map)
{
    const char *maps = "{}~{\"n\":{\"m\":[1]},\"a b\":\"yes\"}";
    const char *others = "7~false~\"a: b\\n\"~\"word\"~\"\"~[]~[\"é\",[2],{\"n\":1}]";
    return json(m->arena, str_c(m->arena, one_of(m, must_be_map || one_in(m, 4) ? maps : others)));
}

static KeyPath longer(Arena *arena, KeyPath path, FmtArg step)
{
    path.cap = 0;
    PUSH(arena, path, step);
    return path;
}

static void add_at_random(Trial *t, KeyPath path, const Value *old, Value *expected)
{
    Maker *m = t->maker;
    const Value *value = random_value(m, old->layout == LAYOUT_IMPLIED);
    if (old->kind == VALUE_LIST) {
        editor_append(t->editor, path, value);
        PUSH(m->arena, expected->items, value);
        return;
    }
    const char *key = str_c(m->arena, fmt(m->arena, "new{}", m->keys++));
    path = longer(m->arena, path, fmt_c_string(key));
    if (one_in(m, 3)) {
        expected = value_put_map(m->arena, expected, key);
        key = "inner";
        path = longer(m->arena, path, fmt_c_string(key));
    }
    if (one_in(m, 3)) {
        editor_append(t->editor, path, value);
        Value *list = value_list(m->arena);
        PUSH(m->arena, list->items, value);
        value = list;
    } else {
        editor_set(t->editor, path, value);
    }
    value_put(m->arena, expected, key, value);
}

// Makes requests about a value and all below it. Returns what it should become; NULL for nothing.
static const Value *change_at_random(Trial *t, KeyPath path, const Value *old)
{
    Maker *m = t->maker;
    if (path.len && one_in(m, 7)) {
        editor_remove(t->editor, path);
        return NULL;
    }
    if (path.len && one_in(m, 9)) {
        const Value *value = random_value(m, old->layout == LAYOUT_SECTION && LAST(path).is_count);
        editor_set(t->editor, path, value);
        return value;
    }
    if (old->kind != VALUE_MAP && old->kind != VALUE_LIST) {
        PUSH(m->arena, t->untouched, old->span);
        return old;
    }
    Value *expected = value_new(m->arena, old->kind, S(""));
    FOR_EACH (item, old->items) {
        item = change_at_random(t, longer(m->arena, path, fmt_count(item_index)), item);
        if (item)
            PUSH(m->arena, expected->items, item);
    }
    FOR_EACH (member, old->members) {
        KeyPath inner = longer(m->arena, path, fmt_str(member.key));
        member.value = change_at_random(t, inner, member.value);
        if (!member.value)
            continue;
        if (one_in(m, 9)) {
            member.key = fmt(m->arena, "re{}{}", one_of(m, "~ "), m->keys++);
            editor_rename(t->editor, inner, member.key);
        }
        PUSH(m->arena, expected->members, member);
    }
    for (size_t i = 0; i < 2 && one_in(m, 4); i++)
        add_at_random(t, path, old, expected);
    bool is_empty = !expected->members.len && !expected->items.len;
    return is_empty && old->layout == LAYOUT_IMPLIED ? NULL : expected;
}

static bool splices_keep_to_themselves(Splices splices, Spans untouched)
{
    size_t end = 0;
    FOR_EACH (splice, splices) {
        if (splice.span.start < end || splice.span.end < splice.span.start)
            return false;
        end = splice.span.end;
        FOR_EACH (span, untouched)
            if (span.start < span.end && splice.span.start < span.end && span.start < end)
                return false;
    }
    return true;
}

static bool keeps_line_ends_and_bom(Arena *arena, Str before, Str after)
{
    if (str_starts(before, BOM) != str_starts(after, BOM))
        return false;
    if (!str_has(before, "\r\n"))
        return !str_has(after, "\r");
    return !str_any(str_replace(arena, after, "\r\n", S("")), "\r\n");
}

static void try_random_changes(Maker *m)
{
    Arena *arena = m->arena;
    Str before = random_document(m);
    Trial trial = {.maker = m, .editor = editor_open(arena, before, m->syntax)};
    if (!editor_root(trial.editor))
        fail_msg("does not parse:\n%s", str_c(arena, before));
    const Value *expected = change_at_random(&trial, (KeyPath){0}, editor_root(trial.editor));
    Splices splices;
    Error error = editor_splices(trial.editor, &splices);
    Str after = splices_apply(arena, before, splices);
    const Value *actual = editor_root(editor_open(arena, after, m->syntax));
    Str wanted = json_text(arena, expected, JSON_CANONICAL);
    if (failed(error) || !actual || !str_eq(json_text(arena, actual, JSON_CANONICAL), wanted) ||
        !splices_keep_to_themselves(splices, trial.untouched) ||
        !keeps_line_ends_and_bom(arena, before, after))
        fail_msg("%s", str_c(arena, fmt(arena, "{}\n{}\nbecame\n{}\nfor {}", error.cause, before,
                                        after, wanted)));
}

static void a_splice_changes_only_its_span_and_means_what_was_asked(void **state)
{
    (void)state;
    static const EditorSyntax syntaxes[] = {EDITOR_JSON, EDITOR_TOML, EDITOR_YAML};
    for (uint64_t seed = 0; seed < 4500; seed++) {
        Arena arena = {0};
        Maker maker = {.arena = &arena, .random = {seed << 20}, .syntax = syntaxes[seed % 3]};
        try_random_changes(&maker);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(edits_json),
        TEST(edits_toml),
        TEST(edits_yaml_and_frontmatter),
        TEST(one_editor_gives_separate_fixes),
        TEST(many_changes_go_in_one_pass),
        TEST(a_splice_changes_only_its_span_and_means_what_was_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
