// What the commands that answer with a document share.
#pragma once

#include "format/object.h"
#include "ops/pipeline.h"

#define INSIGHT_OPTIONS JSON_OPTION, VERBOSE_OPTION, ROOT_OPTION
#define TOKEN_MEASUREMENT "estimate: o200k_base tokens"

// Starts the result's document with the name of the matching MCP tool.
static inline Object open_document(Arena *arena, const Request *request, Result *result,
                                   const char *tool)
{
    Object o = object(arena);
    put_text(o, "operation", str(tool));
    result->document = o.map;
    result->is_verbose = request->verbose;
    return o;
}
