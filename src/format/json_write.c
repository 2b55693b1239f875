// Writes a Value as JSON. Anything that a terminal would not show is escaped, in every style.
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

static const struct {
    bool indents, sorts_keys, keeps_unicode;
} STYLES[] = {
    [JSON_INDENTED] = {.indents = true},
    [JSON_STORED] = {.indents = true, .keeps_unicode = true},
    [JSON_COMPACT] = {0},
    [JSON_TERSE] = {.keeps_unicode = true},
    [JSON_CANONICAL] = {.sorts_keys = true},
};

static void write_string(Buf *out, Str text, JsonStyle style)
{
    static const char escaped[] = "\"\\\b\f\n\r\t";
    buf_char(out, '"');
    for (Rune rune; add_plain_run(out, &text), utf8_next(&text, &rune);) {
        if (is_one_of(rune.code, escaped)) {
            buf_char(out, '\\');
            buf_char(out, "\"\\bfnrt"[strchr(escaped, rune.code) - escaped]);
        } else if (STYLES[style].keeps_unicode && rune_is_showable(rune.code)) {
            buf_rune(out, rune.code);
        } else {
            buf_rune_escaped(out, rune.code);
        }
    }
    buf_char(out, '"');
}

static void new_line(Buf *out, JsonStyle style, size_t depth)
{
    if (!STYLES[style].indents)
        return;
    buf_char(out, '\n');
    buf_repeat(out, ' ', 2 * depth);
}

// What comes before an entry of a container at `depth`.
static void begin_entry(Buf *out, JsonStyle style, size_t depth, size_t index)
{
    if (index)
        buf_add(out, style == JSON_CANONICAL ? S(", ") : S(","));
    new_line(out, style, depth + 1);
}

static void write_list(Buf *out, Values items, JsonStyle style, size_t depth)
{
    buf_char(out, '[');
    FOR_EACH (item, items) {
        begin_entry(out, style, depth, item_index);
        json_write(out, item, style, depth + 1);
    }
    if (items.len)
        new_line(out, style, depth);
    buf_char(out, ']');
}

static void write_map(Buf *out, const Value *map, JsonStyle style, size_t depth)
{
    Members members = map->members;
    if (STYLES[style].sorts_keys)
        members = value_sorted_members(out->arena, map);
    buf_char(out, '{');
    FOR_EACH (member, members) {
        begin_entry(out, style, depth, member_index);
        write_string(out, member.key, style);
        buf_add(out, style == JSON_COMPACT || style == JSON_TERSE ? S(":") : S(": "));
        json_write(out, member.value, style, depth + 1);
    }
    if (members.len)
        new_line(out, style, depth);
    buf_char(out, '}');
}

void json_write(Buf *out, const Value *value, JsonStyle style, size_t depth)
{
    if (value->kind == VALUE_MAP)
        write_map(out, value, style, depth);
    else if (value->kind == VALUE_LIST)
        write_list(out, value->items, style, depth);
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

Str stored_json(Arena *arena, const Value *value)
{
    return fmt(arena, "{}\n", json_text(arena, value, JSON_STORED));
}
