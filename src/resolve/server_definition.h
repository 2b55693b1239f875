// One MCP server entry, in any agent's dialect, as a command or a URL.
#pragma once

#include "model/loadout.h"

ServerDefinition server_define(Arena *arena, Str name, const Value *entry, const McpRules *rules);
// A field of the wrong type, if there is one.
Error server_shape_error(Arena *arena, Str name, const Value *entry, const McpRules *rules);
// Whether a map has what it takes to be a server.
bool looks_like_server(const Value *entry);
// Whether it is certain that the command cannot be started.
bool server_command_is_missing(const Context *context, const ServerDefinition *server);
