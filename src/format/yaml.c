// A tree from libyaml's events. An alias shares its anchor's value but is charged that value's
// full size, so that whoever walks the tree later is within the limits too.
#include "format/yaml.h"

#include "base/map.h"
#include "base/utf8.h"
#include "format/limits.h"
#include "format/text.h"
#include "format/yaml_scalar.h"
#include "format/yaml_stand_ins.h"

#include <yaml.h>

typedef struct {
    const Value *value;
    size_t nodes, bytes, height;
} Node;

typedef struct {
    Arena *arena;
    Str text;
    size_t first_line;
    yaml_parser_t parser;
    yaml_event_t event;
    Map anchors; // Node
    size_t nodes, bytes;
    size_t index, offset; // One place in the text: in code points as libyaml counts, and in bytes
    bool has_stand_ins;
    Yaml result;
} Reader;

// Marks come nearly in order, so the place is moved from the last one.
static size_t offset_of(Reader *r, yaml_mark_t mark)
{
    for (; r->index < mark.index && r->offset < r->text.len; r->index++)
        r->offset += utf8_decode(str_skip(r->text, r->offset)).size;
    for (; r->index > mark.index; r->index--)
        do
            r->offset--;
        while (r->offset && (r->text.ptr[r->offset] & 0xC0) == 0x80);
    return r->offset;
}

static Span event_span(Reader *r)
{
    size_t start = offset_of(r, r->event.start_mark);
    return (Span){start, offset_of(r, r->event.end_mark)};
}

// libyaml ends a `|` or `>` scalar after the blank lines that follow it.
static size_t end_of_last_line(Str text, Span span)
{
    size_t end = span.end;
    for (size_t at = end; at > span.start && is_space(text.ptr[at - 1]); at--)
        if (is_one_of(text.ptr[at - 1], "\r\n"))
            end = at - 1;
    return end;
}

static void fail_at(Reader *r, yaml_mark_t mark, ErrorKind kind, Str cause)
{
    if (failed(r->result.error))
        return;
    r->result.error = (Error){
        .cause = cause, .line = r->first_line + mark.line, .column = mark.column + 1, .kind = kind};
}

static void fail(Reader *r, ErrorKind kind, const char *cause)
{
    fail_at(r, r->event.start_mark, kind, str(cause));
}

// libyaml tells its faults apart only by their text. The commonest get plainer words.
static void fail_as_libyaml_says(Reader *r)
{
    const yaml_parser_t *parser = &r->parser;
    Str problem = str(parser->problem ? parser->problem : "out of memory");
    yaml_mark_t mark = parser->problem_mark;
    if (parser->error == YAML_READER_ERROR) {
        mark = (yaml_mark_t){.line = text_line_at(r->text, parser->problem_offset) - 1};
    } else if (str_has(problem, "unexpected end of stream")) {
        mark = parser->context_mark;
        problem = S("a quoted value is never closed");
    } else if (str_has(problem, "could not find expected ':'")) {
        mark = parser->context_mark;
        problem = S("this line is not 'key: value'");
    } else if (str_has(problem, "mapping values are not allowed")) {
        problem = S("': ' inside a value that is not quoted");
    }
    fail_at(r, mark, ERROR_OTHER, problem);
}

static bool advance(Reader *r)
{
    yaml_event_delete(&r->event);
    if (!failed(r->result.error) && !yaml_parser_parse(&r->parser, &r->event))
        fail_as_libyaml_says(r);
    return !failed(r->result.error);
}

static Str copy(Reader *r, const yaml_char_t *text)
{
    return text ? str_copy(r->arena, str((const char *)text)) : S("");
}

static void note_tag(Reader *r, Str tag)
{
    if (!tag.len || str_is(tag, "!") || str_is(tag, YAML_STR_TAG))
        return;
    if (!str_starts(tag, "tag:yaml.org,2002:") && !failed(r->result.unknown_tag))
        r->result.unknown_tag =
            (Error){.cause = S("a value starts with '!', which YAML reads as a tag"),
                    .line = r->first_line + r->event.start_mark.line};
    r->result.exotic = true;
}

static void read_scalar(Reader *r, Value *value)
{
    const __typeof__(r->event.data.scalar) *scalar = &r->event.data.scalar;
    Str tag = copy(r, scalar->tag);
    note_tag(r, tag);
    value->text = str_copy(r->arena, (Str){(const char *)scalar->value, scalar->length});
    if (r->has_stand_ins)
        value->text = yaml_without_stand_ins(r->arena, value->text,
                                             scalar->style == YAML_DOUBLE_QUOTED_SCALAR_STYLE);
    r->bytes += value->text.len;
    value->span.end = end_of_last_line(r->text, value->span);
    if (scalar->style == YAML_PLAIN_SCALAR_STYLE && !str_is(tag, YAML_STR_TAG)) {
        value->kind = yaml_scalar_kind(value->text);
        r->result.exotic |= str_in(value->text, "= <<");
    }
}

static Node read_node(Reader *r, size_t depth);

static size_t read_member(Reader *r, Value *map, size_t depth)
{
    const Value *key = read_node(r, depth).value;
    if (key && (key->kind == VALUE_LIST || key->kind == VALUE_MAP))
        fail(r, ERROR_OTHER,
             "a key is a list or a map; text that starts with '{' or '[' needs quotes");
    if (!advance(r))
        return 0;
    Node node = read_node(r, depth);
    if (!key || !node.value)
        return 0;
    Member member = {
        .key = key->text,
        .value = node.value,
        .line = key->line,
        .key_is_unquoted = key->kind != VALUE_STRING,
        .key_span = key->span,
    };
    PUSH(r->arena, map->members, member);
    return node.height;
}

// Returns the height of its tallest child.
static size_t read_container(Reader *r, Value *value, size_t depth)
{
    size_t height = 0;
    bool is_block = value->kind == VALUE_MAP
                        ? r->event.data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE
                        : r->event.data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE;
    value->layout = is_block ? LAYOUT_BLOCK : LAYOUT_INLINE;
    while (advance(r) && r->event.type != YAML_SEQUENCE_END_EVENT &&
           r->event.type != YAML_MAPPING_END_EVENT) {
        Node item = {0};
        if (value->kind == VALUE_MAP)
            item.height = read_member(r, value, depth);
        else
            item = read_node(r, depth);
        if (item.value)
            PUSH(r->arena, value->items, item.value);
        height = MAX(height, item.height);
    }
    if (failed(r->result.error))
        return height;
    // A block ends where the next thing starts, which may be after comments that are not its own.
    if (!is_block)
        value->span.end = event_span(r).end;
    else if (value->members.len)
        value->span.end = member_span(LAST(value->members)).end;
    else if (value->items.len)
        value->span.end = LAST(value->items)->span.end;
    value_close_map(r->arena, value);
    if (value->lost.len && !r->result.repeated.value)
        r->result.repeated = *value_member(value, value->lost.at[0].key);
    return height;
}

static Node read_alias(Reader *r)
{
    const Node *anchor = map_get(&r->anchors, str((const char *)r->event.data.alias.anchor));
    if (!anchor) {
        fail(r, ERROR_YAML_ALIAS, "an alias (*) refers to itself or to no anchor");
        return (Node){0};
    }
    r->nodes += anchor->nodes;
    r->bytes += anchor->bytes;
    r->result.exotic |= anchor->height > 0 || anchor->value->kind == VALUE_DATE;
    Value *alias = NEW(r->arena, Value);
    *alias = *anchor->value;
    alias->span = event_span(r);
    alias->layout = LAYOUT_INLINE;
    Node node = *anchor;
    node.value = alias;
    return node;
}

static Node read_fresh_node(Reader *r, size_t depth)
{
    Value *value = value_string(r->arena, S(""));
    value->line = (uint32_t)(r->first_line + r->event.start_mark.line);
    value->span = event_span(r);
    Node node = {.value = value, .nodes = r->nodes++, .bytes = r->bytes};
    // Scalars, lists and maps all begin with the anchor and the tag.
    Str anchor = copy(r, r->event.data.scalar.anchor);
    if (r->event.type == YAML_SCALAR_EVENT) {
        read_scalar(r, value);
    } else {
        note_tag(r, copy(r, r->event.data.scalar.tag));
        value->kind = r->event.type == YAML_MAPPING_START_EVENT ? VALUE_MAP : VALUE_LIST;
        node.height = 1 + (depth < MAX_NESTING ? read_container(r, value, depth + 1) : 0);
    }
    node.nodes = r->nodes - node.nodes;
    node.bytes = r->bytes - node.bytes;
    value->is_shared = anchor.len > 0;
    if (anchor.len)
        *OBTAIN(r->arena, &r->anchors, anchor, Node) = node;
    return node;
}

static Node read_node(Reader *r, size_t depth)
{
    Node node = r->event.type == YAML_ALIAS_EVENT ? read_alias(r) : read_fresh_node(r, depth);
    if (depth + node.height > MAX_NESTING)
        fail(r, ERROR_LIMIT, "nested deeper than the limit of 64 levels");
    if (r->nodes > MAX_YAML_NODES)
        fail(r, ERROR_LIMIT, "over the limit of 100,000 nodes with aliases expanded");
    if (r->bytes > MAX_TEXT_BYTES)
        fail(r, ERROR_LIMIT, "over the limit of 16 MiB with aliases expanded");
    return node;
}

static const Value *read_document(Reader *r)
{
    advance(r); // The start of the stream
    if (!advance(r) || r->event.type == YAML_STREAM_END_EVENT || !advance(r))
        return NULL;
    const Value *root = read_node(r, 0).value;
    advance(r); // The end of the document
    if (advance(r) && r->event.type != YAML_STREAM_END_EVENT)
        fail(r, ERROR_OTHER, "a second document starts here");
    return failed(r->result.error) ? NULL : root;
}

// libyaml gets `input`, which is the text itself or the text with stand-ins.
static Yaml parse(Arena *arena, Str text, Str input, size_t first_line)
{
    Reader r = {.arena = arena,
                .text = text,
                .first_line = first_line,
                .has_stand_ins = input.ptr != text.ptr};
    if (!text.len)
        return r.result;
    if (str_starts(text, BOM))
        r.offset = strlen(BOM);
    if (!yaml_parser_initialize(&r.parser))
        return (Yaml){.error.cause = S("out of memory")};
    yaml_parser_set_input_string(&r.parser, (const unsigned char *)input.ptr, input.len);
    r.result.root = read_document(&r);
    if (failed(r.result.error))
        r.result.error = text_explain_failure(text, first_line, r.result.error);
    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
    return r.result;
}

Yaml yaml_parse(Arena *arena, Str text, size_t first_line)
{
    Yaml first = parse(arena, text, text, first_line);
    if (!failed(first.error) || first.error.kind == ERROR_LIMIT)
        return first;
    Str input = yaml_with_stand_ins(arena, text);
    if (!input.len)
        return first;
    Yaml second = parse(arena, text, input, first_line);
    if (failed(second.error))
        return first;
    second.before_1_2 = first.error;
    second.exotic = true;
    return second;
}
