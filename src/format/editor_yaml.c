// Edits YAML's block style, in which each entry is a `key:` or a `-` at its container's column,
// with the lines below that are indented further. Rare forms, such as `? key`, are not looked for:
// the result is always parsed again, and is refused if it means anything else.
#include "format/editor_internal.h"

// As many spaces as the column of `offset`.
static Str indent_to(const Editor *e, size_t offset)
{
    Buf spaces = buf_new(e->arena);
    buf_repeat(&spaces, ' ', offset - MIN(offset, line_start_at(e, offset)));
    return buf_str(&spaces);
}

static Members entries_of(Arena *arena, const Value *container)
{
    Members entries = container->members;
    FOR_EACH (item, container->items)
        PUSH(arena, entries, (Member){.value = item});
    return entries;
}

static Str block_source(Editor *e, ValueKind kind, Members entries, Str indent);

// What follows the colon or the dash of an entry at `indent`.
static Str entry_value_source(Editor *e, ValueKind parent, const Value *value, Str indent)
{
    if (!value_entry_count(value))
        return fmt(e->arena, " {}", value_source(e, value, false));
    Str deeper = fmt(e->arena, "{}  ", indent);
    Str block = block_source(e, value->kind, entries_of(e->arena, value), deeper);
    if (parent == VALUE_LIST)
        return fmt(e->arena, " {}", str_skip(block, deeper.len));
    return fmt(e->arena, "\n{}", block);
}

// With no line end after the last.
static Str block_source(Editor *e, ValueKind kind, Members entries, Str indent)
{
    Strs lines = {0};
    FOR_EACH (entry, entries) {
        Str lead = kind == VALUE_MAP ? fmt(e->arena, "{}:", key_source(e, entry.key)) : S("-");
        Str value = entry_value_source(e, kind, entry.value, indent);
        PUSH(e->arena, lines, fmt(e->arena, "{}{}{}", indent, lead, value));
    }
    return strs_join(e->arena, lines, "\n");
}

// The span of an entry's key or dash.
static Span lead_of(const Editor *e, const Value *container, size_t index)
{
    if (container->kind == VALUE_MAP)
        return container->members.at[index].key_span;
    size_t after = index ? container->items.at[index - 1]->span.end : container->span.start;
    size_t dash = skip_trivia(e, after);
    return (Span){dash, MIN(dash + 1, e->text.len)};
}

static bool loses_every_entry(const Change *change)
{
    size_t removed = 0;
    FOR_EACH (item, change->children.items)
        removed += ((const Change *)item.value)->is_removed;
    return removed && removed == value_entry_count(change->old);
}

// An entry that follows a dash on its line leaves the dash, and the line end.
static void remove_entry(Editor *e, Span entry)
{
    if (starts_its_line(e, entry.start))
        entry.end = next_line_at(e, entry.end);
    entry.start = skip_spaces_back(e, entry.start);
    editor_add_piece(e, entry, S(""), PIECE_TEXT);
}

static void edit_block(Editor *e, const Change *change);

static void edit_entry(Editor *e, const Value *container, const Change *change)
{
    const Value *old = change->old;
    Span lead = lead_of(e, container, change->index);
    Span rest = {lead.end, MAX(lead.end, old->span.end)};
    if (change->is_removed) {
        remove_entry(e, (Span){lead.start, rest.end});
        return;
    }
    if (change->is_renamed)
        editor_add_piece(e, lead, key_source(e, change->key), PIECE_TEXT);

    bool is_block = old->layout == LAYOUT_BLOCK;
    if (is_block && !change_is_replaced(change) && !loses_every_entry(change)) {
        edit_block(e, change);
        return;
    }
    if (!is_block && (!change_is_replaced(change) || value_entry_count(old))) {
        edit_inline(e, change, S(""), false);
        return;
    }
    const Value *value = change_result(e, change);
    if (!is_block && old->span.end > old->span.start && !value_entry_count(value)) {
        editor_add_piece(e, old->span, value_source(e, value, false), PIECE_TEXT);
        return;
    }
    Str text = entry_value_source(e, container->kind, value, indent_to(e, lead.start));
    if (container->kind == VALUE_MAP)
        text = fmt(e->arena, ":{}", text);
    editor_add_piece(e, rest, text, PIECE_TEXT);
}

static void edit_block(Editor *e, const Change *change)
{
    const Value *old = change->old;
    if (!change_has_distinct_keys(e, change))
        return;
    FOR_EACH (item, change->children.items)
        if (((const Change *)item.value)->old)
            edit_entry(e, old, item.value);
    Members added = change_additions(e, change);
    if (!added.len)
        return;
    Str indent = value_entry_count(old) ? indent_to(e, lead_of(e, old, 0).start) : S("");
    size_t at = next_line_at(e, old->span.end);
    Str lines = fmt(e->arena, "{}\n", block_source(e, old->kind, added, indent));
    editor_add_piece(e, (Span){at, at}, lines, PIECE_LINES);
}

void edit_yaml(Editor *e, const Change *root)
{
    bool is_empty = root->old->span.start == root->old->span.end;
    if (change_is_replaced(root) || (root->old->layout == LAYOUT_INLINE && !is_empty))
        edit_inline(e, root, S(""), false);
    else
        edit_block(e, root);
}
