#include "format/toml.h"

#include "format/limits.h"
#include "format/text.h"
#include "format/toml_adapter.h"

static size_t string_length(Str rest)
{
    char quote = rest.ptr[0];
    bool multiline = str_at(rest, 1) == quote && str_at(rest, 2) == quote;
    Str closer = str_take(rest, multiline ? 3 : 1);
    size_t at = closer.len;
    while (at < rest.len && !str_eq(str_take(str_skip(rest, at), closer.len), closer)) {
        if (!multiline && rest.ptr[at] == '\n')
            return at;
        at += quote == '"' && rest.ptr[at] == '\\' ? 2 : 1;
    }
    at += closer.len;
    while (multiline && str_at(rest, at) == quote)
        at++;
    return at;
}

// toml++ recurses once for each part of a dotted key, so the limits come before it does.
static Error check_limits(Str text)
{
    size_t dots = 0;
    size_t depth = 0;
    size_t values = 0;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.ptr[at];
        if (is_one_of(c, "\"'#")) {
            Str rest = str_skip(text, at);
            at += (c == '#' ? str_span_not(rest, "\n") : string_length(rest)) - 1;
        }
        dots = is_one_of(c, "=,\n") ? 0 : dots + (c == '.');
        depth += is_one_of(c, "[{");
        depth -= depth && is_one_of(c, "]}");
        if (dots >= MAX_NESTING || depth > MAX_NESTING)
            return (Error){S("nested deeper than the limit of 64 levels"), text_line_at(text, at),
                           0};
        if (is_one_of(c, "=,[{.") && ++values > MAX_CONFIG_VALUES)
            return (Error){S("over the limit of 1,000,000 values"), text_line_at(text, at), 0};
    }
    return (Error){0};
}

typedef struct {
    Arena *arena;
    Value *root;
    Error *error;
} Builder;

typedef struct {
    Value *value;
    size_t depth;
} Parent;

// toml++ quotes what it saw, which may be a secret. What it expected is safe to repeat.
static Str cause_without_input(Arena *arena, Str cause)
{
    cause = str_take(cause, str_find(cause, S(", saw")));
    if (!str_has(cause, "expected"))
        cause = str_take(cause, str_find(cause, S(" '")));
    str_eat(&cause, "Error while ");
    return str_copy(arena, cause);
}

static void *add_node(void *state, void *handle, const TomlNode *node)
{
    static const ValueKind kinds[] = {
        [TOML_NODE_TABLE] = VALUE_MAP,     [TOML_NODE_ARRAY] = VALUE_LIST,
        [TOML_NODE_STRING] = VALUE_STRING, [TOML_NODE_INTEGER] = VALUE_INTEGER,
        [TOML_NODE_FLOAT] = VALUE_FLOAT,   [TOML_NODE_BOOL] = VALUE_BOOL,
        [TOML_NODE_DATE] = VALUE_DATE,
    };
    Builder *b = state;
    Parent *parent = handle;
    Str text = {node->text, node->text_len};
    bool is_container = node->kind == TOML_NODE_TABLE || node->kind == TOML_NODE_ARRAY;
    if (node->kind == TOML_NODE_ERROR)
        *b->error = (Error){cause_without_input(b->arena, text), node->line, node->column};
    else if (is_container && parent && parent->depth >= MAX_NESTING)
        *b->error = (Error){S("nested deeper than the limit of 64 levels"), node->line, 0};
    if (node->kind == TOML_NODE_ERROR || failed(*b->error))
        return NULL;

    Value *value = value_new(b->arena, kinds[node->kind], str_copy(b->arena, text));
    value->line = (uint32_t)node->line;
    Str key = str_copy(b->arena, (Str){node->key, node->key_len});
    if (!parent)
        b->root = value;
    else if (parent->value->kind == VALUE_LIST)
        PUSH(b->arena, parent->value->items, value);
    else
        PUSH(b->arena, parent->value->members,
             (Member){.key = key, .value = value, .line = value->line});
    Parent *self = NEW(b->arena, Parent);
    *self = (Parent){value, parent ? parent->depth + 1 : 1};
    return self;
}

const Value *toml_parse(Arena *arena, Str bytes, Error *error)
{
    Builder builder = {.arena = arena, .error = error};
    *error = check_limits(bytes);
    if (!failed(*error))
        toml_adapter_parse(bytes.len ? bytes.ptr : "", bytes.len, add_node, &builder);
    return failed(*error) ? NULL : builder.root;
}
