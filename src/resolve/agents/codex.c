// Codex's special cases: trust by folder, [[skills.config]], a skill's openai.yaml, the cache of
// plugins, and the budget of its list of skills.
#include "base/path.h"
#include "base/utf8.h"
#include "format/limits.h"
#include "format/text.h"
#include "model/rules/skills.h"
#include "resolve/agents/plugins.h"
#include "resolve/bill.h"
#include "resolve/hooks.h"

#define AGENT_PLUGINS_SCHEMA "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"

static TrustLevel recorded_trust(Resolver *r, Str folder)
{
    TrustLevel level = TRUST_UNSET;
    Settings found = find_settings(r, "projects.$folder.trust_level", folder);
    FOR_EACH (one, found)
        if (one.level != LEVEL_PROJECT)
            level = str_is(value_text(one.value), "trusted") ? TRUST_GIVEN : TRUST_REFUSED;
    return level;
}

// A folder without an entry takes the project's, not its parent's.
static TrustLevel trust_in(Resolver *r, Str folder)
{
    Str folders[] = {folder, project_folder(r), r->loadout->git_root};
    TrustLevel level = TRUST_UNSET;
    for (size_t i = 0; i < COUNT_OF(folders) && level == TRUST_UNSET; i++)
        level = recorded_trust(r, folders[i]);
    return level;
}

static Trust trust(Resolver *r)
{
    return (Trust){.level = trust_in(r, r->loadout->root),
                   .file = locate(r, "~/.codex/config.toml"),
                   .fix = fix_advice(S("Start codex in this folder and choose to trust it"))};
}

// One table of [[skills.config]]. The last that selects a skill decides.
typedef struct {
    size_t position;
    Str turned_off_in; // Its file; empty if it leaves the skill on
} SkillRule;

typedef struct {
    Map by_name, by_real_path;
} SkillRules;

// A table selects by path or by name, never by both.
static void add_skill_rule(Resolver *r, SkillRules *rules, const Value *table, Str file,
                           size_t position)
{
    SkillRule rule = {.position = position};
    if (value_is_false(value_get(table, "enabled")))
        rule.turned_off_in = file;
    Str path = value_get_text(table, "path");
    Str name = utf8_trim(value_get_text(table, "name"));
    if (!path.len) {
        *OBTAIN(r->arena, &rules->by_name, name, SkillRule) = rule;
    } else if (!name.len) {
        path = file_real_path(r->arena, r->overlay, locate_written(r, path, path_parent(file)));
        *OBTAIN(r->arena, &rules->by_real_path, path, SkillRule) = rule;
    }
}

static void *index_skill_rules(Resolver *r, const void *agent)
{
    (void)agent;
    SkillRules *rules = NEW(r->arena, SkillRules);
    size_t count = 0;
    Settings lists = find_settings(r, "skills.config", S(""));
    FOR_EACH (list, lists)
        FOR_EACH (table, value_items(list.value))
            if (list.level == LEVEL_USER)
                add_skill_rule(r, rules, table, list.file, ++count);
    return rules;
}

static void apply_skill_rules(Resolver *r, Item *item)
{
    const SkillRules *rules = cached_index(r, r->agent, index_skill_rules);
    const SkillRule *rule = map_get(&rules->by_name, item->name);
    const SkillRule *by_path = map_get(&rules->by_real_path, item->asset->path);
    if (!rule || (by_path && by_path->position > rule->position))
        rule = by_path;
    if (rule && rule->turned_off_in.len)
        item_turn_off(r, item, STATE_DISABLED, S("skills.config"), rule->turned_off_in);
}

static void apply_policy_file(Resolver *r, Item *item)
{
    const Folder *folder = folder_at_real_path(&r->disk->folders, path_parent(item->asset->path));
    if (!folder_child(folder, S("agents")))
        return;
    Str path = path_join(r->arena, path_parent(item->path), S("agents/openai.yaml"));
    Str text = text_decode(r->arena, file_read(r->arena, r->overlay, path, MAX_TEXT_BYTES).bytes);
    const Value *root = yaml_parse(r->arena, text, 1).root;
    const Value *implicit = value_get(root, "policy.allow_implicit_invocation");
    Strs products = value_texts(r->arena, value_get(root, "policy.products"));
    if (value_is_scalar(value_get(root, "interface")))
        return;
    if (value_is_false(implicit) && str_eq_nocase(implicit->text, S("false")))
        item_turn_off(r, item, STATE_HIDDEN, S("allow_implicit_invocation"), path);
    if (products.len && !strs_have(products, S("codex")) && !strs_have(products, S("CODEX")))
        item_turn_off(r, item, STATE_DISABLED, S("policy.products"), path);
}

static Setting find_manifest(Resolver *r, Str folder)
{
    const Config *portable =
        read_config(r, path_join(r->arena, folder, S("plugin.json")), SYNTAX_JSON);
    if (str_is(value_get_text(portable->root, "$schema"), AGENT_PLUGINS_SCHEMA))
        return (Setting){.value = portable->root, .file = portable->path};
    return read_manifest(
        r, folder,
        ".codex-plugin/plugin.json .claude-plugin/plugin.json .cursor-plugin/plugin.json");
}

static Str plugin_name(Setting manifest, Str folder)
{
    Str name = value_get_text(manifest.value, "name");
    return name.len ? name : path_name(folder);
}

static bool may_hold_manifest(Resolver *r, Str folder)
{
    const Folder *listing = folder_at_real_path(&r->disk->folders, folder);
    return folder_child(listing, S(".codex-plugin")) ||
           folder_child(listing, S(".claude-plugin")) || folder_child(listing, S(".cursor-plugin"));
}

// Even in a plain skills folder, a skill below a plugin manifest takes that plugin's name.
static void prefix_by_manifest(Resolver *r, Item *item)
{
    for (Str folder = path_parent(item->asset->path);; folder = path_parent(folder)) {
        Setting manifest = may_hold_manifest(r, folder) ? find_manifest(r, folder) : (Setting){0};
        if (manifest.value)
            item->name = fmt(r->arena, "{}:{}", plugin_name(manifest, folder), item->name);
        if (manifest.value || path_is_root(folder) || str_eq(folder, r->context->system_root))
            return;
    }
}

static void judge(Resolver *r, Item *item)
{
    if (item->kind == ITEM_SERVER && item->plugin) {
        Setting servers = find_setting(r, "plugins.$name.mcp_servers", item->plugin->id);
        if (value_is_false(value_get(setting_member(r, servers.value, item->name), "enabled")))
            item_turn_off(r, item, STATE_DISABLED, S("enabled"), servers.file);
    }
    if (item->kind != ITEM_SKILL)
        return;
    if (!item->plugin && !r->loadout->is_authored)
        prefix_by_manifest(r, item);
    apply_skill_rules(r, item);
    apply_policy_file(r, item);
}

static Status plugin_status(Resolver *r, Str id)
{
    Setting off = find_setting(r, "features.plugins", S(""));
    if (!value_is_false(off.value))
        off = find_setting(r, "plugins.$name.enabled", id);
    if (value_is_false(off.value))
        return plugin_off(
            fmt(r->arena, "its plugin {q} is turned off in {}", id, shown(r->loadout, off.file)),
            fix_advice(fmt(r->arena, "Change line {} of {} to true", off.value->line,
                           shell_path(r->loadout, off.file))));
    if (!find_setting(r, "plugins.$name", id).value)
        return plugin_off(
            fmt(r->arena, "its plugin {q} has no [plugins] table in config.toml", id),
            fix_advice(fmt(r->arena, "Add a plugins table for {q} to config.toml", id)));
    return (Status){0};
}

static void add_plugin_skills(Resolver *r, const Plugin *plugin, Setting manifest)
{
    if (str_eq(path_parent(manifest.file), plugin->folder)) {
        plugin_walk(r, plugin, &CODEX_PORTABLE_PLUGIN_SKILLS, S("skills"));
        return;
    }
    bool replaced = false;
    Strs paths = value_texts(r->arena, value_get(manifest.value, "skills"));
    FOR_EACH (path, paths) {
        if (str_starts(path, "./") && path.len > 2 && !str_has(path, "..")) {
            plugin_walk(r, plugin, &CODEX_PLUGIN_SKILLS, path);
            replaced = true;
        }
    }
    if (!replaced)
        plugin_walk(r, plugin, &CODEX_PLUGIN_SKILLS, S("skills"));
    plugin_walk(r, plugin, &CODEX_PLUGIN_SKILLS, S(".codex-plugin/migrated-command-skills"));
}

static void load_plugin(Resolver *r, Plugin draft, Setting manifest)
{
    const Plugin *plugin = add_plugin(r, draft);
    add_plugin_skills(r, plugin, manifest);
    plugin_add_servers(r, plugin, manifest);
    add_plugin_hooks(r, plugin, value_get(manifest.value, "hooks"), manifest.file);
}

static bool add_published_plugin(Resolver *r, Plugin draft, Setting entry)
{
    (void)entry;
    Setting manifest = find_manifest(r, draft.folder);
    draft.name = plugin_name(manifest, draft.folder);
    if (manifest.value)
        load_plugin(r, draft, manifest);
    return manifest.value != NULL;
}

static Str served_version(const Folder *versions)
{
    Str best = {0};
    FOR_EACH (version, versions->children)
        if (version.kind == FILE_FOLDER && !str_is(best, "local") &&
            (!best.len || str_is(version.name, "local") || version_compare(version.name, best) > 0))
            best = version.name;
    return best;
}

static void add_cached_plugin(Resolver *r, Str id, Str path)
{
    const Folder *versions = list_folder(r, path);
    Str served = served_version(versions);
    FOR_EACH (version, versions->children) {
        Plugin draft = {
            .id = id, .folder = path_join(r->arena, path, version.name), .level = LEVEL_USER};
        if (!str_eq(version.name, served)) {
            plugin_add_stale(r, &CODEX_PLUGIN_SKILLS, id, draft.folder,
                             fmt(r->arena, "version {q} of its plugin is the one served", served));
            continue;
        }
        Setting manifest = find_manifest(r, draft.folder);
        draft.name = plugin_name(manifest, draft.folder);
        if (manifest.value)
            draft.status = plugin_status(r, id);
        else
            draft.status = plugin_off(S("its plugin has no manifest that Codex accepts"), (Fix){0});
        load_plugin(r, draft, manifest);
    }
}

typedef struct {
    Str market, name, folder;
} CachedPlugin;

typedef VEC(CachedPlugin) CachedPlugins;

static CachedPlugins cached_plugins(Resolver *r)
{
    CachedPlugins all = {0};
    Str cache = locate(r, "~/.codex/plugins/cache");
    const Folder *markets = list_folder(r, cache);
    FOR_EACH (market, markets->children) {
        Str path = path_join(r->arena, cache, market.name);
        const Folder *plugins = list_folder(r, path);
        FOR_EACH (plugin, plugins->children)
            PUSH(r->arena, all,
                 (CachedPlugin){.market = market.name,
                                .name = plugin.name,
                                .folder = path_join(r->arena, path, plugin.name)});
    }
    return all;
}

static void add_plugins(Resolver *r)
{
    CachedPlugins plugins = cached_plugins(r);
    FOR_EACH (plugin, plugins)
        add_cached_plugin(r, fmt(r->arena, "{}@{}", plugin.name, plugin.market), plugin.folder);
}

// Empty unless the marketplace is on the disk, and holds the plugin itself.
static Str offered_folder(Resolver *r, Str market, Str name)
{
    const Value *known = find_setting(r, "marketplaces.$name", market).value;
    Str root = path_join(r->arena, locate(r, "~/.codex/.tmp/marketplaces"), market);
    if (str_is(value_get_text(known, "source_type"), "local"))
        root = locate_written(r, value_get_text(known, "source"), r->loadout->root);
    const Value *catalog =
        read_manifest(r, root, ".agents/plugins/marketplace.json .claude-plugin/marketplace.json")
            .value;
    const Value *source = value_get(marketplace_entry(r, catalog, name), "source");
    if (str_is(value_get_text(source, "source"), "local"))
        return path_join(r->arena, root, value_get_text(source, "path"));
    return marketplace_folder(r, catalog, root, name);
}

static void add_if_outdated(Resolver *r, Str market, Str path, OutdatedPlugins *found)
{
    Str id = fmt(r->arena, "{}@{}", path_name(path), market);
    PluginCopy installed = {.version = served_version(list_folder(r, path))};
    PluginCopy offered = {.folder = offered_folder(r, market, path_name(path))};
    if (!installed.version.len || !offered.folder.len)
        return;
    installed.folder = path_join(r->arena, path, installed.version);
    offered.version = value_get_text(find_manifest(r, offered.folder).value, "version");
    if (plugin_copy_is_behind(r, installed, offered))
        PUSH(r->arena, *found,
             (OutdatedPlugin){.harness = r->harness,
                              .id = id,
                              .installed = installed.version,
                              .offered = offered.version,
                              .command = fmt(r->arena, "codex plugin add {}{q}",
                                             str_starts(id, "-") ? "-- " : "", id)});
}

void codex_add_outdated_plugins(Resolver *r, OutdatedPlugins *found)
{
    CachedPlugins plugins = cached_plugins(r);
    FOR_EACH (plugin, plugins)
        add_if_outdated(r, plugin.market, plugin.folder, found);
}

// A plugin with one skill is listed below its marketplace's folder, and not a root of its own.
static void share_roots_of_small_plugins(Resolver *r)
{
    Map by_plugin = {0};
    FOR_EACH (item, r->agent->skills)
        if (item->plugin && item_is_billed(item, true))
            GROUP(r->arena, &by_plugin, item->plugin->folder, Items, item);
    FOR_EACH (group, by_plugin.items) {
        const Items *skills = group.value;
        Item *only = skills->len == 1 ? skills->at[0] : NULL;
        if (only && path_within(folders_real_path(&r->disk->folders, only->skill.root),
                                folders_real_path(&r->disk->folders, group.key)))
            only->skill.listed_root = path_parent(path_parent(group.key));
    }
}

// 2% of the model's window.
static void listing_terms(Resolver *r, ListingTerms *terms)
{
    enum { USUAL_WINDOW = 272000, SOL_WINDOW = 500000, LARGEST_BUDGET = 10000 };
    bool is_sol = str_ends(value_text(setting_value(r, "model")), "-sol");
    if (!terms->window)
        terms->window =
            count_setting(r, "model_context_window", is_sol ? SOL_WINDOW : USUAL_WINDOW);
    size_t asked = count_setting(r, "skills.max_context_tokens", 0);
    terms->budget = asked ? MIN(asked, LARGEST_BUDGET) : terms->window / 50;
    terms->omits_descriptions =
        !value_is_false(setting_value(r, "features.omit_skill_descriptions"));
}

const Quirks CODEX_QUIRKS = {.listing_terms = listing_terms,
                             .trust = trust,
                             .trust_in = trust_in,
                             .after_contest = share_roots_of_small_plugins,
                             .add_plugins = add_plugins,
                             .add_published = add_published_plugin,
                             .judge = judge};
