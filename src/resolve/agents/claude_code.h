// What the files on Claude Code share.
#pragma once

#include "resolve/agents/plugins.h"

#define CLAUDE_STATE_FILE "~/.claude.json"

// The nearest, at or above the starting folder; empty if there is none.
Str claude_trusted_folder(Resolver *r);
void claude_name_plugin_skill(Resolver *r, Item *item);
void claude_give_aliases(Resolver *r);
void claude_apply_server_policy(Resolver *r, Item *item);
void claude_add_plugins(Resolver *r);
bool claude_add_published(Resolver *r, Plugin draft, Setting entry);
// A plugin's skills, commands, subagents, hooks and servers. With no manifest, its marketplace's
// `entry` stands in for one.
void claude_add_components(Resolver *r, const Plugin *plugin, Setting manifest, Setting entry);
