// One MCP server entry, in any agent's dialect, as a command or a URL.
#pragma once

#include "model/loadout.h"
#include "model/rules/servers.h"

ServerDefinition server_define(Arena *arena, Str name, const Value *entry, const McpRules *rules);
// The member, among the space-separated "enabled" and "disabled", that says the entry is off.
const Member *server_off_key(const Value *entry, const char *keys);

// Whether a map has what it takes to be a server.
bool looks_like_server(const Value *entry);
// Whether it is certain that the command cannot be started.
bool server_command_is_missing(const Context *context, const ServerDefinition *server);

// A reference to a variable, in any agent's form.
typedef struct {
    Expansion form; // Zero if it is none
    Str inside;     // Without its "${", "$" or "{env:"
    size_t length;  // Of all of it. Where it is never closed, of the text that was searched.
} Substitution;

// The one that `text` starts with.
Substitution substitution_at(Str text);
// cmd.exe's %NAME%, which has no `form`. Its length is 0 if the text does not start with one.
Substitution percent_reference_at(Str text);
