// Claude Code's plugins. One loads when settings turn it on, its marketplace is known, and an
// install record applies to this project; the record, not the version number, picks the copy.
#include "model/rules/listing.h"
#include "model/rules/skills.h"
#include "model/rules/subagents.h"
#include "resolve/agents/claude_code.h"
#include "resolve/hooks.h"

#define MANIFEST ".claude-plugin/plugin.json"

static void add_commands(Resolver *r, const Plugin *plugin, const Value *declared)
{
    plugin_walk_paths(r, plugin, &CLAUDE_PLUGIN_COMMANDS, declared, "commands");
    FOR_EACH (named, value_members(declared)) {
        size_t first = r->agent->skills.len;
        Str source = value_get_text(named.value, "source");
        if (str_ends(source, ".md"))
            plugin_walk(r, plugin, &CLAUDE_PLUGIN_COMMANDS, source);
        if (r->agent->skills.len > first)
            r->agent->skills.at[first]->name = named.key;
    }
}

// A marketplace that is its own plugin lists the skills that belong to each entry.
static void add_skills(Resolver *r, const Plugin *plugin, const Value *manifest, const Value *entry)
{
    const Value *declared = value_get(manifest, "skills");
    const Value *listed = value_get(entry, "skills");
    if (!listed || !str_in(value_get_text(entry, "source"), ". ./")) {
        bool has_default =
            file_exists(r->overlay, path_join(r->arena, plugin->folder, S("skills")));
        bool is_one_skill =
            !has_default && !declared && !listed &&
            file_exists(r->overlay, path_join(r->arena, plugin->folder, S("SKILL.md")));
        plugin_walk(r, plugin, &CLAUDE_PLUGIN_SKILLS, is_one_skill ? S(".") : S("skills"));
    }
    plugin_walk_paths(r, plugin, &CLAUDE_PLUGIN_SKILLS, declared, NULL);
    plugin_walk_paths(r, plugin, &CLAUDE_PLUGIN_SKILLS, listed, NULL);
}

static const char *manifest_fault(Resolver *r, Setting manifest)
{
    Str name = value_get_text(manifest.value, "name");
    if (!manifest.value)
        return "cannot be read";
    if (!name.len || str_any(name, " @:/\\"))
        return "has no valid name";
    FOR_EACH_FIELD (key, S("skills commands agents"), ' ') {
        Strs paths = value_texts(r->arena, value_key(manifest.value, key));
        FOR_EACH (path, paths)
            if (!str_starts(path, "./") && !str_is(path, "."))
                return "has a path that does not start with ./";
    }
    return NULL;
}

void claude_add_components(Resolver *r, const Plugin *plugin, Setting manifest, Setting entry)
{
    const Value *declarations = manifest.value ? manifest.value : entry.value;
    add_commands(r, plugin, value_get(declarations, "commands"));
    add_skills(r, plugin, manifest.value, entry.value);
    plugin_walk_paths(r, plugin, &CLAUDE_PLUGIN_SUBAGENTS, value_get(declarations, "agents"),
                      "agents");
    add_plugin_hooks(r, plugin, value_string(r->arena, S("hooks/hooks.json")), S(""));
    if (!str_in(value_get_text(manifest.value, "hooks"), "./hooks/hooks.json hooks/hooks.json"))
        add_plugin_hooks(r, plugin, value_get(manifest.value, "hooks"), manifest.file);
    if (value_is(value_get(entry.value, "hooks"), VALUE_MAP))
        add_plugin_hooks(r, plugin, value_get(entry.value, "hooks"), entry.file);
    plugin_add_servers(r, plugin, manifest.file.len ? manifest : entry);
}

static void load_plugin(Resolver *r, Plugin draft, Setting entry)
{
    Setting manifest = read_manifest(r, draft.folder, MANIFEST);
    const char *fault = manifest.file.len ? manifest_fault(r, manifest) : NULL;
    if (fault && state_is_active(draft.status.state))
        draft.status = plugin_off(fmt(r->arena, "its plugin is dropped, because {} {}",
                                      shown(r->loadout, manifest.file), fault),
                                  (Fix){0});
    if (!fault && manifest.value)
        draft.name = value_get_text(manifest.value, "name");
    const Plugin *plugin = add_plugin(r, draft);
    size_t first = r->agent->servers.len;
    claude_add_components(r, plugin, manifest, entry);
    for (size_t i = first; i < r->agent->servers.len; i++)
        r->agent->servers.at[i]->name =
            fmt(r->arena, "plugin:{}:{}", plugin->name, r->agent->servers.at[i]->name);
}

bool claude_add_published(Resolver *r, Plugin draft, Setting entry)
{
    bool is_listed = entry.value && str_ends(entry.file, "/.claude-plugin/marketplace.json");
    if (!is_listed && !read_manifest(r, draft.folder, MANIFEST).file.len)
        return false;
    load_plugin(r, draft, entry);
    return true;
}

static bool is_project_record(const Value *record)
{
    return str_in(value_get_text(record, "scope"), "project local");
}

static bool record_applies(Resolver *r, const Value *record)
{
    if (!is_project_record(record))
        return true;
    Str project = file_real_path(r->arena, r->overlay, value_get_text(record, "projectPath"));
    Str git_root = r->loadout->git_root;
    return !r->loadout->without_project &&
           (str_eq(project, r->loadout->root) ||
            (git_root.len && str_eq(find_git_root(r->context, project), git_root)));
}

static const Value *applying_record(Resolver *r, const Value *records)
{
    if (value_is(records, VALUE_MAP))
        return records;
    FOR_EACH (record, value_items(records))
        if (record_applies(r, record) &&
            file_kind(r->overlay, value_get_text(record, "installPath")) == FILE_FOLDER)
            return record;
    return NULL;
}

static void report_missing_copy(Resolver *r, Plugin plugin, const Value *records)
{
    FOR_EACH (record, value_items(records)) {
        Str path = value_get_text(record, "installPath");
        Error error = {
            .cause =
                fmt(r->arena, "the plugin {q} is turned on, but this folder is gone", plugin.id)};
        if (path.len && record_applies(r, record))
            add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE,
                                     .path = path,
                                     .error = error,
                                     .plugin = add_plugin(r, plugin)});
    }
}

typedef struct {
    bool known, is_folder;
    Str root;
    const Value *catalog;
} Marketplace;

static Marketplace find_marketplace(Resolver *r, Str name)
{
    const Value *known = setting_member(
        r, read_state(r, locate(r, "~/.claude/plugins/known_marketplaces.json")), name);
    Setting extra = find_setting(r, "extraKnownMarketplaces.$name", name);
    if (!known && extra.level != LEVEL_PROJECT)
        known = extra.value;
    Marketplace market = {.known = known,
                          .is_folder = str_is(value_get_text(known, "source.source"), "directory")};
    market.root = value_get_text(known, market.is_folder ? "source.path" : "installLocation");
    if (market.root.len) {
        market.root = locate_written(r, market.root, r->loadout->root);
        market.catalog = read_manifest(r, market.root, ".claude-plugin/marketplace.json").value;
    }
    return market;
}

static void drop_what_links_out(Resolver *r, size_t first, Str boundary)
{
    Str inside = file_real_path(r->arena, r->overlay, boundary);
    for (size_t i = first; i < r->agent->skills.len; i++) {
        Item *item = r->agent->skills.at[i];
        if (!path_within(item->asset->path, inside))
            item_demote(
                item, (Status){.state = STATE_IGNORED,
                               .reason = fmt(r->arena, "its plugin reaches it by a link out of {}",
                                             shown(r->loadout, boundary))});
    }
}

static Status installed_status(Resolver *r, Str id, Str market_name, Marketplace market,
                               const Value *entry)
{
    Str reason = {0};
    // A missing catalogue is fetched again, so only one that lacks the plugin counts against it.
    if (!market.known)
        reason = fmt(r->arena, "its plugin's marketplace {q} is not in known_marketplaces.json",
                     market_name);
    else if (market.catalog && !entry)
        reason = fmt(r->arena, "the marketplace {q} no longer lists its plugin", market_name);
    if (reason.len)
        return plugin_off(
            reason,
            fix_advice(fmt(r->arena, "Add the marketplace {q} again, and reinstall the plugin",
                           market_name)));
    Status status = enabled_plugins_status(r, id);
    if (!find_setting(r, "enabledPlugins.$name", id).value && !str_starts(id, "-"))
        status.fix = fix_command(fmt(r->arena, "claude plugin enable {q}", id));
    return status;
}

static void add_installed(Resolver *r, Str id, const Value *records)
{
    Str market_name = id;
    Str name = str_cut(&market_name, '@');
    Marketplace market = find_marketplace(r, market_name);
    const Value *entry = marketplace_entry(r, market.catalog, name);
    const Value *record = applying_record(r, records);
    Plugin plugin = {.id = id,
                     .name = name,
                     .level = is_project_record(record) ? LEVEL_PROJECT : LEVEL_USER,
                     .status = installed_status(r, id, market_name, market, entry)};
    if (market.is_folder)
        plugin.folder = marketplace_folder(r, market.catalog, market.root, name);
    if (!plugin.folder.len && record)
        plugin.folder = locate_written(r, value_get_text(record, "installPath"), r->loadout->root);
    if (!plugin.folder.len) {
        report_missing_copy(r, plugin, records);
        return;
    }
    size_t first = r->agent->skills.len;
    Str catalog = path_join(r->arena, market.root, S(".claude-plugin/marketplace.json"));
    load_plugin(r, plugin, (Setting){.value = entry, .file = catalog});
    drop_what_links_out(r, first, market.is_folder ? market.root : plugin.folder);
}

StorePath claude_store_path(Arena *arena, Str path)
{
    Str marketplace = str_cut(&path, '/');
    Str name = str_cut(&path, '/');
    Str version = str_cut(&path, '/');
    if (!str_is(str_cut(&path, '/'), "skills"))
        return (StorePath){0};
    return (StorePath){.plugin_id = fmt(arena, "{}@{}", name, marketplace),
                       .plugin_name = name,
                       .version = version,
                       .below_skills = path};
}

static void add_stale_copies(Resolver *r)
{
    Map served = {0};
    FOR_EACH (plugin, r->agent->plugins)
        map_add(r->arena, &served, file_real_path(r->arena, r->overlay, plugin->folder));
    Str cache = locate(r, "~/.claude/plugins/cache");
    if (!cache.len)
        return;
    Strs copies = folder_glob(&r->disk->folders, cache, S("*/*/*/skills/*/SKILL.md"));
    FOR_EACH (skill, copies) {
        Str copy = path_parent(path_parent(path_parent(skill)));
        Str id = claude_store_path(r->arena, path_below(skill, cache)).plugin_id;
        if (map_add(r->arena, &served, file_real_path(r->arena, r->overlay, copy)))
            plugin_add_stale(
                r, &CLAUDE_PLUGIN_SKILLS, id, copy,
                S("it is in a cached copy of the plugin that no install record for this project "
                  "serves"));
    }
}

// skills/x/.claude-plugin/plugin.json makes x a plugin, but not in a parent folder.
static void add_folder_plugins(Resolver *r, const Location *skills)
{
    const Folder *listing = folder_at(&r->disk->folders, skills->path);
    FOR_EACH (child, listing->children) {
        if (child.kind != FILE_FOLDER || str_starts(child.name, ".") ||
            !folder_child(folder_at_real_path(&r->disk->folders, child.real_path),
                          S(".claude-plugin")))
            continue;
        Plugin plugin = {.name = child.name,
                         .folder = path_join(r->arena, skills->path, child.name),
                         .level = skills->level,
                         .is_authored = true};
        Setting manifest = read_manifest(r, plugin.folder, MANIFEST);
        plugin.id = fmt(r->arena, "{}@skills-dir", value_get_text(manifest.value, "name"));
        if (skills->level == LEVEL_PROJECT)
            plugin.status = trust_status(r, NEEDS_TRUST, project_folder(r));
        if (value_is_false(find_setting(r, "enabledPlugins.$name", plugin.id).value))
            plugin.status = enabled_plugins_status(r, plugin.id);
        if (manifest.file.len)
            load_plugin(r, plugin, (Setting){0});
    }
}

void claude_add_plugins(Resolver *r)
{
    const Value *installed =
        value_get(read_state(r, locate(r, "~/.claude/plugins/installed_plugins.json")), "plugins");
    Map ids = {0};
    FOR_EACH (plugin, value_members(installed))
        *map_slot(r->arena, &ids, plugin.key) = (void *)plugin.value;
    // A plugin from a folder needs no record.
    Settings enabled = find_settings(r, "enabledPlugins", S(""));
    FOR_EACH (layer, enabled)
        FOR_EACH (plugin, value_members(layer.value))
            map_slot(r->arena, &ids, plugin.key);
    FOR_EACH (id, ids.items)
        add_installed(r, id.key, id.value);

    Locations locations = find_locations(r, &(Place){.paths = "~/.claude/skills;.claude/skills"});
    FOR_EACH (location, locations)
        add_folder_plugins(r, &location);
    add_stale_copies(r);
}

PluginStore claude_plugin_store(const Context *context, Str root)
{
    Resolver *r = resolver_alone(context, root, harness_find(S("claude-code")));
    load_settings(r);
    const Value *switches = NULL;
    Settings found = find_settings(r, "enabledPlugins", S(""));
    FOR_EACH (one, found)
        switches = value_merge(r->arena, switches, one.value);
    Strs enabled = {0};
    FOR_EACH (member, value_members(switches))
        if (value_is_true(member.value))
            PUSH(r->arena, enabled, member.key);
    Value *versions = value_map(r->arena);
    Members installed = value_members(
        value_get(read_state(r, locate(r, "~/.claude/plugins/installed_plugins.json")), "plugins"));
    FOR_EACH (member, installed) {
        Values records = value_items(member.value);
        const Value *record = applying_record(r, member.value);
        if (!record && records.len)
            record = records.at[0];
        Str path = value_get_text(record, "installPath");
        str_eat_end(&path, "/");
        if (path.len)
            value_put_text(r->arena, versions, str_c(r->arena, member.key), path_name(path));
    }
    return (PluginStore){.folder = locate(r, "~/.claude/plugins/cache"),
                         .enabled = value_strings(r->arena, enabled),
                         .versions = versions};
}

// The manifest's version wins over the entry's. With neither, a commit serves as the version.
static PluginCopy offered_copy(Resolver *r, Marketplace market, Str name, const Value *record)
{
    const Value *entry = marketplace_entry(r, market.catalog, name);
    PluginCopy copy = {.folder = marketplace_folder(r, market.catalog, market.root, name)};
    Str installed = value_get_text(record, "version");
    Str commit = value_get_text(record, "gitCommitSha");
    if (copy.folder.len)
        copy.version = value_get_text(read_manifest(r, copy.folder, MANIFEST).value, "version");
    else if (installed.len && str_eq(installed, str_take(commit, installed.len)))
        copy.version = str_take(value_get_text(entry, "source.sha"), installed.len);
    if (!copy.version.len)
        copy.version = value_get_text(entry, "version");
    return copy;
}

static void add_if_outdated(Resolver *r, Str id, const Value *record, OutdatedPlugins *found)
{
    Str market_name = id;
    Str name = str_cut(&market_name, '@');
    Marketplace market = find_marketplace(r, market_name);
    PluginCopy offered = offered_copy(r, market, name, record);
    PluginCopy installed = {
        .folder = locate_written(r, value_get_text(record, "installPath"), r->loadout->root),
        .version = value_get_text(record, "version")};
    bool is_served_live = market.is_folder && offered.folder.len;
    if (is_served_live || !plugin_copy_is_behind(r, installed, offered))
        return;
    Str command = S("claude plugin update");
    if (is_project_record(record))
        command = fmt(r->arena, "{} --scope {}", command, value_get_text(record, "scope"));
    PUSH(r->arena, *found,
         (OutdatedPlugin){
             .harness = r->harness,
             .id = id,
             .installed = installed.version,
             .offered = offered.version,
             .command = fmt(r->arena, "{} {}{q}", command, str_starts(id, "-") ? "-- " : "", id)});
}

void claude_add_outdated_plugins(Resolver *r, OutdatedPlugins *found)
{
    Members installed = value_members(
        value_get(read_state(r, locate(r, "~/.claude/plugins/installed_plugins.json")), "plugins"));
    FOR_EACH (plugin, installed) {
        const Value *record = applying_record(r, plugin.value);
        if (record)
            add_if_outdated(r, plugin.key, record, found);
    }
}
