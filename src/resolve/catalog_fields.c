// How a catalogue reads frontmatter. Like each agent, it has a tolerance of its own: a value counts
// as it is written, whatever its YAML type, and a block that is not valid YAML is read line by
// line.
#include "base/utf8.h"
#include "resolve/catalog.h"

// Python's notion of white space, which adds the four separators to Unicode's.
static Str trimmed(Str text)
{
    static const char separators[] = "\x1c\x1d\x1e\x1f";
    for (size_t before = SIZE_MAX; text.len < before;) {
        before = text.len;
        text = utf8_trim(text);
        text = str_skip(text, str_span(text, separators));
        if (text.len && is_one_of(text.ptr[text.len - 1], separators))
            text.len--;
    }
    return text;
}

// A value that is one quoted string, and nothing else, loses its quotes.
static Str unquoted(Arena *arena, Str value)
{
    char quote = str_at(value, 0);
    if (!is_one_of(quote, "\"'"))
        return value;
    Buf out = buf_new(arena);
    for (size_t at = 1; at < value.len; at++) {
        char c = value.ptr[at];
        char next = str_at(value, at + 1);
        if (quote == '"' && c == '\\') {
            if (!is_one_of(next, "\"\\"))
                buf_char(&out, c);
            buf_char(&out, next);
            at++;
        } else if (quote == '\'' && c == quote && next == quote) {
            buf_char(&out, c);
            at++;
        } else if (c == quote) {
            return at + 1 == value.len ? buf_str(&out) : value;
        } else {
            buf_char(&out, c);
        }
    }
    return value;
}

// The last "key: value" line, with the indented lines that follow it. NULL if there is none.
static const Value *value_by_lines(Arena *arena, Str block, Str key)
{
    Strs parts = {0};
    bool is_found = false;
    bool is_open = false;
    FOR_EACH_FIELD (line, block, '\n') {
        Str text = trimmed(line);
        bool is_indented = text.len && text.ptr != line.ptr;
        if (!is_indented) {
            is_open = str_has(line, ":") && str_eq(str_cut(&line, ':'), key);
            if (!is_open)
                continue;
            is_found = true;
            parts.len = 0;
            text = trimmed(line);
            if (str_in(text, "> |"))
                continue;
        }
        if (is_open && text.len)
            PUSH(arena, parts, text);
    }
    if (!is_found)
        return NULL;
    return value_string(arena, unquoted(arena, strs_join(arena, parts, " ")));
}

static const Value *value_as_written(Arena *arena, const Document *document, Str key)
{
    const Value *value = value_key(document->fields, key);
    if (!document->fields || value_is(value, VALUE_MAP) || value_is(value, VALUE_LIST))
        return value_by_lines(arena, document->block, key);
    if (!value)
        return NULL;
    Value *text = value_copy(arena, value);
    text->kind = VALUE_STRING;
    text->text = trimmed(value->text);
    return text;
}

void catalog_read_fields(Arena *arena, Asset *asset)
{
    Document *document = &asset->document;
    if (document->fence != FENCE_CLOSED)
        return;
    Value *fields = value_map(arena);
    FOR_EACH_FIELD (key, S("name description router"), ' ') {
        const Member *written = value_member(document->fields, key);
        Member member = written ? *written : (Member){.key = key};
        member.value = value_as_written(arena, document, key);
        if (member.value)
            PUSH(arena, fields->members, member);
    }
    document->fields = fields;
    document->error = (Error){0};
    if (value_get_text(fields, "name").len)
        asset->name = value_get_text(fields, "name");
    asset->description = value_get_text(fields, "description");
}
