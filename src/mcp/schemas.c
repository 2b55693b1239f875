// The reply to tools/list, made from the table of tools. It is kept short, because a model pays for
// every byte of it at each start.
#include "mcp/server.h"

static void put_type(Object o, const char *type)
{
    put_text(o, "type", str(type));
}

static void put_count_type(Object o)
{
    put_type(o, "integer");
    put_count(o, "minimum", 0);
}

static void put_parameter(Object o, const Parameter *parameter)
{
    switch (parameter->takes) {
    case TAKES_FLAG:
        put_type(o, "boolean");
        break;
    case TAKES_COUNT:
        put_count_type(o);
        put_count(o, "maximum", MCP_LARGEST_COUNT);
        break;
    case TAKES_HARNESSES:
    case TAKES_TEXT_LIST:
        put_type(o, "array");
        put_type(put_object(o, "items"), "string");
        break;
    case TAKES_TEXT_MAP:
        put_type(o, "object");
        put_type(put_object(o, "additionalProperties"), "string");
        break;
    case TAKES_COUNT_MAP:
        put_type(o, "object");
        put_count_type(put_object(o, "additionalProperties"));
        break;
    default:
        put_type(o, "string");
    }
    if (parameter->choices)
        put_texts(o, "enum", strs_split(o.arena, str(parameter->choices), ' '));
    if (parameter->help)
        put_text(o, "description", str(parameter->help));
}

static void put_schema(Object schema, const Parameter *parameters)
{
    Strs required = {0};
    put_type(schema, "object");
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

static const char *description_prefix(const McpTool *tool)
{
    if (mcp_is_bantamkit_tool(tool))
        return "";
    return tool->access == READS ? "[READ] " : "[WRITE] ";
}

Value *mcp_describe_tools(Arena *arena, bool with_output_schemas)
{
    static const Parameter one_text[] = {
        {.name = "result", .takes = TAKES_TEXT, .is_required = true}, {0}};
    Value *list = value_list(arena);
    FOR_ROWS (tool, MCP_TOOLS, name) {
        Object o = add_object(arena, list);
        put_text(o, "name", str(tool->name));
        if (tool->title)
            put_text(o, "title", str(tool->title));
        put_text(o, "description", fmt(arena, "{}{}", description_prefix(tool), tool->description));
        put_schema(put_object(o, "inputSchema"), tool->parameters);
        if (mcp_is_bantamkit_tool(tool) && with_output_schemas)
            put_schema(put_object(o, "outputSchema"), one_text);
        Object annotations = put_object(o, "annotations");
        put_flag(annotations, "readOnlyHint", tool->access == READS);
        put_flag(annotations, "destructiveHint", tool->access == DESTROYS);
        if (mcp_is_bantamkit_tool(tool))
            put_flag(annotations, "openWorldHint", false);
    }
    return list;
}
