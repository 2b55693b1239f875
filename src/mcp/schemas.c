// The reply to tools/list, made from the table of tools. It is kept short, because a model pays for
// every byte of it at each start.
#include "mcp/server.h"

ParameterType mcp_parameter_type(Takes takes)
{
    static const ParameterType types[] = {
        [TAKES_TEXT] = {.kind = VALUE_STRING, .description = "a non-empty JSON string"},
        [TAKES_FLAG] = {.kind = VALUE_BOOL, .description = "a JSON boolean"},
        [TAKES_COUNT] = {.kind = VALUE_INTEGER, .description = "an integer from 0 to {}"},
        [TAKES_HARNESSES] = {.kind = VALUE_LIST,
                             .elements = VALUE_STRING,
                             .description = "a non-empty JSON array of non-empty strings"},
        [TAKES_TEXT_LIST] = {.kind = VALUE_LIST,
                             .elements = VALUE_STRING,
                             .description = "a JSON array of non-empty strings"},
        [TAKES_TEXT_MAP] = {.kind = VALUE_MAP,
                            .elements = VALUE_STRING,
                            .description = "a JSON object of non-empty strings"},
        [TAKES_COUNT_MAP] = {.kind = VALUE_MAP,
                             .elements = VALUE_INTEGER,
                             .description = "a JSON object of integers from 0"},
    };
    if (takes < COUNT_OF(types) && types[takes].description)
        return types[takes];
    return types[TAKES_TEXT];
}

static void put_type(Object o, ValueKind kind)
{
    static const char *const names[] = {[VALUE_BOOL] = "boolean",
                                        [VALUE_INTEGER] = "integer",
                                        [VALUE_STRING] = "string",
                                        [VALUE_LIST] = "array",
                                        [VALUE_MAP] = "object"};
    put_text(o, "type", str(names[kind]));
    if (kind == VALUE_INTEGER)
        put_count(o, "minimum", 0);
}

static void put_parameter(Object o, const Parameter *parameter)
{
    ParameterType type = mcp_parameter_type(parameter->takes);
    put_type(o, type.kind);
    if (type.kind == VALUE_INTEGER)
        put_count(o, "maximum", MCP_LARGEST_COUNT);
    if (type.kind == VALUE_LIST)
        put_type(put_object(o, "items"), type.elements);
    if (type.kind == VALUE_MAP)
        put_type(put_object(o, "additionalProperties"), type.elements);
    if (parameter->choices)
        put_texts(o, "enum", strs_split(o.arena, str(parameter->choices), ' '));
    if (parameter->help)
        put_text(o, "description", str(parameter->help));
}

static void put_schema(Object schema, const Parameter *parameters)
{
    Strs required = {0};
    put_type(schema, VALUE_MAP);
    Object properties = put_object(schema, "properties");
    FOR_ROWS (parameter, parameters, name) {
        put_parameter(put_object(properties, parameter->name), parameter);
        if (parameter->is_required)
            PUSH(schema.arena, required, str(parameter->name));
    }
    if (required.len)
        put_texts(schema, "required", required);
    put_flag(schema, "additionalProperties", false);
}

// It promises the keys that a caller acts on, and is open to the rest, which the manual describes.
static void put_output_schema(Object schema, const McpTool *tool)
{
    Strs required = {0};
    put_type(schema, VALUE_MAP);
    Object properties = put_object(schema, "properties");
    FOR_EACH_FIELD (field, str(tool->returns), ' ') {
        Str type = field;
        PUSH(schema.arena, required, str_cut(&type, ':'));
        put_text(put_object(properties, str_c(schema.arena, LAST(required))), "type", type);
    }
    put_texts(schema, "required", required);
    if (mcp_is_bantamkit_tool(tool))
        put_flag(schema, "additionalProperties", false);
}

static const char *description_prefix(const McpTool *tool)
{
    if (mcp_is_bantamkit_tool(tool))
        return "";
    return tool->access == READS ? "[READ] " : "[WRITE] ";
}

Value *mcp_describe_tools(Arena *arena, bool with_output_schemas)
{
    Value *list = value_list(arena);
    FOR_ROWS (tool, MCP_TOOLS, name) {
        Object o = add_object(arena, list);
        put_text(o, "name", str(tool->name));
        if (tool->title)
            put_text(o, "title", str(tool->title));
        put_text(o, "description", fmt(arena, "{}{}", description_prefix(tool), tool->description));
        put_schema(put_object(o, "inputSchema"), tool->parameters);
        if (with_output_schemas)
            put_output_schema(put_object(o, "outputSchema"), tool);
        Object annotations = put_object(o, "annotations");
        put_flag(annotations, "readOnlyHint", tool->access == READS);
        put_flag(annotations, "destructiveHint", tool->access == DESTROYS);
        if (mcp_is_bantamkit_tool(tool))
            put_flag(annotations, "openWorldHint", false);
    }
    return list;
}
