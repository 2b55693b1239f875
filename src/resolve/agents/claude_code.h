#pragma once

#include "resolve/agents/plugins.h"

#define CLAUDE_STATE_FILE "~/.claude.json"

void claude_add_plugins(Resolver *r);
// A plugin's skills, commands, subagents and hooks. `entry` is its marketplace's, or NULL.
void claude_add_components(Resolver *r, const Plugin *plugin, Setting manifest, const Value *entry);
