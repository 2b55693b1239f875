// What the agents' plugin systems have in common.
#pragma once

#include "resolve/agents/agents.h"
#include "resolve/outdated_plugins.h"
#include "resolve/resolver.h"

// The first of these space-separated files that exists in `folder`; its path is empty if none does.
Setting read_manifest(Resolver *r, Str folder, const char *files);

// For what is written out in a manifest or a marketplace, wherever that file is.
Location declaration_location(const Plugin *plugin, Str file);
void plugin_walk(Resolver *r, const Plugin *plugin, const Source *source, Str relative_path);
// Walks each path in `paths`, a string or a list, or `otherwise` if there is no such value.
void plugin_walk_paths(Resolver *r, const Plugin *plugin, const Source *source, const Value *paths,
                       const char *otherwise);
// The plugin's .mcp.json, then the manifest's mcpServers: a map, a path, or a list of either.
void plugin_add_servers(Resolver *r, const Plugin *plugin, Setting manifest);
// Records the skills of a copy that the agent has on disk but does not serve.
void plugin_add_stale(Resolver *r, const Source *source, Str id, Str folder, Str reason);

// The entry for `name` in a marketplace.json, and the folder it names if its source is local.
const Value *marketplace_entry(Resolver *r, const Value *marketplace, Str name);
Str marketplace_folder(Resolver *r, const Value *marketplace, Str root, Str name);

// Off unless `enabledPlugins` turns it on.
Status enabled_plugins_status(Resolver *r, Str id);
Status plugin_off(Str reason, Fix fix);
// Sorts folder names such as "1.10.0" and "1.9.0"; as text unless both are semantic versions.
int version_compare(Str a, Str b);

// For outdated_plugins(). A marketplace's copy has no folder if its source is remote.
typedef struct {
    Str folder, version;
} PluginCopy;

bool plugin_copy_is_behind(Resolver *r, PluginCopy installed, PluginCopy offered);
void claude_add_outdated_plugins(Resolver *r, OutdatedPlugins *found);
void codex_add_outdated_plugins(Resolver *r, OutdatedPlugins *found);
