// Hooks: where an agent finds them, and whether each can do its job.
#pragma once

#include "resolve/faults.h"

// For a settings file that parses, before it takes effect: a fault in its hooks may void it.
void validate_settings_hooks(Resolver *r, const Item *settings);
void add_settings_hooks(Resolver *r);
// Those of the settings and of the agent's own hook files.
void resolve_hooks(Resolver *r);
// Those in the frontmatter of a skill, a command or a subagent.
void add_frontmatter_hooks(Resolver *r, const Item *item);
// `declared` is what the plugin's manifest, `file`, has under "hooks": a map, a path or a list.
// With none, they are in the agent's usual file.
void add_plugin_hooks(Resolver *r, const Plugin *plugin, const Value *declared, Str file);

// Whether the agent is on Windows, and has PowerShell for want of Git Bash.
bool lacks_git_bash(Resolver *r);
