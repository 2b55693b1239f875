// Copilot CLI's special cases: trusted folders, and where plugins come from and how they rank.
#include "model/rules/subagents.h"
#include "model/windows.h"
#include "resolve/agents/plugins.h"
#include "resolve/hooks.h"

#define STATE_FILE "~/.copilot/config.json"
#define MANIFESTS \
    "plugin.json .plugin/plugin.json .github/plugin/plugin.json .claude-plugin/plugin.json"

static TrustLevel trust_in(Resolver *r, Str folder)
{
    bool is_trusted = str_is(context_variable(r->context, S("COPILOT_ALLOW_ALL")), "true");
    Strs listed =
        value_texts(r->arena, value_get(read_state(r, locate(r, STATE_FILE)), "trustedFolders"));
    FOR_EACH (above, listed)
        is_trusted |= path_within(
            folder, file_real_path(r->arena, r->overlay, with_plain_slashes(r->context, above)));
    return is_trusted ? TRUST_GIVEN : TRUST_UNSET;
}

static Trust trust(Resolver *r)
{
    return (Trust){.level = trust_in(r, r->loadout->root),
                   .file = locate(r, STATE_FILE),
                   .fix = fix_advice(S("Start copilot in this folder and choose to trust it"))};
}

static void load_plugin(Resolver *r, Plugin draft)
{
    Setting manifest = read_manifest(r, draft.folder, MANIFESTS);
    const Plugin *plugin = add_plugin(r, draft);
    bool is_one_skill = !file_exists(r->overlay, path_join(r->arena, draft.folder, S("skills"))) &&
                        file_exists(r->overlay, path_join(r->arena, draft.folder, S("SKILL.md")));
    plugin_walk_paths(r, plugin, &COPILOT_PLUGIN_SKILLS, value_get(manifest.value, "skills"),
                      is_one_skill ? "." : "skills");
    plugin_walk_paths(r, plugin, &COPILOT_PLUGIN_COMMANDS, value_get(manifest.value, "commands"),
                      "commands");
    plugin_walk_paths(r, plugin, &COPILOT_PLUGIN_SUBAGENTS, value_get(manifest.value, "agents"),
                      "agents");
    plugin_add_servers(r, plugin, manifest);
    add_plugin_hooks(r, plugin, value_get(manifest.value, "hooks"), manifest.file);
}

static bool add_published_plugin(Resolver *r, Plugin draft, Setting entry)
{
    (void)entry;
    if (!read_manifest(r, draft.folder, MANIFESTS).file.len)
        return false;
    load_plugin(r, draft);
    return true;
}

static void add_installed(Resolver *r, const Value *record, Str state_file)
{
    Str market = value_get_text(record, "marketplace");
    Plugin plugin = {.name = value_get_text(record, "name"), .level = LEVEL_USER};
    plugin.id = plugin.name;
    if (market.len)
        plugin.id = fmt(r->arena, "{}@{}", plugin.name, market);
    Str copy = value_get_text(record, "cache_path");
    if (!copy.len)
        copy = fmt(r->arena, "installed-plugins/{}/{}", market.len ? market : S("_direct"),
                   plugin.name);
    plugin.folder = locate_written(r, copy, path_parent(state_file));
    if (market.len)
        plugin.status = enabled_plugins_status(r, plugin.id);
    else if (value_is_false(value_get(record, "enabled")))
        plugin.status = plugin_off(fmt(r->arena, "its plugin {q} is turned off in {}", plugin.id,
                                       shown(r->loadout, state_file)),
                                   fix_advice(fmt(r->arena, "Set enabled to true for {q} in {}",
                                                  plugin.id, shell_path(r->loadout, state_file))));
    load_plugin(r, plugin);
}

// A plugin from a marketplace in a folder is neither copied nor recorded.
static void add_from_folder(Resolver *r, Str id)
{
    Str market = id;
    Str name = str_cut(&market, '@');
    Setting source = find_setting(r, "extraKnownMarketplaces.$name.source", market);
    if (!str_is(value_get_text(source.value, "source"), "directory"))
        return;
    Str root = locate_written(r, value_get_text(source.value, "path"), r->loadout->root);
    const Value *catalog =
        read_manifest(r, root, ".github/plugin/marketplace.json .claude-plugin/marketplace.json")
            .value;
    Str folder = marketplace_folder(r, catalog, root, name);
    if (folder.len)
        load_plugin(r, (Plugin){.id = id,
                                .name = name,
                                .folder = folder,
                                .level = source.level,
                                .status = enabled_plugins_status(r, id)});
}

// Plugins' skills rank below the user's own folders, but above extra folders and commands.
static void add_plugins_before_extra_folders(Resolver *r, const Source *source)
{
    if (source->place.paths[0] != '$')
        return;
    Str state_file = locate(r, STATE_FILE);
    Values records = value_items(value_get(read_state(r, state_file), "installedPlugins"));
    FOR_EACH (record, records)
        add_installed(r, record, state_file);
    Map ids = {0};
    FOR_EACH (plugin, r->agent->plugins)
        map_add(r->arena, &ids, plugin->id);
    Settings enabled = find_settings(r, "enabledPlugins", S(""));
    FOR_EACH (layer, enabled)
        FOR_EACH (plugin, value_members(layer.value))
            if (map_add(r->arena, &ids, plugin.key))
                add_from_folder(r, plugin.key);
}

// Two plugins with one skill name both stay, each under its plugin's name.
static void prefix_clashing_plugin_skills(Resolver *r)
{
    Map by_name = {0};
    FOR_EACH (item, r->agent->skills)
        if (item->kind == ITEM_SKILL && item_is_installed(item) &&
            item->status.state != STATE_REJECTED)
            GROUP(r->arena, &by_name, item->name, Items, item);
    FOR_EACH (group, by_name.items) {
        const Items *items = group.value;
        Items rivals = {0};
        FOR_EACH (item, *items)
            if (item->plugin && items->at[0]->plugin &&
                (!rivals.len || LAST(rivals)->plugin != item->plugin))
                PUSH(r->arena, rivals, item);
        for (size_t i = 0; rivals.len > 1 && i < rivals.len; i++)
            rivals.at[i]->name = fmt(r->arena, "{}:{}", rivals.at[i]->plugin->name, group.key);
    }
}

static int plugin_commands_last(const void *left, const void *right)
{
    const Item *a = *(Item *const *)left;
    const Item *b = *(Item *const *)right;
    return ORDER(a->skill.source == &COPILOT_PLUGIN_COMMANDS,
                 b->skill.source == &COPILOT_PLUGIN_COMMANDS);
}

static void rank_plugins(Resolver *r)
{
    SORT(r->agent->skills, plugin_commands_last);
    prefix_clashing_plugin_skills(r);
}

const Quirks COPILOT_QUIRKS = {
    .trust = trust,
    .trust_in = trust_in,
    .before_source = add_plugins_before_extra_folders,
    .add_published = add_published_plugin,
    .before_contest = rank_plugins,
};
