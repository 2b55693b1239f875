// The reply to tools/list. A model pays for every byte of it at each start.
#include "mcp/server.h"

static void put_element_schema(Object o, const char *key, bool is_count)
{
    Object element = put_object(o, key);
    put_text(element, "type", is_count ? S("integer") : S("string"));
    if (is_count)
        put_count(element, "minimum", 0);
}

static void put_parameter(Object o, const Parameter *parameter)
{
    Takes takes = parameter->takes;
    bool is_list = takes == TAKES_HARNESSES || takes == TAKES_TEXT_LIST;
    bool is_map = takes == TAKES_TEXT_MAP || takes == TAKES_COUNT_MAP;
    put_text(o, "type",
             str(takes == TAKES_FLAG    ? "boolean"
                 : takes == TAKES_COUNT ? "integer"
                 : is_list              ? "array"
                 : is_map               ? "object"
                                        : "string"));
    if (is_list || is_map)
        put_element_schema(o, is_list ? "items" : "additionalProperties", takes == TAKES_COUNT_MAP);
    if (takes == TAKES_COUNT) {
        put_count(o, "minimum", 0);
        put_count(o, "maximum", LARGEST_COUNT);
    }
    if (parameter->choices)
        put_texts(o, "enum", strs_split(o.arena, str(parameter->choices), ' '));
    if (parameter->help)
        put_text(o, "description", str(parameter->help));
}

static void put_schema(Object schema, const Parameter *parameters)
{
    Strs required = {0};
    put_text(schema, "type", S("object"));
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

Value *describe_tools(Arena *arena, bool with_output_schemas)
{
    static const Parameter one_text[] = {{"result", TAKES_TEXT, .is_required = true}, {0}};
    Value *list = value_list(arena);
    FOR_ROWS (tool, MCP_TOOLS, name) {
        Object o = add_object(arena, list);
        put_text(o, "name", str(tool->name));
        if (tool->title)
            put_text(o, "title", str(tool->title));
        put_text(o, "description",
                 fmt(arena, "{}{}",
                     tool->title             ? ""
                     : tool->access == READS ? "[READ] "
                                             : "[WRITE] ",
                     tool->description));
        put_schema(put_object(o, "inputSchema"), tool->parameters);
        if (tool->title && with_output_schemas)
            put_schema(put_object(o, "outputSchema"), one_text);
        Object annotations = put_object(o, "annotations");
        put_flag(annotations, "readOnlyHint", tool->access == READS);
        put_flag(annotations, "destructiveHint", tool->access == DESTROYS);
        if (tool->title)
            put_flag(annotations, "openWorldHint", false);
    }
    return list;
}
