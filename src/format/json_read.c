// The JSON parser: recursive descent, in one pass. It keeps the line and the span of each value and
// the earlier values of repeated keys, and it notes comments and trailing commas instead of failing
// on them. A property test holds it to json-c.
#include "format/json.h"

#include "format/limits.h"
#include "format/skim.h"
#include "format/text.h"

typedef struct {
    Arena *arena;
    Json json;
    Str text;     // A copy of the input, with a NUL after it, so that no loop checks for the end
    size_t start; // After any BOM
    size_t at;
    uint32_t line;
    size_t depth, most_levels, values;
} Parser;

static char peek(const Parser *p)
{
    return p->text.ptr[p->at];
}

static Str rest(const Parser *p)
{
    return str_skip(p->text, p->at);
}

// Returns false, for the caller to pass on.
static bool fail(Parser *p, Str cause)
{
    Str before = str_skip(str_take(p->text, p->at), p->start);
    size_t column = before.len - text_line_start(before, before.len) + 1;
    Error error = {.cause = cause, .line = p->line, .column = column};
    p->json.error = text_blame_no_break_space(rest(p), error);
    return false;
}

static bool fail_over_limit(Parser *p, Str cause)
{
    fail(p, cause);
    p->json.error.kind = ERROR_LIMIT;
    return false;
}

size_t json_comment_length(Str text)
{
    if (str_starts(text, "//"))
        return str_span_not(text, "\n");
    if (!str_starts(text, "/*"))
        return 0;
    size_t end = str_find(str_skip(text, 2), S("*/"));
    return end == NOT_FOUND ? 0 : end + 4;
}

static void skip_space(Parser *p)
{
    for (;;) {
        char c = peek(p);
        if (c == ' ' || c == '\n' || c == '\t' || c == '\r') {
            p->line += c == '\n';
            p->at++;
            continue;
        }
        size_t comment = c == '/' ? json_comment_length(rest(p)) : 0;
        if (!comment)
            return;
        if (!p->json.comment_line)
            p->json.comment_line = p->line;
        p->line += (uint32_t)str_count(str_take(rest(p), comment), '\n');
        p->at += comment;
    }
}

// With both quotes; 0 if the string is not closed.
static size_t string_length(const Parser *p)
{
    const char *start = p->text.ptr + p->at;
    const char *end = start + 1;
    for (; *end != '"'; end++) {
        if ((unsigned char)*end < ' ')
            return 0;
        if (*end == '\\' && end[1])
            end++;
    }
    return (size_t)(end + 1 - start);
}

// A number, a keyword, or a stray word.
static Str word_here(const Parser *p)
{
    size_t end = p->at;
    while (is_alnum(p->text.ptr[end]) || is_one_of(p->text.ptr[end], "+-."))
        end++;
    return str_take(rest(p), end - p->at);
}

// What comes next is out of place. If it could be JSON nowhere, that is the better thing to say.
static bool fail_unexpected(Parser *p, const char *cause)
{
    Str word = word_here(p);
    if (p->at == p->text.len)
        return fail(p, S("unexpected end of data"));
    if (peek(p) == '"' && !string_length(p))
        return fail(p, S("a string is not closed on its line, or holds a control character"));
    if (!is_one_of(peek(p), "\"{}[]:,") && !str_all(word, DIGITS "+-.eE") &&
        !str_in(word, "true false null"))
        return fail(p, S("unexpected text (strings and keys need double quotes)"));
    return fail(p, str(cause));
}

// The offset of the first byte that spoils an escape, or NOT_FOUND.
static size_t find_bad_escape(Str quoted)
{
    for (size_t at = 0; at < quoted.len; at++) {
        if (quoted.ptr[at] != '\\')
            continue;
        char kind = quoted.ptr[++at];
        if (!is_one_of(kind, "\"\\/bfnrtu"))
            return at;
        for (size_t digit = 1; kind == 'u' && digit <= 4; digit++)
            if (!is_one_of(str_at(quoted, at + digit), HEX_DIGITS))
                return at + digit;
    }
    return NOT_FOUND;
}

static bool parse_string(Parser *p, Str *text)
{
    Str quoted = str_take(rest(p), string_length(p));
    if (!quoted.len)
        return fail_unexpected(p, "invalid string sequence");
    *text = (Str){quoted.ptr + 1, quoted.len - 2};
    if (memchr(text->ptr, '\\', text->len)) {
        size_t bad = find_bad_escape(quoted);
        if (bad != NOT_FOUND) {
            p->at += bad;
            return fail(p, S("invalid string sequence"));
        }
        *text = skim_text(p->arena, (Skim){quoted});
    }
    p->at += quoted.len;
    return true;
}

static bool eat_digits(Str *text)
{
    size_t count = 0;
    while (is_digit(str_at(*text, count)))
        count++;
    *text = str_skip(*text, count);
    return count > 0;
}

static bool is_number(Str word)
{
    str_eat(&word, "-");
    if (!str_eat(&word, "0") && !eat_digits(&word))
        return false;
    if (str_eat(&word, ".") && !eat_digits(&word))
        return false;
    if (!str_eat(&word, "e") && !str_eat(&word, "E"))
        return !word.len;
    if (!str_eat(&word, "+"))
        str_eat(&word, "-");
    return eat_digits(&word) && !word.len;
}

static bool parse_word(Parser *p, Value *value)
{
    Str word = word_here(p);
    bool starts_as_number = peek(p) == '-' || is_digit(peek(p));
    if (str_is(word, "null")) {
        value->kind = VALUE_NULL;
    } else if (str_is(word, "true") || str_is(word, "false")) {
        value->kind = VALUE_BOOL;
    } else if (is_number(word)) {
        value->kind = str_any(word, ".eE") ? VALUE_FLOAT : VALUE_INTEGER;
    } else if (starts_as_number && str_all(word, DIGITS "+-.eE")) {
        p->at += word.len;
        return fail(p, p->at < p->text.len ? S("number expected") : S("unexpected end of data"));
    } else {
        return fail_unexpected(p, "unexpected character");
    }
    value->text = word;
    p->at += word.len;
    return true;
}

static const Value *parse_value(Parser *p);

static bool parse_member(Parser *p, Value *map)
{
    Member member = {.line = p->line, .key_span.start = p->at};
    if (peek(p) != '"')
        return fail_unexpected(p, "quoted object property name expected");
    if (!parse_string(p, &member.key))
        return false;
    member.key_span.end = p->at;
    skip_space(p);
    if (peek(p) != ':')
        return fail_unexpected(p, "object property name separator ':' expected");
    p->at++;
    skip_space(p);
    member.value = parse_value(p);
    if (!member.value)
        return false;
    PUSH(p->arena, map->members, member);
    return true;
}

static bool parse_entry(Parser *p, Value *container)
{
    if (container->kind == VALUE_MAP)
        return parse_member(p, container);
    const Value *item = parse_value(p);
    if (!item)
        return false;
    PUSH(p->arena, container->items, item);
    return true;
}

// Steps over an opening bracket or a comma. Each stands for one more value.
static bool begin_entry(Parser *p)
{
    if (++p->values > MAX_CONFIG_VALUES)
        return fail_over_limit(p, S("over the limit of 1,000,000 values"));
    p->at++;
    skip_space(p);
    return true;
}

static bool parse_container(Parser *p, Value *value)
{
    bool is_map = peek(p) == '{';
    char closer = is_map ? '}' : ']';
    value->kind = is_map ? VALUE_MAP : VALUE_LIST;
    if (++p->depth > p->most_levels)
        return fail_over_limit(
            p, fmt(p->arena, "nested deeper than the limit of {} levels", p->most_levels));
    if (!begin_entry(p))
        return false;
    while (peek(p) != closer) {
        if (!parse_entry(p, value))
            return false;
        skip_space(p);
        if (peek(p) == closer)
            break;
        if (peek(p) != ',')
            return fail_unexpected(p, is_map ? "object value separator ',' expected"
                                             : "array value separator ',' expected");
        uint32_t comma_line = p->line;
        if (!begin_entry(p))
            return false;
        if (peek(p) == closer && !p->json.trailing_comma_line)
            p->json.trailing_comma_line = comma_line;
    }
    p->at++;
    p->depth--;
    value_close_map(p->arena, value);
    return true;
}

static const Value *parse_value(Parser *p)
{
    Value *value = value_string(p->arena, S(""));
    value->line = p->line;
    value->span.start = p->at;
    bool is_valid;
    if (peek(p) == '"')
        is_valid = parse_string(p, &value->text);
    else if (peek(p) == '{' || peek(p) == '[')
        is_valid = parse_container(p, value);
    else
        is_valid = parse_word(p, value);
    value->span.end = p->at;
    return is_valid ? value : NULL;
}

Json json_parse(Arena *arena, Str bytes)
{
    return json_parse_nested(arena, bytes, MAX_NESTING);
}

Json json_parse_nested(Arena *arena, Str bytes, size_t most_levels)
{
    Parser p = {.arena = arena, .text = str_copy(arena, bytes), .line = 1};
    p.most_levels = most_levels;
    p.json.has_bom = str_starts(bytes, BOM);
    p.start = p.at = p.json.has_bom ? strlen(BOM) : 0;
    skip_space(&p);
    if (p.at == bytes.len) {
        p.json.is_empty = true;
        p.json.error.cause = S("the file is empty");
        return p.json;
    }
    const Value *root = parse_value(&p);
    skip_space(&p);
    if (root && p.at < bytes.len)
        fail_unexpected(&p, "unexpected character");
    if (failed(p.json.error))
        p.json.error = text_explain_failure(bytes, 1, p.json.error);
    else
        p.json.root = root;
    return p.json;
}
