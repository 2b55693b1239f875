#include "format/json.h"

#include "base/bytes.h"
#include "base/utf8.h"

static void add_plain_run(Buf *out, Str *text)
{
    size_t length = 0;
#ifdef HAS_BYTE_VECTORS
    for (uint32_t odd = 0; !odd && length + sizeof(Bytes) <= text->len;) {
        Bytes bytes = bytes_at(text->ptr + length);
        odd = mask_of((Bytes)(bytes - ' ' > '~' - ' ') | (Bytes)(bytes == '"') |
                      (Bytes)(bytes == '\\'));
        length += odd ? (size_t)__builtin_ctz(odd) : sizeof(Bytes);
    }
#endif
    for (char c; (c = str_at(*text, length)) >= ' ' && c <= '~' && c != '"' && c != '\\';)
        length++;
    buf_add(out, str_take(*text, length));
    *text = str_skip(*text, length);
}

static void write_string(Buf *out, Str text, JsonStyle style)
{
    static const char escaped[] = "\"\\\b\f\n\r\t";
    buf_char(out, '"');
    for (Rune rune; add_plain_run(out, &text), utf8_next(&text, &rune);) {
        if (is_one_of(rune.code, escaped)) {
            buf_char(out, '\\');
            buf_char(out, "\"\\bfnrt"[strchr(escaped, rune.code) - escaped]);

        } else if ((style == JSON_STORED || style == JSON_TERSE) && rune_is_showable(rune.code)) {
            buf_rune(out, rune.code);
        } else {
            buf_rune_escaped(out, rune.code);
        }
    }
    buf_char(out, '"');
}

static void new_line(Buf *out, size_t depth)
{
    buf_char(out, '\n');
    buf_repeat(out, ' ', 2 * depth);
}

static void write_container(Buf *out, const Value *value, JsonStyle style, size_t depth)
{
    bool is_indented = style == JSON_INDENTED || style == JSON_STORED;
    bool is_map = value->kind == VALUE_MAP;
    Members members =
        style == JSON_CANONICAL ? value_sorted_members(out->arena, value) : value->members;
    size_t count = is_map ? members.len : value->items.len;
    buf_char(out, is_map ? '{' : '[');
    for (size_t i = 0; i < count; i++) {
        if (i)
            buf_add(out, style == JSON_CANONICAL ? S(", ") : S(","));
        if (is_indented)
            new_line(out, depth + 1);
        if (is_map) {
            write_string(out, members.at[i].key, style);
            buf_add(out, style == JSON_COMPACT || style == JSON_TERSE ? S(":") : S(": "));
        }
        json_write(out, is_map ? members.at[i].value : value->items.at[i], style, depth + 1);
    }
    if (count && is_indented)
        new_line(out, depth);
    buf_char(out, is_map ? '}' : ']');
}

void json_write(Buf *out, const Value *value, JsonStyle style, size_t depth)
{
    if (value->kind == VALUE_MAP || value->kind == VALUE_LIST)
        write_container(out, value, style, depth);
    else if (value->kind == VALUE_STRING || value->kind == VALUE_DATE)
        write_string(out, value->text, style);
    else
        buf_add(out, value->text);
}

Str json_text(Arena *arena, const Value *value, JsonStyle style)
{
    Buf out = buf_new(arena);
    json_write(&out, value, style, 0);
    return buf_str(&out);
}
