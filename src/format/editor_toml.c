// Edits TOML's lines. One table may be spread over many: `key = value` lines, dotted keys that
// share a first part, and the [sections] of its subtables, anywhere in the file. So removing or
// renaming a table visits everything below it. New keys follow the last line of their table, and
// new sections go at the end of the file.
#include "format/editor_internal.h"

#include "format/toml.h"

// Where in the document a table is.
typedef struct {
    Str header;         // Its full name, as a header would spell it
    Str prefix;         // What its keys start with in their section: "" or "a.b."
    size_t depth;       // The number of keys in `header`
    size_t prefix_keys; // And in `prefix`
    size_t sections_at; // Where a new section can go and still belong to it
} Table;

static Str dotted(const Editor *e, Str header, Str key)
{
    return fmt(e->arena, "{}{}{}", header, header.len ? "." : "", key_source(e, key));
}

static void insert(Editor *e, size_t at, Str text, PieceKind kind)
{
    editor_add_piece(e, (Span){at, at}, text, kind);
}

// Writing what is new

// editor_append() marks the list that it makes as implied.
static bool is_list_of_sections(const Value *value)
{
    FOR_EACH (item, value->items)
        if (item->kind != VALUE_MAP)
            return false;
    return value->layout == LAYOUT_IMPLIED && value->items.len;
}

static bool wants_sections(const Value *value)
{
    return value->layout == LAYOUT_SECTION || is_list_of_sections(value);
}

static Str key_lines(Editor *e, Members members, Str prefix)
{
    Buf lines = buf_new(e->arena);
    FOR_EACH (member, members)
        if (!wants_sections(member.value))
            PUT(&lines, "{}{} = {}\n", prefix, key_source(e, member.key),
                value_source(e, member.value, false));
    return buf_str(&lines);
}

static void add_subsections(Editor *e, size_t at, Str header, Members members);

static void add_section(Editor *e, size_t at, Str header, const Value *map, bool is_element)
{
    Str lines = key_lines(e, map->members, S(""));
    if (is_element)
        insert(e, at, fmt(e->arena, "[[{}]]\n{}", header, lines), PIECE_SECTION);
    else if (lines.len || !map->members.len)
        insert(e, at, fmt(e->arena, "[{}]\n{}", header, lines), PIECE_SECTION);
    add_subsections(e, at, header, map->members);
}

static void add_subsections(Editor *e, size_t at, Str header, Members members)
{
    FOR_EACH (member, members) {
        if (!wants_sections(member.value))
            continue;
        Str name = dotted(e, header, member.key);
        if (member.value->kind == VALUE_MAP)
            add_section(e, at, name, member.value, false);
        FOR_EACH (item, member.value->items)
            add_section(e, at, name, item, true);
    }
}

// The last `key = value` of a table in the section that holds it; NULL if it has none.
static const Member *last_line_of(const Value *table)
{
    const Member *last = NULL;
    for (size_t i = 0; i < table->members.len; i++) {
        const Member *line = &table->members.at[i];
        if (line->value->layout == LAYOUT_SECTION)
            continue;
        if (line->value->layout == LAYOUT_IMPLIED)
            line = last_line_of(line->value);
        if (line && (!last || line->key_span.start > last->key_span.start))
            last = line;
    }
    return last;
}

// Above the first header, and above the comments that touch it.
static size_t top_of_file(const Editor *e)
{
    size_t first = line_start_at(e, 0);
    size_t at = skip_trivia(e, first);
    if (at == e->text.len)
        return at;
    at = line_start_at(e, at);
    while (at > first && str_at(e->text, line_start_at(e, at - 1)) == '#')
        at = line_start_at(e, at - 1);
    return at;
}

static void add_members(Editor *e, const Value *old, Table table, Members added)
{
    const Member *last = last_line_of(old);
    Str prefix = S("");
    if (last) {
        Str line = str_skip(e->text, line_start_at(e, last->key_span.start));
        prefix = fmt(e->arena, "{}{}", str_take(line, str_span(line, " \t")), table.prefix);
    }
    Str lines = key_lines(e, added, prefix);
    add_subsections(e, table.sections_at, table.header, added);
    if (!lines.len)
        return;
    if (last) {
        insert(e, next_line_at(e, last->value->span.end), lines, PIECE_LINES);
    } else if (old == e->root) {
        size_t top = top_of_file(e);
        insert(e, top, fmt(e->arena, "{}{}", lines, top < e->text.len ? "\n" : ""), PIECE_LINES);
    } else if (old->layout == LAYOUT_SECTION) {
        insert(e, next_line_at(e, old->span.end), lines, PIECE_LINES);
    } else {
        insert(e, table.sections_at, fmt(e->arena, "[{}]\n{}", table.header, lines), PIECE_SECTION);
    }
}

// Removing and renaming

// A section takes along the blank line that set it apart.
static void remove_lines(Editor *e, const Value *value)
{
    if (value->layout != LAYOUT_IMPLIED) {
        Span lines = {line_start_at(e, value->span.start), next_line_at(e, value->span.end)};
        Str before = str_take(e->text, lines.start);
        if (value->layout == LAYOUT_SECTION && str_ends(before, "\n\n"))
            lines.start -= 1;
        else if (value->layout == LAYOUT_SECTION && str_ends(before, "\n\r\n"))
            lines.start -= 2;
        editor_add_piece(e, lines, S(""), PIECE_TEXT);
    }
    if (value->layout == LAYOUT_INLINE)
        return;
    FOR_EACH (member, value->members)
        remove_lines(e, member.value);
    FOR_EACH (item, value->items)
        remove_lines(e, item);
}

// One part, from 0, of the dotted key or the header on the line that holds `offset`.
static Span key_part(const Editor *e, size_t offset, size_t part)
{
    Span key = {.end = line_start_at(e, offset)};
    for (size_t i = 0; i <= part; i++) {
        key.start = key.end + str_span(str_skip(e->text, key.end), " \t[.");
        Str rest = str_skip(e->text, key.start);
        bool is_quoted = is_one_of(str_at(rest, 0), "\"'");
        key.end = key.start + (is_quoted ? toml_string_length(rest) : str_span_not(rest, " \t.=]"));
    }
    return key;
}

// Renames a key of `table` wherever it is spelled: in each header below it, and in each line that
// is `in_section` of the table. What is removed or written anew is left alone.
static void rename_key(Editor *e, Table table, Str key, const Value *value, const Change *change,
                       bool in_section)
{
    bool is_inline = value->layout == LAYOUT_INLINE;
    if (change && (change->is_removed || (change_is_replaced(change) && !is_inline)))
        return;
    if (value->layout == LAYOUT_SECTION || (is_inline && in_section)) {
        Span old = key_part(e, value->span.start, is_inline ? table.prefix_keys : table.depth);
        editor_add_piece(e, old, key_source(e, key), PIECE_TEXT);
    }
    if (is_inline)
        return;
    in_section &= value->layout == LAYOUT_IMPLIED;
    const Map *children = change ? &change->children : &(Map){0};
    FOR_EACH (member, value->members)
        rename_key(e, table, key, member.value, map_get(children, member.key), in_section);
    FOR_EACH (item, value->items)
        rename_key(e, table, key, item, map_get(children, fmt(e->arena, "{}", item_index)), false);
}

// The walk

// Of the last line that belongs to a table or to any below it.
static size_t end_of_all(const Value *value)
{
    size_t end = value->span.end;
    if (value->layout == LAYOUT_INLINE)
        return end;
    FOR_EACH (member, value->members) {
        size_t member_end = end_of_all(member.value);
        end = MAX(end, member_end);
    }
    if (value->items.len)
        end = end_of_all(LAST(value->items));
    return end;
}

static void edit_table(Editor *e, const Change *change, Table table);

static void edit_list_of_sections(Editor *e, const Change *change, Table list)
{
    FOR_EACH (item, change->children.items) {
        const Change *element = item.value;
        if (element->is_removed) {
            remove_lines(e, element->old);
        } else if (change_is_replaced(element)) {
            editor_refuse(e, element->old, "a [[table]] can only be replaced by another table");
        } else if (element->old) {
            Table table = {.header = list.header, .depth = list.depth};
            table.sections_at = next_line_at(e, end_of_all(element->old));
            edit_table(e, element, table);
        }
    }
    FOR_EACH (value, change->appended) {
        if (value->kind != VALUE_MAP)
            editor_refuse(e, change->old, "a list of [[tables]] can only take another table");
        add_section(e, list.sections_at, list.header, value, true);
    }
}

static void edit_member(Editor *e, const Change *change, Table parent)
{
    Table table = {
        .header = dotted(e, parent.header, change->key),
        .depth = parent.depth + 1,
        .sections_at = parent.sections_at,
    };
    if (change->old->layout == LAYOUT_IMPLIED) {
        table.prefix = fmt(e->arena, "{}{}.", parent.prefix, key_source(e, change->key));
        table.prefix_keys = parent.prefix_keys + 1;
    }
    if (change->is_renamed)
        rename_key(e, parent, change->key, change->old, change, true);
    if (change->old->layout == LAYOUT_INLINE)
        edit_inline(e, change, S(""), false);
    else if (change->old->kind == VALUE_LIST)
        edit_list_of_sections(e, change, table);
    else
        edit_table(e, change, table);
}

static void edit_table(Editor *e, const Change *change, Table table)
{
    Members added = change_additions(e, change);
    FOR_EACH (item, change->children.items) {
        const Change *child = item.value;
        if (!child->old)
            continue;
        if (child->is_removed) {
            remove_lines(e, child->old);
        } else if (change_is_replaced(child) && child->old->layout != LAYOUT_INLINE) {
            remove_lines(e, child->old);
            PUSH(e->arena, added, (Member){.key = child->key, .value = change_result(e, child)});
        } else {
            edit_member(e, child, table);
        }
    }
    if (added.len)
        add_members(e, change->old, table, added);
}

void edit_toml(Editor *e, const Change *root)
{
    if (change_is_replaced(root))
        editor_refuse(e, NULL, "a TOML file can only hold a table");
    else
        edit_table(e, root, (Table){.sections_at = e->text.len});
}
