// Manifests, marketplaces and the enabledPlugins setting, which several agents read alike.
#include "resolve/agents/plugins.h"
#include "format/semver.h"
#include "model/rules/servers.h"

Setting read_manifest(Resolver *r, Str folder, const char *files)
{
    FOR_EACH_FIELD (file, str(files), ' ') {
        Str path = path_join(r->arena, folder, file);
        if (path_is_there(r, path) && file_exists(r->overlay, path))
            return (Setting){.value = read_state(r, path), .file = path};
    }
    return (Setting){0};
}

Location declaration_location(const Plugin *plugin, Str file)
{
    return (Location){.path = file, .level = plugin->level, .status = plugin->status};
}

void plugin_walk(Resolver *r, const Plugin *plugin, const Source *source, Str relative_path)
{
    Location location = plugin_location(r, plugin, relative_path);
    walk_source(r, source, &location, plugin);
}

void plugin_walk_paths(Resolver *r, const Plugin *plugin, const Source *source, const Value *paths,
                       const char *otherwise)
{
    if (value_is_absent(paths) && otherwise)
        plugin_walk(r, plugin, source, str(otherwise));
    Strs listed = value_texts(r->arena, paths);
    FOR_EACH (path, listed)
        plugin_walk(r, plugin, source, path);
}

static void add_server_path(Resolver *r, const Plugin *plugin, Str path)
{
    Location location = plugin_location(r, plugin, path);
    if (str_ends(path, ".json"))
        add_server_file(r, &PLUGIN_SERVER_FILE, &location, plugin);
}

static void add_declared_servers(Resolver *r, const Plugin *plugin, const Value *declared,
                                 Str manifest)
{
    Location location = declaration_location(plugin, manifest);
    add_server_map(r, declared, &location, plugin);
    if (!str_in(value_text(declared), ".mcp.json ./.mcp.json"))
        add_server_path(r, plugin, value_text(declared));
    FOR_EACH (item, value_items(declared))
        add_declared_servers(r, plugin, item, manifest);
}

void plugin_add_servers(Resolver *r, const Plugin *plugin, Setting manifest)
{
    add_server_path(r, plugin, S(".mcp.json"));
    add_declared_servers(r, plugin, value_get(manifest.value, "mcpServers"), manifest.file);
}

void plugin_add_stale(Resolver *r, const Source *source, Str id, Str folder, Str reason)
{
    Plugin stale = {.id = id,
                    .name = str_take(id, str_find_last(id, '@')),
                    .folder = folder,
                    .level = LEVEL_USER};
    stale.status = (Status){.state = STATE_IGNORED, .cause = CAUSE_STALE, .reason = reason};
    plugin_walk(r, add_plugin(r, stale), source, S("skills"));
}

static void *index_entries(Resolver *r, const void *marketplace)
{
    Map *by_name = NEW(r->arena, Map);
    Values entries = value_items(value_get(marketplace, "plugins"));
    FOR_EACH (entry, entries) {
        void **first = map_slot(r->arena, by_name, value_get_text(entry, "name"));
        if (!*first)
            *first = (void *)entry;
    }
    return by_name;
}

const Value *marketplace_entry(Resolver *r, const Value *marketplace, Str name)
{
    return map_get(cached_index(r, marketplace, index_entries), name);
}

Str marketplace_folder(Resolver *r, const Value *marketplace, Str root, Str name)
{
    Str source = marketplace_source(r->arena, marketplace, marketplace_entry(r, marketplace, name));
    return source.len ? path_join(r->arena, root, source) : source;
}

Status plugin_off(Str reason, Fix fix)
{
    return (Status){.state = STATE_DISABLED, .reason = reason, .fix = fix};
}

Status enabled_plugins_status(Resolver *r, Str id)
{
    Setting enabled = find_setting(r, "enabledPlugins.$name", id);
    if (value_is_true(enabled.value) || value_is(enabled.value, VALUE_LIST))
        return (Status){0};
    if (!enabled.value)
        return plugin_off(
            fmt(r->arena, "its plugin {q} is not turned on by enabledPlugins in any settings file",
                id),
            fix_advice(fmt(r->arena, "Set {q} to true under enabledPlugins in the settings", id)));
    return plugin_off(
        fmt(r->arena, "its plugin {q} is turned off in {}", id, shown(r->loadout, enabled.file)),
        fix_advice(fmt(r->arena, "Set {q} to true under enabledPlugins in {}", id,
                       shell_path(r->loadout, enabled.file))));
}

int version_compare(Str a, Str b)
{
    return is_semver(a) && is_semver(b) ? semver_compare(a, b) : str_cmp(a, b);
}
