// Edits what is written between brackets, with commas: all of JSON, TOML's arrays and inline
// tables, and YAML's flow style. An entry that has its lines to itself goes with them, and new
// entries copy the layout of the last one that stays. A trailing comma stays, and none is
// introduced.
#include "format/editor_internal.h"

#include "format/json.h"

typedef struct {
    Editor *editor;
    const Change *change;
    const Value *container;
    Members members; // In file order
    size_t count;
    size_t kept; // One more than the index of the last entry that stays
} Brackets;

static Span entry_span(const Brackets *b, size_t index)
{
    if (b->container->kind == VALUE_MAP)
        return member_span(b->members.at[index]);
    return b->container->items.at[index]->span;
}

static bool is_removed(const Brackets *b, size_t index)
{
    Str name = b->container->kind == VALUE_MAP ? b->members.at[index].key
                                               : fmt(b->editor->arena, "{}", index);
    const Change *child = map_get(&b->change->children, name);
    return child && child->is_removed;
}

static Str indent_before(const Editor *e, size_t offset)
{
    return span_text(e->text, (Span){skip_spaces_back(e, offset), offset});
}

// Empty, at `offset`, if there is none.
static Span comma_after(const Editor *e, size_t offset)
{
    size_t at = skip_trivia(e, offset);
    return str_at(e->text, at) == ',' ? (Span){at, at + 1} : (Span){offset, offset};
}

static size_t skip_spaces(const Editor *e, size_t offset)
{
    return offset + str_span(str_skip(e->text, offset), " \t");
}

// Where the line's text ends, if nothing but a comment follows `offset` on it; else NOT_FOUND.
static size_t end_of_empty_tail(const Editor *e, size_t offset)
{
    offset = skip_spaces(e, offset);
    Str rest = str_skip(e->text, offset);
    if (!is_one_of(str_at(rest, 0), "\r\n") &&
        !str_starts(rest, e->syntax == EDITOR_JSON ? "//" : "#"))
        return NOT_FOUND;
    Str tail = str_cut(&rest, '\n');
    str_eat_end(&tail, "\r");
    return offset + tail.len;
}

// JSON is indented as the file is. The other two stay on one line.
static Str wrapped_source(Editor *e, const Value *value, Str indent, bool may_wrap)
{
    if (e->syntax != EDITOR_JSON || !may_wrap)
        return value_source(e, value, true);
    Buf out = buf_new(e->arena);
    FOR_EACH_FIELD (line, json_text(e->arena, value, JSON_STORED), '\n') {
        if (out.len)
            PUT(&out, "\n{}", indent);
        while (str_eat(&line, "  "))
            buf_add(&out, e->indent_unit);
        buf_add(&out, line);
    }
    return buf_str(&out);
}

static void replace_whole(Editor *e, const Change *change, Str indent, bool may_wrap)
{
    const Value *old = change->old;
    Str source = span_text(e->text, old->span);
    if (value_entry_count(old) && !str_has(source, "\n"))
        may_wrap = false;
    Str text = wrapped_source(e, change_result(e, change), indent, may_wrap);
    if (source.len)
        editor_add_piece(e, old->span, text, PIECE_TEXT);
    else // The file was empty.
        editor_add_piece(e, old->span, fmt(e->arena, "{}\n", text), PIECE_LINES);
}

static void remove_entry(const Brackets *b, Span entry)
{
    Editor *e = b->editor;
    Span comma = comma_after(e, entry.end);
    bool is_after_kept = b->kept && entry.start > entry_span(b, b->kept - 1).start;
    if (comma.start == skip_spaces(e, entry.end))
        entry.end = comma.end;
    else if (comma.end > comma.start)
        editor_add_piece(e, comma, S(""), PIECE_TEXT);

    bool ends_line = end_of_empty_tail(e, entry.end) != NOT_FOUND;
    if (ends_line && starts_its_line(e, entry.start))
        entry = (Span){skip_spaces_back(e, entry.start), next_line_at(e, entry.end)};
    else if (ends_line || is_after_kept)
        entry.start = skip_spaces_back(e, entry.start);
    else
        entry.end = skip_spaces(e, entry.end);
    editor_add_piece(e, entry, S(""), PIECE_TEXT);
}

static void add_entries(const Brackets *b, Members added, bool has_trailing_comma)
{
    Editor *e = b->editor;
    size_t at = b->container->span.start + 1;
    size_t model = skip_trivia(e, at);
    if (b->kept) {
        Span last = entry_span(b, b->kept - 1);
        model = last.start;
        at = comma_after(e, last.end).end;
        if (at == last.end)
            editor_add_piece(e, (Span){at, at}, S(","), PIECE_TEXT);
    }
    bool wraps = starts_its_line(e, model);
    Str indent = indent_before(e, model);
    if (!b->count)
        indent = fmt(e->arena, "{}{}", indent, e->indent_unit);
    if (wraps && end_of_empty_tail(e, at) != NOT_FOUND)
        at = end_of_empty_tail(e, at);

    Buf text = buf_new(e->arena);
    FOR_EACH (entry, added) {
        PUT(&text, wraps ? "\n{}" : " ", indent);
        if (b->container->kind == VALUE_MAP)
            PUT(&text, e->syntax == EDITOR_TOML ? "{} = " : "{}: ", key_source(e, entry.key));
        buf_add(&text, wrapped_source(e, entry.value, indent, wraps));
        if (entry_index + 1 < added.len || has_trailing_comma)
            buf_char(&text, ',');
    }
    editor_add_piece(e, (Span){at, at}, buf_str(&text), PIECE_TEXT);
}

static void edit_entry(const Brackets *b, const Change *child, Str indent)
{
    Editor *e = b->editor;
    Span span = child->old->span;
    if (b->container->kind == VALUE_MAP) {
        Member member = b->container->members.at[child->index];
        span = member_span(member);
        if (child->is_renamed && !child->is_removed)
            editor_add_piece(e, member.key_span, key_source(e, child->key), PIECE_TEXT);
    }
    if (child->is_removed)
        remove_entry(b, span);
    else if (starts_its_line(e, span.start))
        edit_inline(e, child, indent_before(e, span.start), true);
    else
        edit_inline(e, child, indent, false);
}

static int by_position(const void *a, const void *b)
{
    return ORDER(((const Member *)a)->key_span.start, ((const Member *)b)->key_span.start);
}

static bool has_dotted_key(const Value *map)
{
    FOR_EACH (member, map->members)
        if (member.value->layout == LAYOUT_IMPLIED)
            return true;
    return false;
}

// Whether a comment comes before the first entry or after the last.
static bool has_own_comment(const Brackets *b)
{
    Str text = b->editor->text;
    Span all = b->container->span;
    if (!b->count)
        return str_any(span_text(text, all), "#/");
    return str_any(span_text(text, (Span){all.start, entry_span(b, 0).start}), "#/") ||
           str_any(span_text(text, (Span){entry_span(b, b->count - 1).end, all.end}), "#/");
}

static void edit_brackets(Editor *e, const Change *change, Str indent, bool may_wrap)
{
    const Value *old = change->old;
    Brackets b = {.editor = e, .change = change, .container = old, .members = old->members};
    if (e->syntax == EDITOR_TOML && old->kind == VALUE_MAP) {
        b.members = value_copy(e->arena, old)->members;
        SORT(b.members, by_position);
    }
    b.count = b.kept = value_entry_count(old);
    while (b.kept && is_removed(&b, b.kept - 1))
        b.kept--;
    Members added = change_additions(e, change);
    if (!b.count && !added.len)
        return;
    if (!b.kept && !has_own_comment(&b)) {
        replace_whole(e, change, indent, may_wrap);
        return;
    }

    Span last_comma = b.count ? comma_after(e, entry_span(&b, b.count - 1).end) : (Span){0};
    bool has_trailing_comma = last_comma.end > last_comma.start;
    FOR_EACH (item, change->children.items)
        if (((const Change *)item.value)->old)
            edit_entry(&b, item.value, indent);
    if (added.len)
        add_entries(&b, added, has_trailing_comma);
    else if (b.kept && b.kept < b.count && !has_trailing_comma)
        editor_add_piece(e, comma_after(e, entry_span(&b, b.kept - 1).end), S(""), PIECE_TEXT);
}

void edit_inline(Editor *e, const Change *change, Str indent, bool may_wrap)
{
    if (change_is_replaced(change))
        replace_whole(e, change, indent, may_wrap);
    else if (!change->children.items.len && !change->appended.len)
        return;
    else if (e->syntax == EDITOR_TOML && has_dotted_key(change->old))
        editor_refuse(e, change->old, "this inline table has dotted keys");
    else if (change_has_distinct_keys(e, change))
        edit_brackets(e, change, indent, may_wrap);
}
