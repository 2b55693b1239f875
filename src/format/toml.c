// Builds a Value from the nodes that toml++ reports. The limits are checked before toml++ runs. It
// gives positions as lines and columns, which become byte spans here.
#include "format/toml.h"

#include "base/utf8.h"
#include "format/limits.h"
#include "format/text.h"
#include "format/toml_adapter.h"

size_t toml_string_length(Str text)
{
    char quote = text.ptr[0];
    bool multiline = str_at(text, 1) == quote && str_at(text, 2) == quote;
    Str closer = str_take(text, multiline ? 3 : 1);
    size_t at = closer.len;
    while (at < text.len && !str_eq(str_take(str_skip(text, at), closer.len), closer)) {
        if (!multiline && text.ptr[at] == '\n')
            return at;
        at += quote == '"' && text.ptr[at] == '\\' ? 2 : 1;
    }
    at += closer.len;
    while (multiline && str_at(text, at) == quote)
        at++;
    return at;
}

static Error too_deep(size_t line)
{
    return (Error){
        .cause = S("nested deeper than the limit of 64 levels"), .line = line, .kind = ERROR_LIMIT};
}

// toml++ recurses once for each part of a dotted key, so the limits come before it does.
static Error check_limits(Str text)
{
    size_t dots = 0;
    size_t depth = 0;
    size_t values = 0;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.ptr[at];
        if (c == '#')
            at += str_span_not(str_skip(text, at), "\n") - 1;
        else if (is_one_of(c, "\"'"))
            at += toml_string_length(str_skip(text, at)) - 1;
        else if (is_one_of(c, "=,\n"))
            dots = 0;
        dots += c == '.';
        depth += is_one_of(c, "[{");
        depth -= depth && is_one_of(c, "]}");
        if (dots >= MAX_NESTING || depth > MAX_NESTING)
            return too_deep(text_line_at(text, at));
        if (is_one_of(c, "=,[{.") && ++values > MAX_CONFIG_VALUES)
            return (Error){.cause = S("over the limit of 1,000,000 values"),
                           .line = text_line_at(text, at),
                           .kind = ERROR_LIMIT};
    }
    return (Error){0};
}

// toml++'s test for white space has undefined behaviour on these code points, which include the
// accented letters. So it is given stand-ins from plane 4, where Unicode assigns nothing, and they
// are turned back in the keys and strings that it returns.
enum { STAND_IN_PLANE = 0x40000 };

static bool needs_stand_in(int32_t code)
{
    return (code >= 0xA1 && code <= 0x499) ||
           (code >= 0x2C5E && code <= 0x3057 && code != 0x3000) ||
           (code >= 0xFB26 && code <= 0xFEFE);
}

// Moves the code points that need a stand-in from one plane to another.
static Str move_plane(Arena *arena, Str text, int32_t from, int32_t to)
{
    if (ascii_prefix(text) == text.len)
        return str_copy(arena, text);
    Buf out = buf_new(arena);
    while (text.len) {
        Rune rune = utf8_decode(text);
        if (rune.valid && needs_stand_in(rune.code - from))
            buf_rune(&out, rune.code - from + to);
        else
            buf_add(&out, str_take(text, rune.size));
        text = str_skip(text, rune.size);
    }
    return buf_str(&out);
}

// Nodes arrive sorted by key, so positions are looked up in any order, and a line may be long. A
// lookup starts from the nearest of the marks that are set along the text.
enum { BYTES_PER_MARK = 64 };

typedef struct {
    TomlPosition position;
    size_t offset;
} Mark;

typedef struct {
    Arena *arena;
    Arena scratch;
    Str text;
    Mark *marks;
    size_t mark_count;
    Value *root;
    Error error;
} Builder;

typedef struct {
    Value *value;
    size_t depth;
} Parent;

static Mark next_code_point(Str text, Mark mark)
{
    mark.position.column++;
    if (text.ptr[mark.offset] == '\n')
        mark.position = (TomlPosition){.line = mark.position.line + 1, .column = 1};
    mark.offset += utf8_decode(str_skip(text, mark.offset)).size;
    return mark;
}

static void set_marks(Builder *b)
{
    Mark mark = {.position = {.line = 1, .column = 1}};
    if (str_starts(b->text, BOM))
        mark.offset = strlen(BOM);
    b->marks = NEW_ARRAY(&b->scratch, Mark, b->text.len / BYTES_PER_MARK + 1);
    b->marks[b->mark_count++] = mark;
    while (mark.offset < b->text.len) {
        mark = next_code_point(b->text, mark);
        if (mark.offset >= b->mark_count * BYTES_PER_MARK)
            b->marks[b->mark_count++] = mark;
    }
}

static bool is_before(TomlPosition a, TomlPosition b)
{
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

static size_t offset_of(const Builder *b, TomlPosition position)
{
    size_t low = 0;
    for (size_t high = b->mark_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (is_before(position, b->marks[middle].position))
            high = middle;
        else
            low = middle;
    }
    Mark mark = b->marks[low];
    while (mark.offset < b->text.len && is_before(mark.position, position))
        mark = next_code_point(b->text, mark);
    return mark.offset;
}

static Span span_of(const Builder *b, TomlRegion region)
{
    return (Span){offset_of(b, region.begin), offset_of(b, region.end)};
}

// toml++ quotes what it saw, which may be a secret. What it expected is safe to repeat.
static Error error_of(const Builder *b, const TomlNode *node)
{
    Str cause = {node->text, node->text_len};
    cause = str_take(cause, str_find(cause, S(", saw")));
    if (!str_has(cause, "expected"))
        cause = str_take(cause, str_find(cause, S(" '")));
    str_eat(&cause, "Error while ");
    Error error = {.cause = str_copy(b->arena, cause),
                   .line = node->region.begin.line,
                   .column = node->region.begin.column};
    return text_blame_no_break_space(str_skip(b->text, offset_of(b, node->region.begin)), error);
}

static Value *new_value(Builder *b, const TomlNode *node)
{
    static const ValueKind kinds[] = {
        [TOML_NODE_TABLE] = VALUE_MAP,     [TOML_NODE_ARRAY] = VALUE_LIST,
        [TOML_NODE_STRING] = VALUE_STRING, [TOML_NODE_INTEGER] = VALUE_INTEGER,
        [TOML_NODE_FLOAT] = VALUE_FLOAT,   [TOML_NODE_BOOL] = VALUE_BOOL,
        [TOML_NODE_DATE] = VALUE_DATE,
    };
    Str text = move_plane(b->arena, (Str){node->text, node->text_len}, STAND_IN_PLANE, 0);
    Value *value = value_new(b->arena, kinds[node->kind], text);
    value->line = (uint32_t)node->region.begin.line;
    value->span = span_of(b, node->region);
    char first = str_at(b->text, value->span.start);
    if (value->kind == VALUE_MAP && first != '{')
        value->layout = first == '[' ? LAYOUT_SECTION : LAYOUT_IMPLIED;
    return value;
}

// toml++ gives the `a` of [a.b] and of [[a]] the header's position too. What shows that `a` has no
// section of its own is that its child is named in that same header.
static void attach(Builder *b, const Parent *parent, Value *value, const TomlNode *node)
{
    Value *container = parent->value;
    bool is_header = value->layout == LAYOUT_SECTION;
    if (container->kind == VALUE_LIST) {
        PUSH(b->arena, container->items, value);
        if (is_header) {
            container->layout = LAYOUT_IMPLIED;
            container->span = container->items.at[0]->span;
        }
        return;
    }
    Member member = {
        .key = move_plane(b->arena, (Str){node->key, node->key_len}, STAND_IN_PLANE, 0),
        .value = value,
        .line = value->line,
        .key_span = span_of(b, node->key_region),
    };
    PUSH(b->arena, container->members, member);
    if (container != b->root && container->layout == LAYOUT_SECTION &&
        node->key_region.begin.line == container->line)
        container->layout = LAYOUT_IMPLIED;
}

static void *add_node(void *state, void *handle, const TomlNode *node)
{
    Builder *b = state;
    const Parent *parent = handle;
    bool is_container = node->kind == TOML_NODE_TABLE || node->kind == TOML_NODE_ARRAY;
    if (node->kind == TOML_NODE_ERROR) {
        b->error = error_of(b, node);
        return NULL;
    }
    if (is_container && parent && parent->depth >= MAX_NESTING)
        b->error = too_deep(node->region.begin.line);
    if (failed(b->error))
        return NULL;

    Value *value = new_value(b, node);
    if (parent)
        attach(b, parent, value, node);
    else
        b->root = value;
    if (!is_container)
        return NULL;
    Parent *self = NEW(&b->scratch, Parent);
    *self = (Parent){.value = value, .depth = parent ? parent->depth + 1 : 1};
    return self;
}

// A header's position covers the header alone. This takes in the lines under it.
static void extend_sections(Value *value, Value *section)
{
    if (value->layout == LAYOUT_INLINE) {
        section->span.end = MAX(section->span.end, value->span.end);
        return;
    }
    if (value->layout == LAYOUT_SECTION)
        section = value;
    FOR_EACH (member, value->members)
        extend_sections((Value *)member.value, section);
    FOR_EACH (item, value->items)
        extend_sections((Value *)item, section);
}

const Value *toml_parse(Arena *arena, Str bytes, Error *error)
{
    *error = check_limits(bytes);
    if (failed(*error))
        return NULL;
    Builder b = {.arena = arena, .text = bytes};
    set_marks(&b);
    Str safe = move_plane(&b.scratch, bytes, 0, STAND_IN_PLANE);
    toml_adapter_parse(safe.ptr, safe.len, add_node, &b);
    arena_free(&b.scratch);
    if (failed(b.error)) {
        *error = text_explain_failure(bytes, 1, b.error);
        return NULL;
    }
    b.root->layout = LAYOUT_SECTION;
    b.root->span = (Span){0};
    extend_sections(b.root, b.root);
    return b.root;
}
