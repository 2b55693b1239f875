// The editor's front. Each request is noted in a tree of Changes, and no text is touched until all
// are known. So requests cannot disturb each other's positions, neighbours that go together leave
// no stray comma, and any number of them costs one parse. The same tree says what the result must
// mean, which editor_apply() compares with what it does mean.
#include "format/editor_internal.h"

#include "format/frontmatter.h"
#include "format/json.h"
#include "format/text.h"
#include "format/toml.h"

void editor_refuse(Editor *e, const Value *where, const char *cause)
{
    if (!failed(e->error))
        e->error = (Error){.cause = str(cause), .line = where ? where->line : 0};
}

void editor_add_piece(Editor *e, Span span, Str text, PieceKind kind)
{
    PUSH(e->arena, e->pieces, (Piece){.span = span, .text = text, .kind = kind});
}

size_t value_entry_count(const Value *container)
{
    return container->members.len + container->items.len;
}

// Opening

static const Value *parse(const Editor *e, Str text, Error *error)
{
    if (e->syntax == EDITOR_TOML)
        return toml_parse(e->arena, text, error);
    const Value *root;
    if (e->syntax == EDITOR_YAML) {
        Yaml yaml = yaml_parse(e->arena, text, text_line_at(e->file, e->offset));
        root = yaml.root;
        *error = yaml.error;
    } else {
        Json json = json_parse(e->arena, text);
        root = json.root;
        *error = json.is_empty ? (Error){0} : json.error;
    }
    if (root || failed(*error))
        return root;
    Value *empty = value_map(e->arena);
    empty->span = (Span){text.len, text.len};
    return empty;
}

// The block is taken with its last line end, so that its last line is like any other.
static void find_frontmatter(Editor *e)
{
    Document document = document_parse(e->arena, e->file);
    Span block = {0};
    if (document.fence == FENCE_CLOSED) {
        bool has_line_end = document.block.ptr[document.block.len] == '\n';
        block = document_file_span(&document, (Span){0, document.block.len + has_line_end});
    } else if (document.fence == FENCE_NONE) {
        block.start = block.end = text_source_offset(e->file, 0);
        e->needs_fences = true;
    } else {
        editor_refuse(e, NULL, "its frontmatter does not start on the first line, or never ends");
    }
    e->syntax = EDITOR_YAML;
    e->offset = block.start;
    e->text = span_text(e->file, block);
}

// The first indentation in the text.
static Str find_indent_unit(Str text)
{
    FOR_EACH_FIELD (line, text, '\n') {
        size_t width = is_one_of(str_at(line, 0), " \t") ? str_span(line, " \t") : 0;
        if (width && is_one_of(str_at(line, width), "\"{["))
            return str_take(line, width);
    }
    return S("  ");
}

static void forget_changes(Editor *e)
{
    e->changes = NEW(e->arena, Change);
    e->changes->old = e->changes->base = e->root;
    e->pieces.len = 0;
}

// `root` may be NULL.
static Editor *open_text(Arena *arena, Str text, EditorSyntax syntax, const Value *root)
{
    Editor *e = NEW(arena, Editor);
    *e = (Editor){.arena = arena, .file = text, .text = text, .syntax = syntax};
    e->line_end = str_has(text, "\r\n") ? S("\r\n") : S("\n");
    e->indent_unit = find_indent_unit(text);
    if (text_wide_encoding(text))
        editor_refuse(e, NULL, "it is not saved as UTF-8");
    else if (syntax == EDITOR_FRONTMATTER)
        find_frontmatter(e);
    if (!failed(e->error))
        e->root = root ? root : parse(e, e->text, &e->error);
    forget_changes(e);
    return e;
}

Editor *editor_open(Arena *arena, Str text, EditorSyntax syntax)
{
    return open_text(arena, text, syntax, NULL);
}

Editor *editor_open_config(Arena *arena, const Config *config)
{
    EditorSyntax syntax = config->syntax == SYNTAX_TOML ? EDITOR_TOML : EDITOR_JSON;
    // What stands in for an empty file has no line, and no place in the text.
    const Value *root = config->meant && config->meant->line ? config->meant : NULL;
    Editor *e = open_text(arena, config->text, syntax, root);
    if (!config->meant && failed(config->error)) {
        e->root = NULL;
        e->error = config->error;
    }
    return e;
}

const Value *editor_root(const Editor *editor)
{
    return editor->root;
}

// The tree of changes

static size_t index_of_key(Editor *e, const Value *map, Str key)
{
    Str address = str_copy(e->arena, (Str){(const char *)&map, sizeof(const Value *)});
    Map *index = OBTAIN(e->arena, &e->key_indexes, address, Map);
    for (size_t i = index->items.len; i < map->members.len; i++)
        *map_slot(e->arena, index, map->members.at[i].key) = &map->members.at[i];
    const Member *member = map_get(index, key);
    return member ? (size_t)(member - map->members.at) : NOT_FOUND;
}

static Change *change_child(Editor *e, Change *parent, FmtArg step)
{
    Str name = step.is_count ? fmt(e->arena, "{}", step.count) : step.text;
    void **slot = map_slot(e->arena, &parent->children, name);
    if (*slot)
        return *slot;
    Change *child = *slot = NEW(e->arena, Change);
    const Value *base = parent->base;
    child->key = step.text;
    child->index = step.is_count ? step.count : index_of_key(e, base, step.text);
    if (child->index < value_entry_count(base))
        child->old =
            step.is_count ? base->items.at[child->index] : base->members.at[child->index].value;
    child->base = child->old;
    return child;
}

bool change_is_replaced(const Change *change)
{
    return change->base != change->old;
}

static void replace(Change *change, const Value *value)
{
    change->base = value;
    change->is_removed = !value && change->old;
    change->children = (Map){0};
    change->appended = (Values){0};
}

// Whether it holds a container of that kind, after making one in place of nothing if `may_make`.
static bool holds(Editor *e, Change *change, ValueKind kind, bool may_make)
{
    if (may_make && value_is_absent(change->base)) {
        Value *made = value_new(e->arena, kind, S(""));
        made->layout = kind == VALUE_MAP ? LAYOUT_SECTION : LAYOUT_IMPLIED;
        replace(change, made);
    }
    if (may_make && change->base->kind != kind)
        editor_refuse(e, change->base,
                      kind == VALUE_MAP ? "this value would have to be a map, and is not"
                                        : "this value would have to be a list, and is not");
    return value_is(change->base, kind);
}

// NULL if the path leads nowhere, or is refused.
static Change *follow(Editor *e, KeyPath path, bool may_make)
{
    Change *change = e->changes;
    FOR_EACH (step, path) {
        if (failed(e->error) || !holds(e, change, step.is_count ? VALUE_LIST : VALUE_MAP, may_make))
            return NULL;
        const Value *parent = change->base;
        change = change_child(e, change, step);
        if (parent->is_shared || (change->old && change->old->is_shared))
            editor_refuse(e, parent, "a YAML anchor or alias shares this value with another key");
        if (change->is_reserved)
            editor_refuse(e, parent, "another key is being given that name");
        if (may_make && step.is_count && !change->old)
            editor_refuse(e, parent, "this list has no such element");
    }
    return failed(e->error) ? NULL : change;
}

static bool are_equal(Arena *arena, const Value *a, const Value *b)
{
    return str_eq(json_text(arena, a, JSON_CANONICAL), json_text(arena, b, JSON_CANONICAL));
}

static void set(Editor *e, Change *change, const Value *value)
{
    const Value *old = change->old;
    bool is_table = e->syntax == EDITOR_TOML && value_is(old, VALUE_MAP) &&
                    old->layout != LAYOUT_INLINE && value->kind == VALUE_MAP;
    if (old && are_equal(e->arena, old, value)) {
        replace(change, old);
    } else if (is_table && (value->members.len || old->layout == LAYOUT_SECTION)) {
        replace(change, old);
        FOR_EACH (member, value->members)
            set(e, change_child(e, change, fmt_str(member.key)), member.value);
        FOR_EACH (member, old->members)
            if (!map_get(&change->children, member.key))
                replace(change_child(e, change, fmt_str(member.key)), NULL);
    } else {
        replace(change, value);
    }
}

void editor_set(Editor *editor, KeyPath path, const Value *value)
{
    Change *change = follow(editor, path, true);
    if (change)
        set(editor, change, value);
}

void editor_remove(Editor *editor, KeyPath path)
{
    Change *change = follow(editor, path, false);
    if (change && path.len)
        replace(change, NULL);
}

void editor_rename(Editor *editor, KeyPath path, Str new_key)
{
    Change *change = follow(editor, path, false);
    if (!change || !change->base || !path.len || LAST(path).is_count) {
        editor_refuse(editor, NULL, "there is no such key to rename");
        return;
    }
    if (str_eq(change->key, new_key))
        return;
    path.len--;
    Change *target = change_child(editor, follow(editor, path, false), fmt_str(new_key));
    if (target->base || target->is_reserved)
        editor_refuse(editor, target->base, "a key of the new name is there already");
    target->is_reserved = true;
    change->key = new_key;
    change->is_renamed = true;
}

void editor_append(Editor *editor, KeyPath list, const Value *element)
{
    Change *change = follow(editor, list, true);
    if (change && holds(editor, change, VALUE_LIST, true))
        PUSH(editor->arena, change->appended, element);
}

Members change_additions(Editor *e, const Change *change)
{
    Members added = {0};
    FOR_EACH (item, change->children.items) {
        const Change *child = item.value;
        const Value *value = child->old ? NULL : change_result(e, child);
        if (value)
            PUSH(e->arena, added, (Member){.key = child->key, .value = value});
    }
    FOR_EACH (value, change->appended)
        PUSH(e->arena, added, (Member){.value = value});
    return added;
}

bool change_has_distinct_keys(Editor *e, const Change *change)
{
    FOR_EACH (item, change->children.items) {
        const Change *child = item.value;
        bool changes_keys = child->is_removed || child->is_renamed || (!child->old && child->base);
        if (changes_keys && change->old->lost.len) {
            editor_refuse(e, change->old->lost.at[0].value, "this key is given twice");
            return false;
        }
    }
    return true;
}

static void add_entry(Arena *arena, Value *container, Member entry)
{
    if (container->kind == VALUE_MAP)
        PUSH(arena, container->members, entry);
    else
        PUSH(arena, container->items, entry.value);
}

const Value *change_result(Editor *e, const Change *change)
{
    const Value *base = change->base;
    if (!base || (!change->children.items.len && !change->appended.len))
        return base;
    Value *result = value_new(e->arena, base->kind, base->text);
    result->layout = base->layout;
    for (size_t i = 0; i < value_entry_count(base); i++) {
        bool is_map = base->kind == VALUE_MAP;
        Member entry = is_map ? base->members.at[i] : (Member){.value = base->items.at[i]};
        const Change *child =
            map_get(&change->children, is_map ? entry.key : fmt(e->arena, "{}", i));
        if (child)
            entry = (Member){.key = child->key, .value = change_result(e, child)};
        if (entry.value)
            add_entry(e->arena, result, entry);
    }
    Members added = change_additions(e, change);
    FOR_EACH (entry, added)
        add_entry(e->arena, result, entry);
    // What TOML only implies is gone with the last line that implied it.
    bool is_gone =
        base == change->old && base->layout == LAYOUT_IMPLIED && e->syntax == EDITOR_TOML;
    return is_gone && !value_entry_count(result) ? NULL : result;
}

// Pieces to splices

static int by_place(const void *left, const void *right)
{
    const Piece *a = left;
    const Piece *b = right;
    if (a->span.start != b->span.start)
        return ORDER(a->span.start, b->span.start);
    if (a->span.end != b->span.end)
        return ORDER(a->span.end, b->span.end);
    return ORDER(a->kind == PIECE_SECTION, b->kind == PIECE_SECTION);
}

// Joins the piece at `*next` with those that touch it.
static Splice join_pieces(Editor *e, size_t *next)
{
    Span span = e->pieces.at[*next].span;
    Str before = str_take(e->text, span.start);
    str_eat(&before, BOM);
    Buf text = buf_new(e->arena);
    PieceKind last_kind = PIECE_TEXT;
    for (; *next < e->pieces.len && e->pieces.at[*next].span.start <= span.end; ++*next) {
        Piece piece = e->pieces.at[*next];
        Str so_far = text.len ? buf_str(&text) : before;
        span.end = MAX(span.end, piece.span.end);
        if (piece.kind != PIECE_TEXT && so_far.len && !str_ends(so_far, "\n"))
            buf_char(&text, '\n');
        if (piece.kind == PIECE_SECTION && so_far.len)
            buf_char(&text, '\n');
        buf_add(&text, piece.text);
        last_kind = piece.kind;
    }
    // A file with no final line end stays so, unless it gains a whole section.
    Str replacement = buf_str(&text);
    bool lacks_line_end = before.len && span.end == e->text.len && !str_ends(e->text, "\n");
    if (lacks_line_end && last_kind == PIECE_LINES)
        str_eat_end(&replacement, "\n");
    if (lacks_line_end && !text.len && str_ends(before, "\n"))
        span.start -= str_ends(before, "\r\n") ? 2 : 1;
    return (Splice){.span = span, .text = replacement};
}

static Splices make_splices(Editor *e)
{
    Splices splices = {0};
    if (failed(e->error))
        return splices;
    if (e->syntax == EDITOR_TOML)
        edit_toml(e, e->changes);
    else if (e->syntax == EDITOR_YAML)
        edit_yaml(e, e->changes);
    else
        edit_inline(e, e->changes, S(""), true);
    SORT(e->pieces, by_place);
    for (size_t next = 0; next < e->pieces.len;) {
        Splice splice = join_pieces(e, &next);
        splice.text = str_replace(e->arena, splice.text, "\n", e->line_end);
        PUSH(e->arena, splices, splice);
    }
    return splices;
}

static void verify(Editor *e, Splices splices)
{
    if (failed(e->error) || !splices.len)
        return;
    Error error = {0};
    const Value *actual = parse(e, splices_apply(e->arena, e->text, splices), &error);
    if (!actual || !are_equal(e->arena, actual, change_result(e, e->changes)))
        editor_refuse(e, NULL, "it is written in a form that cannot be edited safely");
}

static Error finish(Editor *e, bool must_verify, Splices *in_file)
{
    Splices splices = make_splices(e);
    if (must_verify)
        verify(e, splices);
    for (size_t i = 0; i < splices.len; i++) {
        Splice *splice = &splices.at[i];
        splice->span.start += e->offset;
        splice->span.end += e->offset;
        if (e->needs_fences)
            splice->text = fmt(e->arena, "---{}{}---{}", e->line_end, splice->text, e->line_end);
    }
    Error error = e->error;
    *in_file = failed(error) ? (Splices){0} : splices;
    if (e->root)
        e->error = (Error){0};
    forget_changes(e);
    return error;
}

Error editor_splices(Editor *editor, Splices *splices)
{
    // What a piece of YAML means depends on the lines around it, so it is always parsed again.
    return finish(editor, editor->syntax == EDITOR_YAML, splices);
}

Error editor_apply(Editor *editor, Str *text)
{
    Splices splices;
    Error error = finish(editor, true, &splices);
    if (!failed(error))
        *text = splices_apply(editor->arena, editor->file, splices);
    return error;
}
