// From a tool call's arguments to a Request. Every argument is taken for hostile, and nothing is
// coerced. All names are checked first, then all types, then the agents, and last the paths, so the
// error that a model gets does not depend on the order of its arguments.
#include "base/utf8.h"
#include "mcp/server.h"

static Str unknown_arguments(Arena *arena, const McpTool *tool, const Value *arguments)
{
    Strs allowed = {0};
    Strs unknown = {0};
    FOR_ROWS (parameter, tool->parameters, name)
        PUSH(arena, allowed, str(parameter->name));
    FOR_EACH (member, value_members(arguments))
        if (!strs_have(allowed, member.key))
            PUSH(arena, unknown, fmt(arena, "'{}'", member.key));
    if (!unknown.len)
        return S("");
    return fmt(arena, "Invalid params: unknown argument(s) {} for {} (allowed: {})",
               strs_join(arena, strs_sorted(arena, unknown), ", "), tool->name,
               allowed.len ? strs_join(arena, strs_sorted(arena, allowed), ", ") : S("none"));
}

// A text that is not blank, a count, or any other value of that kind.
static bool is_valid(const Value *value, ValueKind kind)
{
    if (value->kind != kind)
        return false;
    if (kind == VALUE_INTEGER)
        return str_all(value->text, DIGITS) && str_to_count(value->text) <= MCP_LARGEST_COUNT;
    return kind != VALUE_STRING || utf8_trim(value->text).len;
}

// bantamkit words three refusals itself, in the operation: a negative budget, an unknown family of
// checks and an empty root. They pass here.
static bool has_right_type(const McpTool *tool, const Parameter *parameter, const Value *value)
{
    ParameterType type = mcp_parameter_type(parameter->takes);
    if (value->kind != type.kind)
        return false;
    if (parameter->choices)
        return mcp_is_bantamkit_tool(tool) || str_in(value->text, parameter->choices);
    if (parameter->takes == TAKES_COUNT && str_starts(value->text, "-"))
        return true;
    if (parameter->takes == TAKES_CATALOG && !value->text.len)
        return true;
    if (parameter->takes == TAKES_HARNESSES && !value->items.len)
        return false;
    FOR_EACH (item, value->items)
        if (!is_valid(item, type.elements))
            return false;
    FOR_EACH (member, value->members)
        if (!is_valid(member.value, type.elements))
            return false;
    return is_valid(value, type.kind);
}

static Str describe_type(Arena *arena, const Parameter *parameter)
{
    if (parameter->choices)
        return fmt(arena, "one of: {}", str_replace(arena, str(parameter->choices), " ", S(", ")));
    return fmt(arena, mcp_parameter_type(parameter->takes).description, MCP_LARGEST_COUNT);
}

static Str check_type(ToolCall *call, const Parameter *parameter, const Value *value)
{
    Arena *arena = call->context->arena;
    if (!has_right_type(call->tool, parameter, value))
        return fmt(arena, "MCP parameter '{}' must be {}", parameter->name,
                   describe_type(arena, parameter));
    if (memchr(str_c(arena, value->text), '\0', value->text.len))
        return fmt(arena, "MCP parameter '{}' must not hold a NUL", parameter->name);
    return S("");
}

static Str check_harnesses(ToolCall *call, const Parameter *parameter, const Value *value)
{
    Arena *arena = call->context->arena;
    if (parameter->takes != TAKES_HARNESS && parameter->takes != TAKES_HARNESSES)
        return S("");
    Strs ids = value_texts(arena, value);
    FOR_EACH (id, ids) {
        bool is_group = parameter->takes == TAKES_HARNESSES && str_in_nocase(id, "all detected");
        if (!is_group && !harness_find(id))
            return fmt(arena, "unknown harness '{}'; known harnesses: {}", id,
                       strs_join(arena, harness_ids(arena), ", "));
    }
    return S("");
}

static Str check_source(Arena *arena, Str source)
{
    if (str_any(source, "\r\n"))
        return S("a source must not hold a NUL, a CR or an LF");
    if (str_starts(source, "-") || str_any(source, ";|`") || str_has(source, "$("))
        return fmt(arena, "invalid MCP source '{}'", source);
    return S("");
}

static void store(ToolCall *call, const Parameter *parameter, const Value *value, Str text)
{
    Arena *arena = call->context->arena;
    if (parameter->offset == AS_ARGUMENT) {
        PUSH(arena, call->request.arguments, text);
        return;
    }
    void *field = (char *)&call->request + parameter->offset;
    switch (parameter->takes) {
    case TAKES_FLAG:
        *(bool *)field = value_is_true(value);
        break;
    case TAKES_SCOPE:
        *(bool *)field = str_is(text, "user");
        break;
    case TAKES_HARNESSES:
        *(Strs *)field = value_texts(arena, value);
        break;
    case TAKES_TEXT_LIST:
    case TAKES_TEXT_MAP:
    case TAKES_COUNT_MAP:
        *(const Value **)field = value;
        break;
    default:
        *(Str *)field = text;
    }
}

static Str confine_and_store(ToolCall *call, const Parameter *parameter, const Value *value)
{
    Str text = value->text;
    Str error = S("");
    if (parameter->takes == TAKES_SOURCE)
        error = check_source(call->context->arena, text);
    if (!error.len)
        error = mcp_confine_path(call, parameter->takes, &text);
    if (!error.len)
        store(call, parameter, value, text);
    return error;
}

Str mcp_read_arguments(ToolCall *call, const Value *arguments)
{
    typedef Str Step(ToolCall *, const Parameter *, const Value *);
    static Step *const steps[] = {check_type, check_harnesses, confine_and_store};
    Arena *arena = call->context->arena;
    if (!value_is_absent(arguments) && arguments->kind != VALUE_MAP)
        return S("MCP tool 'arguments' must be a JSON object");
    Str error = unknown_arguments(arena, call->tool, arguments);
    if (error.len)
        return error;
    FOR_ROWS (parameter, call->tool->parameters, name)
        if (parameter->is_required && !value_get(arguments, parameter->name))
            return fmt(arena, "missing required MCP parameter '{}'", parameter->name);
    for (size_t step = 0; step < COUNT_OF(steps); step++)
        FOR_ROWS (parameter, call->tool->parameters, name) {
            const Value *value = value_get(arguments, parameter->name);
            if (value)
                error = steps[step](call, parameter, value);
            if (error.len)
                return error;
        }
    return S("");
}
