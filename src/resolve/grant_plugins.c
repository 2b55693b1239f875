// Finds the grants of the plugins that a project turns on from a marketplace in its own folders. A
// change to the project changes them, whether or not they are installed on this machine.
#include "resolve/grants.h"
#include "resolve/hooks.h"

#define PLUGIN_MANIFEST ".claude-plugin/plugin.json"
#define MARKETPLACE_MANIFEST ".claude-plugin/marketplace.json"

static const Value *json_in(Resolver *r, Str folder, Str name)
{
    return read_config(r, path_join(r->arena, folder, name), SYNTAX_BOM)->root;
}

static void add_held_servers(Collector *c, Resolver *r, GrantSource source, const Value *declared)
{
    FOR_EACH (part, value_items(declared))
        add_held_servers(c, r, source, part);
    if (value_text(declared).len) {
        source.path = path_join(c->arena, source.plugin_folder, declared->text);
        if (!path_within(source.path, source.plugin_folder))
            return;
        declared = read_config(r, source.path, SYNTAX_BOM)->root;
    }
    if (value_get(declared, "mcpServers"))
        declared = value_get(declared, "mcpServers");
    FOR_EACH (entry, value_members(declared))
        if (value_is(entry.value, VALUE_MAP))
            add_server_grant(c, &source, entry);
}

// What `declaration`, a manifest or a marketplace's entry at source.path, brings.
static void add_held_parts(Collector *c, Resolver *r, GrantSource source, const Plugin *plugin,
                           const Value *declaration)
{
    size_t first = r->agent->hooks.len;
    add_plugin_hooks(r, plugin, value_get(declaration, "hooks"), source.path);
    add_held_servers(c, r, source, value_get(declaration, "mcpServers"));
    for (size_t i = first; i < r->agent->hooks.len; i++) {
        const Item *item = r->agent->hooks.at[i];
        source.path = item->path;
        if (item_is_active(item))
            add_hook_grant(c, &source, item);
    }
}

static void add_held_plugin(Collector *c, Resolver *r, GrantSource source, const Value *entry)
{
    Str name = value_get_text(entry, "name");
    Plugin *plugin = NEW(c->arena, Plugin);
    *plugin =
        (Plugin){.id = name, .name = name, .folder = source.plugin_folder, .level = LEVEL_PROJECT};
    add_held_parts(c, r, source, plugin, entry);
    source.path = path_join(c->arena, plugin->folder, S(PLUGIN_MANIFEST));
    add_held_parts(c, r, source, plugin, json_in(r, plugin->folder, S(PLUGIN_MANIFEST)));
    Value *usual = value_map(c->arena);
    value_put_text(c->arena, usual, "hooks", S("hooks/hooks.json"));
    value_put_text(c->arena, usual, "mcpServers", S(".mcp.json"));
    add_held_parts(c, r, source, plugin, usual);
    add_plugin_files(c, r, source);
}

static void add_held_plugins(Collector *c, Resolver *r, GrantSource source, Member marketplace)
{
    Str root = c->loadout->project->root;
    Str path = value_get_text(value_get(marketplace.value, "source"), "path");
    Str folder = path_join(c->arena, source.folder, path);
    if (str_ends(folder, "/" MARKETPLACE_MANIFEST))
        folder = path_parent(path_parent(folder));
    if (!path.len || !path_within(folder, root) ||
        !map_add(c->arena, &c->marketplaces,
                 fmt(c->arena, "{} {} {}", r->harness->id, marketplace.key, folder)))
        return;
    source.path = path_join(c->arena, folder, S(MARKETPLACE_MANIFEST));
    Settings switches = find_settings(r, "enabledPlugins", S(""));
    const Value *entries = value_get(json_in(r, folder, S(MARKETPLACE_MANIFEST)), "plugins");
    FOR_EACH (entry, value_items(entries)) {
        Str id = fmt(c->arena, "{}@{}", value_get_text(entry, "name"), marketplace.key);
        bool is_on = false;
        FOR_EACH (plugins, switches)
            is_on |= value_is_true(setting_member(r, plugins.value, id));
        Str place = value_get_text(entry, "source");
        source.plugin_folder = path_join(c->arena, folder, place);
        if (is_on && place.len && path_within(source.plugin_folder, root) && !collector_is_full(c))
            add_held_plugin(c, r, source, entry);
    }
}

void add_held_marketplaces(Collector *c, Resolver *r, GrantSource source)
{
    Settings lists = find_settings(r, "extraKnownMarketplaces", S(""));
    FOR_EACH (list, lists)
        FOR_EACH (marketplace, value_members(list.value))
            if (r->harness->hooks && path_within(list.file, source.folder))
                add_held_plugins(c, r, source, marketplace);
}
