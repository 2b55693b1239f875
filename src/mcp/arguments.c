// From a tool call's arguments to a Request. Every argument is taken for hostile, and nothing is
// coerced.
#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"
#include "format/url.h"
#include "mcp/server.h"

#include <errno.h>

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

static bool is_text(const Value *value)
{
    return value_is(value, VALUE_STRING) && utf8_trim(value->text).len;
}

static bool is_count(const Value *value)
{
    return value_is(value, VALUE_INTEGER) && str_all(value->text, DIGITS) &&
           str_to_count(value->text) <= LARGEST_COUNT;
}

static bool all_are(const Value *container, ValueKind kind, bool passes(const Value *))
{
    FOR_EACH (item, container->items)
        if (!passes(item))
            return false;
    FOR_EACH (member, container->members)
        if (!passes(member.value))
            return false;
    return container->kind == kind;
}

// What the value should have been, or NULL. The catalogue words some refusals itself.
static const char *expectation(Arena *arena, const McpTool *tool, const Parameter *parameter,
                               const Value *value)
{
    bool is_string = value->kind == VALUE_STRING;
    switch (parameter->takes) {
    case TAKES_FLAG:
        return value->kind == VALUE_BOOL ? NULL : "a JSON boolean";
    case TAKES_COUNT:
        return is_count(value) || (value->kind == VALUE_INTEGER && str_starts(value->text, "-"))
                   ? NULL
                   : "an integer from 0 to 9007199254740991";
    case TAKES_CHOICE:
    case TAKES_SCOPE:
        return is_string && (tool->title || str_in(value->text, parameter->choices))
                   ? NULL
                   : str_c(arena, fmt(arena, "one of: {}",
                                      str_replace(arena, str(parameter->choices), " ", S(", "))));
    case TAKES_HARNESSES:
        return value->items.len && all_are(value, VALUE_LIST, is_text)
                   ? NULL
                   : "a non-empty JSON array of non-empty strings";
    case TAKES_TEXT_LIST:
        return all_are(value, VALUE_LIST, is_text) ? NULL : "a JSON array of non-empty strings";
    case TAKES_TEXT_MAP:
        return all_are(value, VALUE_MAP, is_text) ? NULL : "a JSON object of non-empty strings";
    case TAKES_COUNT_MAP:
        return all_are(value, VALUE_MAP, is_count) ? NULL : "a JSON object of integers from 0";
    default:
        return is_text(value) ||
                       (is_string && !value->text.len && parameter->takes == TAKES_CATALOG)
                   ? NULL
                   : "a non-empty JSON string";
    }
}

static Str check_type(Call *call, const Parameter *parameter, const Value *value)
{
    Arena *arena = call->context->arena;
    const char *expected = expectation(arena, call->tool, parameter, value);
    if (expected)
        return fmt(arena, "MCP parameter '{}' must be {}", parameter->name, expected);
    return memchr(str_c(arena, value->text), '\0', value->text.len)
               ? fmt(arena, "MCP parameter '{}' must not hold a NUL", parameter->name)
               : S("");
}

static Str check_harnesses(Call *call, const Parameter *parameter, const Value *value)
{
    Arena *arena = call->context->arena;
    Strs ids = parameter->takes == TAKES_HARNESS || parameter->takes == TAKES_HARNESSES
                   ? value_texts(arena, value)
                   : (Strs){0};
    FOR_EACH (id, ids)
        if (!harness_find(id) &&
            !(parameter->takes == TAKES_HARNESSES && str_in_nocase(id, "all detected")))
            return fmt(arena, "unknown harness '{}'; known harnesses: {}", id,
                       strs_join(arena, harness_ids(arena), ", "));
    return S("");
}

static bool is_drive_path(Str text)
{
    return is_alpha(str_at(text, 0)) && str_at(text, 1) == ':';
}

static bool is_local_source(const Context *context, Str text)
{
    return is_one_of(text.ptr[0], "./\\~") || is_drive_path(text) ||
           str_eq_nocase(str_take(text, 5), S("file:")) || str_has(text, "\\") ||
           str_has(fmt(context->arena, "/{}/", text), "/../") ||
           file_exists(context->overlay, text) || file_is_link(context->overlay, text) ||
           file_leaves_workspace(context->overlay, text);
}

static bool is_path(const Context *context, Takes takes, Str text)
{
    return takes == TAKES_SOURCE            ? is_local_source(context, text)
           : takes == TAKES_NAME_OR_PATH    ? str_any(text, "/\\") || is_one_of(text.ptr[0], ".~")
           : takes == TAKES_PATH_OR_PROFILE ? !str_starts(text, "profile:")
                                            : takes >= TAKES_PATH && text.len;
}

// A `file:` URL's path; empty if it names another host.
static Str local_file(Arena *arena, Str url)
{
    Str path = str_skip(url, strlen("file:"));
    path = str_take(path, str_span_not(path, "#"));
    if (str_eat(&path, "//") && !str_starts(path, "/") &&
        !(str_eat(&path, "localhost") && str_starts(path, "/")))
        return S("");
    return percent_decoded(arena, path);
}

// Turns `*text` into an absolute path, unless the operation needs it as written.
static Str confine(Call *call, Takes takes, Str *text)
{
    const Context *context = call->context;
    Arena *arena = context->arena;
    bool is_url = takes == TAKES_SOURCE && str_eq_nocase(str_take(*text, 5), S("file:"));
    Str written = str_swap(arena, is_url ? local_file(arena, *text) : *text, "\\", '/');
    if (!written.len || str_starts(written, "//"))
        return fmt(arena, "'{}' is a UNC path, which is refused", *text);
    if (memchr(written.ptr, '\0', written.len))
        return S("a path must not hold a NUL");
    Str path = path_join(arena, context->workspace, written);
    bool is_foreign = written.ptr[0] == '~' || is_drive_path(written);
    Arrival at = overlay_follow(arena, context->overlay, path, true);
    bool is_inside =
        !is_foreign &&
        (at.boundary || (at.failure == ELOOP && path_within(path, context->workspace)));
    bool may_leave = !is_foreign && takes == TAKES_CATALOG && call->allowed.user_scope;
    if (!is_inside && !may_leave)
        return fmt(arena, "'{}' " BOUNDARY_ERROR "{}", *text,
                   takes == TAKES_CATALOG
                       ? "; launch with --allow-user-scope to audit other folders"
                       : "");
    Str fragment = str_skip(*text, str_span_not(*text, "#"));
    *text = takes == TAKES_CATALOG ? written
            : is_url ? fmt(arena, "file://{}{}", percent_encoded(arena, at.path, "/"), fragment)
                     : path;
    return S("");
}

static Str check_source(Arena *arena, Str source)
{
    if (str_any(source, "\r\n"))
        return S("a source must not hold a NUL, a CR or an LF");
    return str_starts(source, "-") || str_any(source, ";|`") || str_has(source, "$(")
               ? fmt(arena, "invalid MCP source '{}'", source)
               : S("");
}

static Str place(Call *call, const Parameter *parameter, const Value *value)
{
    Arena *arena = call->context->arena;
    Takes takes = parameter->takes;
    Str text = value->text;
    Str fault = takes == TAKES_SOURCE ? check_source(arena, text) : S("");
    if (!fault.len && is_path(call->context, takes, text))
        fault = confine(call, takes, &text);
    if (parameter->offset == AS_ARGUMENT) {
        PUSH(arena, call->request.arguments, text);
        return fault;
    }
    void *field = (char *)&call->request + parameter->offset;
    if (takes == TAKES_FLAG || takes == TAKES_SCOPE)
        *(bool *)field = value_is_true(value) || str_is(value_text(value), "user");
    else if (takes == TAKES_HARNESSES)
        *(Strs *)field = value_texts(arena, value);
    else if (takes >= TAKES_TEXT_LIST && takes <= TAKES_COUNT_MAP)
        *(const Value **)field = value;
    else
        *(Str *)field = text;
    return fault;
}

Str read_arguments(Call *call, const Value *arguments)
{
    static Str (*const steps[])(Call *, const Parameter *,
                                const Value *) = {check_type, check_harnesses, place};
    Arena *arena = call->context->arena;
    if (!value_is_absent(arguments) && arguments->kind != VALUE_MAP)
        return S("MCP tool 'arguments' must be a JSON object");
    Str fault = unknown_arguments(arena, call->tool, arguments);
    FOR_ROWS (parameter, call->tool->parameters, name)
        if (!fault.len && parameter->is_required && !value_get(arguments, parameter->name))
            fault = fmt(arena, "missing required MCP parameter '{}'", parameter->name);
    for (size_t step = 0; step < COUNT_OF(steps); step++)
        FOR_ROWS (parameter, call->tool->parameters, name)
            if (!fault.len && value_get(arguments, parameter->name))
                fault = steps[step](call, parameter, value_get(arguments, parameter->name));
    return fault;
}
