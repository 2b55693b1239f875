// The readers of text, JSON, TOML, YAML, frontmatter and event streams.
#include "support.h"

#include "compat/drskill/canonical_yaml.h"
#include "compat/drskill/content_hash.h"
#include "format/config.h"
#include "format/frontmatter.h"
#include "format/stream.h"
#include "format/text.h"
#include "secret/secret.h"

#ifndef _WIN32
#include <json-c/json.h>
#endif

static void content_hashes_equal_drskills(void **state)
{
    Arena *arena = *state;
    Values cases = value_items(json_parse(arena, test_data(arena, "content-hashes.json")).root);
    assert_int_equal(cases.len, 25);
    FOR_EACH (one, cases) {
        Document document = document_parse(arena, value_get_text(one, "text"));
        assert_str(arena, document_normal_form(arena, &document),
                   str_c(arena, value_get_text(one, "normal")));
        assert_str(arena, document_content_hash(arena, &document),
                   str_c(arena, value_get_text(one, "content_hash")));
    }
}

static void any_string_survives_json_and_canonical_yaml(void **state)
{
    Arena *arena = *state;
    Random random = {5};
    for (int i = 0; i < 2000; i++) {
        Str text = random_text(
            arena, &random,
            "word |a| |\n|:|#|'|\"|\\|é|🚀|-|yes|1|\t|a long run of several plain words ", 14);
        Value *map = value_map(arena);
        value_put(arena, map, "key", value_string(arena, text));
        Buf yaml = buf_new(arena);
        assert_true(canonical_yaml(&yaml, map));
        assert_str(arena, value_get_text(yaml_parse(arena, buf_str(&yaml), 1).root, "key"),
                   str_c(arena, text));
        assert_str(
            arena,
            value_get_text(json_parse(arena, json_text(arena, map, JSON_INDENTED)).root, "key"),
            str_c(arena, text));
    }
}

static void json_keeps_lines_and_repeated_keys(void **state)
{
    Arena *arena = *state;
    Json json = json_parse(arena, S("{\"a\": 1, // c\n \"b\": [\"\\ud800\",],\n \"a\": 2}"));
    assert_str(arena, json_text(arena, json.root, JSON_CANONICAL),
               "{\"a\": 2, \"b\": [\"\\ufffd\"]}");
    assert_int_equal(json.comment_line, 1);
    assert_int_equal(json.trailing_comma_line, 2);
    assert_int_equal(json.root->lost.at[0].line, 1);
    assert_int_equal(value_member(json.root, S("a"))->line, 3);
    FOR_EACH_FIELD (
        bad,
        S("{'a':1}|{\"a\":NaN}|[,]|{\"a\":\"x\ny\"}|{} x|{}{}|{\"a\"}|[1 2]|/*|\"|{\"a\":\"b\\\""),
        '|')
        assert_true(failed(json_parse(arena, bad).error));
}

#ifndef _WIN32
static json_object *parse_with_json_c(Arena *arena, Str text)
{
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *object = json_tokener_parse_ex(tokener, str_c(arena, text), (int)text.len + 1);
    json_tokener_free(tokener);
    return object;
}
#endif

// The pieces leave out what json-c takes although JSON does not: 'x', NaN, 01 and 1.
static void json_agrees_with_json_c(void **state)
{
#ifdef _WIN32
    (void)state;
    skip(); // The oracle is not built for Windows.
#else
    Arena *arena = *state;
    Random random = {7};
    size_t valid = 0;
    for (int i = 0; i < 40000; i++) {
        Str inside =
            random_text(arena, &random,
                        "[|]|{|}|{\"a\":|,|,|:| |\n|0 |-12 |2.5e+3 |true|null|\"b\"|\"\\x\"|"
                        "\"é\\n\\u00e9\\ud83d\\ude80\\/\"|\"\\u12\"|,\"b\":|[]|1,",
                        7);
        Str text = fmt(arena, "[{}]", inside);
        Json ours = json_parse(arena, text);
        json_object *theirs = parse_with_json_c(arena, text);
        if ((ours.root && !ours.trailing_comma_line) != (theirs != NULL))
            fail_msg("%s", str_c(arena, text));
        if (!theirs)
            continue;
        json_object *again = parse_with_json_c(arena, json_text(arena, ours.root, JSON_COMPACT));
        assert_true(json_object_equal(theirs, again));
        json_object_put(theirs);
        json_object_put(again);
        valid++;
    }
    assert_true(valid > 4000);
    FOR_EACH_FIELD (number, S("01 1. .5 -.5 1e +1 - 0x1"), ' ')
        assert_true(failed(json_parse(arena, number).error));
#endif
}

static void assert_source(Arena *arena, Str text, const Value *root, const char *path,
                          const char *expected)
{
    assert_str(arena, span_text(text, value_get(root, path)->span), expected);
}

static void spans_count_the_bytes_as_given(void **state)
{
    Arena *arena = *state;
    Str text = S(BOM "{\"é\": /* c */ \"\\u00e9\",\r\n \"b\": [1, 2]}");
    const Value *root = json_parse(arena, text).root;
    assert_source(arena, text, root, "é", "\"\\u00e9\"");
    assert_str(arena, span_text(text, member_span(root->members.at[1])), "\"b\": [1, 2]");

    text = S(BOM "z = { 'é🚀' = 0x1F }\r\n[t]\r\na.b = '''\r\nx''' # c\r\n\r\n[t.u]");
    root = config_parse(arena, text, SYNTAX_TOML).root;
    assert_source(arena, text, root, "z.é🚀", "0x1F");
    assert_source(arena, text, root, "t", "[t]\r\na.b = '''\r\nx'''");
    assert_source(arena, text, root, "t.u", "[t.u]");

    text =
        S(BOM "---\r\né: \xFF\r\nb:\r\n  - &x 'q'\r\n# c\r\nc: *x\r\nd: >\r\n  x\r\n\r\n---\r\n");
    Document document = document_parse(arena, text);
    Buf sources = buf_new(arena);
    FOR_EACH (member, document.fields->members)
        PUT(&sources, "<{}>", span_text(text, document_file_span(&document, member.value->span)));
    assert_str(arena, buf_str(&sources), "<\xFF><- &x 'q'><*x><>\r\n  x>");
}

// toml++ has undefined behaviour where it asks whether one of these is white space.
static void toml_keeps_letters_beyond_ascii(void **state)
{
    Arena *arena = *state;
    Str text = S("é = \"\"\"a\\\n  ж あ \xEF\xB8\x8F\"\"\"");
    const Value *root = config_parse(arena, text, SYNTAX_TOML).root;
    assert_str(arena, value_get_text(root, "é"), "aж あ \xEF\xB8\x8F");
    assert_true(failed(config_parse(arena, S("a = 1 é"), SYNTAX_TOML).error));
}

static Str nested(Arena *arena, const char *before, size_t depth)
{
    Buf text = buf_new(arena);
    PUT(&text, before);
    buf_repeat(&text, '[', depth);
    buf_repeat(&text, ']', depth);
    return buf_str(&text);
}

static void nesting_stops_at_the_limit(void **state)
{
    Arena *arena = *state;
    assert_false(failed(json_parse(arena, nested(arena, "", 64)).error));
    assert_true(str_has(json_parse(arena, nested(arena, "", 65)).error.cause, "limit of 64"));
    assert_false(failed(yaml_parse(arena, nested(arena, "", 64), 1).error));
    assert_true(str_has(yaml_parse(arena, nested(arena, "", 65), 1).error.cause, "limit of 64"));
    assert_false(failed(config_parse(arena, nested(arena, "a = ", 63), SYNTAX_TOML).error));
    assert_true(str_has(config_parse(arena, nested(arena, "a = ", 65), SYNTAX_TOML).error.cause,
                        "limit of 64"));
    Buf key = buf_new(arena);
    for (int i = 0; i < 200000; i++)
        PUT(&key, "a.");
    PUT(&key, "a = 1");
    assert_true(
        str_has(config_parse(arena, buf_str(&key), SYNTAX_TOML).error.cause, "limit of 64"));
}

// Whatever the input, a reader gives a tree or a cause, and the cause never quotes the input.
static void readers_survive_noise(void **state)
{
    Arena *arena = *state;
    Random random = {6};
    for (int i = 0; i < 6000; i++) {
        Str text = random_text(arena, &random,
                               "{|}|[|]|\"|'|\"\"\"|:|: |,|=|\n|\\|//|/*|#|&a |*a|- "
                               "|.|1|a|hunter2|\"hunter2\"|\xff|é|2026-01-0",
                               12);
        Config configs[] = {config_parse(arena, text, SYNTAX_JSON),
                            config_parse(arena, fmt(arena, "k = {}", text), SYNTAX_TOML),
                            config_parse(arena, text, SYNTAX_TOML)};
        for (size_t k = 0; k < COUNT_OF(configs); k++) {
            assert_true(failed(configs[k].error) != (configs[k].root != NULL));
            assert_false(str_has(configs[k].error.cause, "hunter"));
        }
        Document document = document_parse(arena, fmt(arena, "---\n{}\n---\nBody", text));
        assert_int_equal(document_content_hash(arena, &document).len, 71);
    }
}

static void decodes_what_editors_save(void **state)
{
    Arena *arena = *state;
    assert_str(arena, text_normalize(arena, S("a\r\nb\rc\xE2\x82x\xFF")),
               "a\nb\nc\xEF\xBF\xBDx\xEF\xBF\xBD");
    assert_str(arena, text_decode(arena, S("\xFF\xFEh\0\x3D\xD8\x80\xDE\r\0\n\0")), "h🚀\n");
    assert_str(arena, text_decode(arena, S("\xFE\xFF\0h\0\xE9")), "hé");
    assert_str(arena, text_decode(arena, S("\xFF\xFE\0\0h\0\0\0")), "h");
    assert_false(failed(text_decoding_error(arena, S("\xFE\xFF\0h"))));
    assert_int_equal(text_decoding_error(arena, S("\0a\0b\0c\0d")).kind, ERROR_ENCODING);
    assert_int_equal(text_decoding_error(arena, S("\xFF\xFE\n\0\x3D\xD8h\0")).line, 2);
    assert_int_equal(config_parse(arena, S("{\0}\0"), SYNTAX_JSON).error.kind, ERROR_ENCODING);
    assert_int_equal(document_parse(arena, S("-\0-\0-\0")).error.kind, ERROR_ENCODING);
}

static void a_merge_conflict_is_named_in_every_syntax(void **state)
{
    Arena *arena = *state;
    Str conflict = S("<<<<<<< HEAD\r\n=======\r\n>>>>>>> x\r\n");
    Error errors[] = {
        config_parse(arena, fmt(arena, "{\n\n{}}", conflict), SYNTAX_JSON).error,
        config_parse(arena, fmt(arena, "a = 1\n\n{}", conflict), SYNTAX_TOML).error,
        yaml_parse(arena, fmt(arena, "a: 1\n\n{}", conflict), 1).error,
        document_parse(arena, fmt(arena, "---\na: 1\n{}---\n", conflict)).error,
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        assert_int_equal(errors[i].kind, ERROR_MERGE_CONFLICT);
        assert_int_equal(errors[i].line, 3);
    }
    assert_non_null(
        config_parse(arena, fmt(arena, "a = \"\"\"\n{}\"\"\"", conflict), SYNTAX_TOML).root);
}

static void tells_credentials_from_settings(void **state)
{
    Arena *arena = *state;
    const struct {
        const char *name, *value;
        bool is_secret;
    } cases[] = {
        {"API_KEY", "hunter2", true},     {"dbPassword", "x", true},
        {"PUBLIC_KEY", "ghp_abc", true},  {"X", "a1b2c3d4e5f6a1b2c3d4e5f6a1b2c3d4", true},
        {"API_KEY", "${API_KEY}", false}, {"API_KEY", "{env:KEY}", false},
        {"API_KEY", "<your key>", false}, {"COMMIT_SHA", "a1b2c3d4e5f6a1b2c3d4e5f6a1b2c3d4", false},
        {"SSH_KEY", "~/.ssh/id", false},  {"TOKEN", "https://example.com/token", false},
        {"MAX_TOKENS", "4096", false},    {"MONKEY", "banana", false},
        {"TZ", "Asia/Tokyo", false},      {"REGION", "ASIA_PACIFIC", false},
        {"USE_AUTH", "true", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (is_credential(str(cases[i].name), str(cases[i].value)) != cases[i].is_secret)
            fail_msg("%s=%s", cases[i].name, cases[i].value);
    assert_true(url_has_credential(S("https://me:pw@example.com/")));
    assert_true(url_has_credential(S("https://example.com/mcp?a=1&api_key=abc")));
    assert_false(url_has_credential(S("https://me:${PW}@example.com/?key=${KEY}&page=2")));
    assert_str(
        arena,
        mask_secrets(arena,
                     S("use sk-learn-pipelines-guide, not sk-a1b2c3d4e5f6g7h8i9j0 or db://u:pw@h")),
        "use sk-learn-pipelines-guide, not [redacted] or db://[redacted]@h");
}

static void a_mask_never_covers_a_command(void **state)
{
    Arena *arena = *state;
    assert_str(
        arena,
        mask_command_line(arena,
                          S("tool --token a1;reboot -H \"Authorization: Bearer abc\" KEY=xyz")),
        "tool --token [redacted];reboot -H \"Authorization: Bearer [redacted]\" KEY=[redacted]");
}

static Str events_in(Arena *arena, Str stream, Random *random)
{
    Buf seen = buf_new(arena);
    Buf arrived = buf_new(arena);
    EventReader reader = event_reader_new(arena);
    while (stream.len) {
        Str piece = str_take(stream, random ? 1 + random_below(random, 6) : stream.len);
        stream = str_skip(stream, piece.len);
        buf_add(&arrived, piece);
        while (stream_next_event(&reader, &arrived))
            PUT(&seen, "[{}|{}|{}]", buf_str(&reader.type), buf_str(&reader.last_id),
                buf_str(&reader.data));
    }
    return buf_str(&seen);
}

static void events_do_not_depend_on_how_a_stream_is_cut(void **state)
{
    Str stream = S("\xEF\xBB\xBFid: 1\r\ndata:\r\n\r\n: note\rdata: a\rdata:  b\r\revent: "
                   "endpoint\ndata:/x\n\ndata: c\r\n\r\ndata: cut off\n");
    Random random = {21};
    for (int i = 0; i < 500; i++)
        assert_string_equal(str_c(*state, events_in(*state, stream, i ? &random : NULL)),
                            "[|1|a\n b][endpoint|1|/x][|1|c]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(content_hashes_equal_drskills),
        TEST(any_string_survives_json_and_canonical_yaml),
        TEST(json_keeps_lines_and_repeated_keys),
        TEST(json_agrees_with_json_c),
        TEST(spans_count_the_bytes_as_given),
        TEST(toml_keeps_letters_beyond_ascii),
        TEST(nesting_stops_at_the_limit),
        TEST(readers_survive_noise),
        TEST(decodes_what_editors_save),
        TEST(a_merge_conflict_is_named_in_every_syntax),
        TEST(a_mask_never_covers_a_command),
        TEST(tells_credentials_from_settings),
        TEST(events_do_not_depend_on_how_a_stream_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
