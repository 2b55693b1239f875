// Hooks: where an agent finds them, and whether each can do its job.
#pragma once

#include "resolve/faults.h"

// For a settings file that parses, before it takes effect. Returns the worst fault of its hooks,
// which may cost the whole file; NULL if they have none.
const Fault *validate_settings_hooks(Resolver *r, const Item *settings);
// Those of the settings and of the agent's own hook files.
void resolve_hooks(Resolver *r);
// {"Event": [{"hooks": [{"command": "…"}]}]}
void add_hooks(Resolver *r, const Value *events, const Location *location, const Plugin *plugin);
// `declared` is what the plugin's manifest, `file`, has under "hooks": a map, a path or a list.
void add_plugin_hooks(Resolver *r, const Plugin *plugin, const Value *declared, Str file);
// Once the agent's servers and subagents are known.
void judge_hooks(Resolver *r);
