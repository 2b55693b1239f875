// The editor's small tools: finding its way along lines, and writing a key or a value on one line
// in each syntax.
#include "format/editor_internal.h"

#include "base/utf8.h"
#include "format/json.h"
#include "format/text.h"
#include "format/yaml_scalar.h"

static size_t first_offset(const Editor *e)
{
    return str_starts(e->text, BOM) ? strlen(BOM) : 0;
}

size_t line_start_at(const Editor *e, size_t offset)
{
    size_t start = text_line_start(e->text, offset);
    return MAX(start, first_offset(e));
}

size_t next_line_at(const Editor *e, size_t offset)
{
    size_t newline = text_line_end(e->text, offset);
    return MIN(newline + 1, e->text.len);
}

size_t skip_spaces_back(const Editor *e, size_t offset)
{
    while (offset && is_one_of(e->text.ptr[offset - 1], " \t"))
        offset--;
    return offset;
}

bool starts_its_line(const Editor *e, size_t offset)
{
    size_t start = skip_spaces_back(e, offset);
    return start <= first_offset(e) || e->text.ptr[start - 1] == '\n';
}

size_t skip_trivia(const Editor *e, size_t offset)
{
    for (;;) {
        Str rest = str_skip(e->text, offset);
        size_t length = str_span(rest, " \t\r\n");
        if (!length && e->syntax == EDITOR_JSON)
            length = json_comment_length(rest);
        else if (!length && str_starts(rest, "#"))
            length = str_span_not(rest, "\n");
        if (!length)
            return offset;
        offset += length;
    }
}

// With anything invisible spelled out. TOML and YAML share these escapes.
static Str quoted(const Editor *e, Str text)
{
    if (e->syntax == EDITOR_JSON)
        return json_text(e->arena, value_string(e->arena, text), JSON_TERSE);
    Buf out = buf_new(e->arena);
    buf_char(&out, '"');
    for (Rune rune; utf8_next(&text, &rune);) {
        if (is_one_of(rune.code, "\"\\"))
            buf_char(&out, '\\');
        if (rune.code > 0xFFFF && !rune_is_showable(rune.code)) {
            buf_add(&out, S("\\U"));
            buf_hex(&out, (uint64_t)rune.code, 8);
        } else if (!rune_is_showable(rune.code)) {
            buf_rune_escaped(&out, rune.code);
        } else {
            buf_rune(&out, rune.code);
        }
    }
    buf_char(&out, '"');
    return buf_str(&out);
}

// Whether YAML 1.1 and 1.2 both read it as this string with no quotes.
static bool is_plain_yaml(Str text, bool in_brackets)
{
    if (!text.len || !(rune_is_letter(utf8_decode(text).code) || str_starts(text, "/")))
        return false;
    if (str_has(text, ": ") || str_has(text, " #") || is_one_of(text.ptr[text.len - 1], ": "))
        return false;
    if (in_brackets && str_any(text, ",[]{}:?"))
        return false;
    return utf8_is_showable(text) && yaml_scalar_kind(text) == VALUE_STRING;
}

Str key_source(const Editor *e, Str key)
{
    if (e->syntax == EDITOR_TOML && str_all(key, ALNUM "_-"))
        return key;
    if (e->syntax == EDITOR_YAML && is_plain_yaml(key, true))
        return key;
    return quoted(e, key);
}

static Str container_source(Editor *e, const Value *value)
{
    bool is_toml = e->syntax == EDITOR_TOML;
    Strs parts = {0};
    FOR_EACH (item, value->items)
        PUSH(e->arena, parts, value_source(e, item, true));
    FOR_EACH (member, value->members)
        PUSH(e->arena, parts,
             fmt(e->arena, is_toml ? "{} = {}" : "{}: {}", key_source(e, member.key),
                 value_source(e, member.value, true)));
    Str inside = strs_join(e->arena, parts, ", ");
    if (value->kind == VALUE_LIST)
        return fmt(e->arena, "[{}]", inside);
    return fmt(e->arena, is_toml && parts.len ? "{ {} }" : "{{}}", inside);
}

Str value_source(Editor *e, const Value *value, bool in_brackets)
{
    switch (value->kind) {
    case VALUE_LIST:
    case VALUE_MAP:
        return container_source(e, value);
    case VALUE_STRING:
        if (e->syntax == EDITOR_YAML && is_plain_yaml(value->text, in_brackets))
            return value->text;
        return quoted(e, value->text);
    case VALUE_DATE:
        return e->syntax == EDITOR_JSON ? quoted(e, value->text) : value->text;
    case VALUE_NULL:
        if (e->syntax == EDITOR_TOML)
            editor_refuse(e, NULL, "TOML has no null");
        return value->text.len ? value->text : S("null");
    case VALUE_FLOAT:
        // toml++ gives 1.0 as "1".
        return str_all(value->text, DIGITS "-") ? fmt(e->arena, "{}.0", value->text) : value->text;
    default:
        return value->text;
    }
}
