// json-c judges the grammar and decodes escapes. It keeps no positions and hides repeated keys, so
// two small passes surround it: one before, which blanks out JSONC's additions and enforces the
// limits, and one after, which walks the text that is now known to be valid and builds the tree.
#include "format/json.h"

#include "format/limits.h"
#include "format/text.h"

#include <json-c/json.h>

static size_t string_length(Str rest)
{
    size_t at = 1;
    while (at < rest.len && rest.ptr[at] != '"' && (unsigned char)rest.ptr[at] >= ' ')
        at += rest.ptr[at] == '\\' ? 2 : 1;
    return MIN(at + 1, rest.len);
}

static size_t word_length(Str rest)
{
    return str_span(rest, ALNUM "+-.");
}

typedef struct {
    Arena *arena;
    Json *json;
    char *text;
    size_t len, at;
    size_t depth, most_levels, values;
    size_t open_comma; // Offset of a comma that follows a value and that nothing follows yet
    bool after_value;
} Scrubber;

static Error error_at(Str text, size_t offset, Str cause)
{
    size_t newline = str_find_last(str_take(text, offset), '\n');
    size_t column = newline == NOT_FOUND ? offset + 1 : offset - newline;
    return (Error){cause, text_line_at(text, offset), column};
}

static void blank(Scrubber *s, size_t start, size_t count, size_t *first_line)
{
    if (!*first_line)
        *first_line = text_line_at((Str){s->text, s->len}, start);
    for (size_t i = start; i < start + count; i++)
        if (s->text[i] != '\n')
            s->text[i] = ' ';
}

static size_t comment_length(Str rest)
{
    if (str_starts(rest, "//"))
        return str_span_not(rest, "\n");
    size_t end = str_starts(rest, "/*") ? str_find(str_skip(rest, 2), S("*/")) : NOT_FOUND;
    return end == NOT_FOUND ? 0 : end + 4;
}

// Steps over one token, or returns what is wrong with it.
static const char *scrub_token(Scrubber *s, Str rest)
{
    char c = rest.ptr[0];
    size_t length = c == '"' ? string_length(rest) : MAX(word_length(rest), 1);
    Str token = str_take(rest, length);
    if (c == '"' && (length < 2 || !str_ends(token, "\"")))
        return "a string is not closed on its line, or holds a control character";
    // json-c would let single quotes, NaN and Infinity through.
    bool is_number = str_all(token, DIGITS "+-.eE");
    if (!is_one_of(c, "\"{}[]:,") && !is_number && !str_in(token, "true false null"))
        return "unexpected text (strings and keys need double quotes)";
    if (is_one_of(c, "{[") && ++s->depth > s->most_levels)
        return str_c(s->arena,
                     fmt(s->arena, "nested deeper than the limit of {} levels", s->most_levels));
    if (is_one_of(c, "{[,") && ++s->values > MAX_CONFIG_VALUES)
        return "over the limit of 1,000,000 values";
    if (is_one_of(c, "}]") && s->depth)
        s->depth--;
    if (is_one_of(c, "}]") && s->open_comma)
        blank(s, s->open_comma, 1, &s->json->trailing_comma_line);
    s->open_comma = c == ',' && s->after_value ? s->at : 0;
    s->after_value = !is_one_of(c, "{[:,");
    s->at += length;
    return NULL;
}

static Str scrub(Arena *arena, Json *json, Str source, size_t most_levels)
{
    Scrubber s = {.arena = arena,
                  .most_levels = most_levels,
                  .json = json,
                  .text = (char *)str_c(arena, source),
                  .len = source.len};
    Str text = {s.text, s.len};
    while ((s.at += str_span(str_skip(text, s.at), " \t\r\n")) < s.len) {
        Str rest = str_skip(text, s.at);
        size_t comment = comment_length(rest);
        const char *cause = comment ? NULL : scrub_token(&s, rest);
        if (comment)
            blank(&s, s.at, comment, &json->comment_line);
        if (cause) {
            json->error = error_at(text, s.at, str(cause));
            break;
        }
    }
    return text;
}

// `text` is followed by a NUL, which tells json-c that the input has ended.
static Error validate(json_tokener *tokener, Str text)
{
    json_object_put(json_tokener_parse_ex(tokener, text.ptr, (int)text.len + 1));
    enum json_tokener_error status = json_tokener_get_error(tokener);
    if (status == json_tokener_success)
        return (Error){0};
    size_t offset = MIN(json_tokener_get_parse_end(tokener), text.len);
    return error_at(text, offset, str(json_tokener_error_desc(status)));
}

typedef struct {
    Arena *arena;
    json_tokener *tokener;
    Str rest;
    uint32_t line;
} Builder;

// Steps over white space and separators, and returns the byte after them.
static char peek(Builder *b)
{
    for (; is_one_of(str_at(b->rest, 0), " \t\r\n,:"); b->rest = str_skip(b->rest, 1))
        b->line += b->rest.ptr[0] == '\n';
    return str_at(b->rest, 0);
}

static Str take(Builder *b, size_t length)
{
    Str token = str_take(b->rest, length);
    b->rest = str_skip(b->rest, length);
    return token;
}

static Str take_string(Builder *b)
{
    Str token = take(b, string_length(b->rest));
    if (!str_has(token, "\\"))
        return str_skip(str_take(token, token.len - 1), 1);
    json_tokener_reset(b->tokener);
    json_object *decoded = json_tokener_parse_ex(b->tokener, token.ptr, (int)token.len);
    Str text = {json_object_get_string(decoded), (size_t)json_object_get_string_len(decoded)};
    text = str_copy(b->arena, text);
    json_object_put(decoded);
    return text;
}

static ValueKind kind_of_word(Str word)
{
    if (str_in(word, "true false null"))
        return str_is(word, "null") ? VALUE_NULL : VALUE_BOOL;
    return str_any(word, ".eE") ? VALUE_FLOAT : VALUE_INTEGER;
}

static const Value *build(Builder *b);

static void build_container(Builder *b, Value *value)
{
    value->kind = str_is(take(b, 1), "{") ? VALUE_MAP : VALUE_LIST;
    for (char next; (next = peek(b)) && !is_one_of(next, "}]");) {
        if (value->kind == VALUE_LIST) {
            PUSH(b->arena, value->items, build(b));
            continue;
        }
        Member member = {.line = b->line, .key = take_string(b)};
        member.value = build(b);
        PUSH(b->arena, value->members, member);
    }
    take(b, 1);
    value_close_map(b->arena, value);
}

static const Value *build(Builder *b)
{
    char first = peek(b);
    Value *value = value_string(b->arena, S(""));
    value->line = b->line;
    if (first == '"') {
        value->text = take_string(b);
    } else if (is_one_of(first, "{[")) {
        build_container(b, value);
    } else {
        value->text = take(b, MAX(word_length(b->rest), 1));
        value->kind = kind_of_word(value->text);
    }
    return value;
}

Json json_parse(Arena *arena, Str bytes)
{
    return json_parse_nested(arena, bytes, MAX_NESTING);
}

Json json_parse_nested(Arena *arena, Str bytes, size_t most_levels)
{
    Json json = {.has_bom = str_eat(&bytes, BOM)};
    Str text = scrub(arena, &json, bytes, most_levels);
    json.is_empty = str_span(text, " \t\r\n") == text.len;
    if (json.is_empty)
        json.error.cause = S("the file is empty");
    if (failed(json.error))
        return json;

    json_tokener *tokener = json_tokener_new_ex((int)most_levels + 1);
    if (!tokener)
        return (Json){.error.cause = S("out of memory")};
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json.error = validate(tokener, text);
    if (!failed(json.error))
        json.root = build(&(Builder){arena, tokener, text, 1});
    json_tokener_free(tokener);
    return json;
}
