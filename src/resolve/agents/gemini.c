// Gemini CLI's special cases: trusted folders, extensions, and the list of allowed servers.
#include "model/rules/instructions.h"
#include "model/rules/listing.h"
#include "model/rules/subagents.h"
#include "resolve/agents/plugins.h"
#include "resolve/hooks.h"
#include "resolve/switches.h"

// The longest folder in the file that covers this one decides.
static TrustLevel recorded_trust(Resolver *r, Str file)
{
    TrustLevel level = TRUST_UNSET;
    size_t longest = 0;
    const Value *rules = read_state(r, file);
    FOR_EACH (rule, value_members(rules)) {
        Str verdict = value_text(rule.value);
        Str folder = file_real_path(r->arena, r->overlay, path_join(r->arena, S("/"), rule.key));
        if (str_is(verdict, "TRUST_PARENT"))
            folder = path_parent(folder);
        if (rule.key.len > longest && path_within(r->loadout->root, folder)) {
            longest = rule.key.len;
            level = str_in(verdict, "TRUST_FOLDER TRUST_PARENT") ? TRUST_GIVEN : TRUST_REFUSED;
        }
    }
    return level;
}

static Trust trust(Resolver *r)
{
    Str moved = context_variable(r->context, S("GEMINI_CLI_TRUSTED_FOLDERS_PATH"));
    Str forced = context_variable(r->context, S("GEMINI_CLI_TRUST_WORKSPACE"));
    Trust result = {.fix = fix_advice(S("Start gemini in this folder and choose to trust it"))};
    result.file = moved;
    if (!moved.len || r->loadout->without_home)
        result.file = locate(r, "~/.gemini/trustedFolders.json");
    if (str_in(forced, "true false"))
        result.level = str_is(forced, "true") ? TRUST_GIVEN : TRUST_REFUSED;
    else if (value_is_false(setting_value(r, "security.folderTrust.enabled")))
        result.level = TRUST_GIVEN;
    else
        result.level = recorded_trust(r, result.file);
    return result;
}

// Overrides are patterns for the starting folder; "!" turns the extension off, and the last wins.
static Status extension_status(Resolver *r, Str name)
{
    Str file = locate(r, "~/.gemini/extensions/extension-enablement.json");
    Strs overrides =
        value_texts(r->arena, value_get(setting_member(r, read_state(r, file), name), "overrides"));
    bool off = false;
    FOR_EACH (pattern, overrides) {
        bool negated = str_eat(&pattern, "!");
        if (name_matches(pattern, fmt(r->arena, "{}/", switch_start_folder(r))))
            off = negated;
    }
    if (!off)
        return (Status){0};
    return plugin_off(
        fmt(r->arena, "its extension is turned off for this folder in {}", shown(r->loadout, file)),
        fix_command(fmt(r->arena, "gemini extensions enable --scope workspace {q}", name)));
}

// All but its skills. NULL if the folder is no extension.
static const Plugin *load_extension(Resolver *r, Plugin draft)
{
    const Config *manifest =
        read_config(r, path_join(r->arena, draft.folder, S("gemini-extension.json")), SYNTAX_JSON);
    if (!manifest->exists)
        return NULL;
    draft.id = draft.name = value_get_text(manifest->root, "name");
    bool valid = str_all(draft.name, ALNUM "-") && !str_starts(draft.name, "-") &&
                 value_get_text(manifest->root, "version").len;
    if (valid) {
        draft.status = extension_status(r, draft.name);
    } else {
        Str reason =
            fmt(r->arena, "its extension is dropped: {} needs plain JSON with a name and a version",
                shown(r->loadout, manifest->path));
        draft.status = plugin_off(reason, (Fix){0});
    }
    const Plugin *plugin = add_plugin(r, draft);

    plugin_walk(r, plugin, &GEMINI_EXTENSION_SUBAGENTS, S("agents"));
    add_plugin_hooks(r, plugin, NULL, S(""));
    Location location = plugin_location(r, plugin, manifest->path);
    add_server_map(r, value_get(manifest->root, "mcpServers"), &location, plugin);
    const Value *declared = value_get(manifest->root, "contextFileName");
    if (!declared)
        declared = value_string(r->arena, S("GEMINI.md"));
    Strs names = value_texts(r->arena, declared);
    FOR_EACH (name, names) {
        location = plugin_location(r, plugin, name);
        if (file_exists(r->overlay, location.path))
            add_instruction(r, &GEMINI_EXTENSION_CONTEXT, &location, plugin);
    }
    return plugin;
}

static void add_extension(Resolver *r, Str folder)
{
    const Value *install =
        read_state(r, path_join(r->arena, folder, S(".gemini-extension-install.json")));
    if (str_is(value_get_text(install, "type"), "link"))
        folder = locate_written(r, value_get_text(install, "source"), folder);
    load_extension(r, (Plugin){.folder = folder, .level = LEVEL_USER});
}

static bool add_published_extension(Resolver *r, Plugin draft, Setting entry)
{
    (void)entry;
    const Plugin *plugin = load_extension(r, draft);
    if (plugin)
        plugin_walk(r, plugin, &GEMINI_EXTENSION_SKILLS, S("skills"));
    return plugin != NULL;
}

static void add_extensions(Resolver *r)
{
    Str store = locate(r, "~/.gemini/extensions");
    const Folder *listing = list_folder(r, store);
    FOR_EACH (child, listing->children)
        if (child.kind == FILE_FOLDER)
            add_extension(r, path_join(r->arena, store, child.name));
    // Of two extensions with one skill name, the later wins.
    for (size_t i = r->agent->plugins.len; i > 0; i--)
        plugin_walk(r, r->agent->plugins.at[i - 1], &GEMINI_EXTENSION_SKILLS, S("skills"));
}

static void judge(Resolver *r, Item *item)
{
    if (item->kind != ITEM_SERVER)
        return;
    Setting allowed = find_setting(r, "mcp.allowed", S(""));
    if (value_items(allowed.value).len && !setting_lists(r, allowed.value, item->name, MATCH_EXACT))
        item_turn_off(r, item, STATE_DISABLED, S("mcp.allowed"), allowed.file);
    // In an untrusted folder not even the user's own servers start.
    item_demote(item, trust_status(r, NEEDS_TRUST, S("")));
}

const Quirks GEMINI_QUIRKS = {.trust = trust,
                              .add_plugins = add_extensions,
                              .add_published = add_published_extension,
                              .judge = judge};
