// Searches each file of the set-up once for credentials. A settings file is searched value by
// value, so that a finding can name the setting, and then as text, for its comments or because it
// does not parse. Only a file that has one is looked up in git.
#include "resolve/leaks.h"

#include "base/sha256.h"
#include "base/utf8.h"
#include "format/limits.h"
#include "format/text.h"
#include "model/hook.h"
#include "resolve/tracked.h"
#include "resolve/work_tree.h"
#include "secret/find.h"

enum { TAG_DIGITS = 4, LONGEST_KEY = 200 };

typedef struct {
    Disk *disk;
    Arena *arena;
    Map files;   // Leak, by path
    Map servers; // Their entries, by place_key()

    // Of the file that is being searched:
    Leak *leak;
    Map in_values;           // The credentials that its values hold
    bool skips_known_shapes; // It is a skill, whose own check reports those
} LeakSearch;

static Str place_key(Arena *arena, Str path, const Value *value)
{
    return fmt(arena, "{}:{}:{}", path, (size_t)value->span.start, (size_t)value->span.end);
}

static void add_credential(LeakSearch *s, FoundCredential found)
{
    if (found.has_known_shape && s->skips_known_shapes)
        return;
    PUSH(s->arena, s->leak->credentials,
         (LeakedCredential){.line = found.line,
                            .label = found.label,
                            .tag = str_take(sha256(s->arena, found.value), TAG_DIGITS),
                            .is_private_key = found.is_private_key});
}

static void search_text(LeakSearch *s, Str text, CredentialPlace place)
{
    FoundCredentials all = find_credentials(s->arena, text, place);
    FOR_EACH (found, all)
        if (!map_get(&s->in_values, found.value))
            add_credential(s, found);
}

// Where a value stands in its file.
typedef struct {
    Str setting; // As "permissions.allow"
    Str name;    // Its key, or the option before it in a list
    bool is_servers;
} ValuePlace;

static void search_string(LeakSearch *s, const Value *value, ValuePlace place)
{
    Str named = fmt(s->arena, "{}=\"{}\"", str_take(place.name, LONGEST_KEY), value->text);
    FoundCredentials all = find_credentials(s->arena, named, IN_SETTING);
    FOR_EACH (found, all) {
        map_add(s->arena, &s->in_values, found.value);
        found.line = value->line;
        if (str_eq(found.value, value->text) && !found.has_known_shape)
            found.label = fmt(s->arena, "the value of {}", place.setting);
        else
            found.label = fmt(s->arena, "{}, in {}", found.label, place.setting);
        if (!place.is_servers)
            add_credential(s, found);
    }
}

static void search_value(LeakSearch *s, const Value *value, ValuePlace place)
{
    if (!value)
        return;
    if (value->kind == VALUE_MAP && map_get(&s->servers, place_key(s->arena, s->leak->path, value)))
        place.is_servers = true;
    if (value->kind == VALUE_STRING)
        search_string(s, value, place);
    ValuePlace inner = place;
    FOR_EACH (element, value->items) {
        search_value(s, element, inner);
        inner.name = str_starts(value_text(element), "-") ? element->text : place.name;
    }
    FOR_EACH (member, value->members) {
        inner.name = inner.setting = member.key;
        if (place.setting.len)
            inner.setting =
                fmt(s->arena, "{}.{}", utf8_take(place.setting, LONGEST_KEY), member.key);
        search_value(s, member.value, inner);
    }
}

static void search_config(LeakSearch *s, const Config *config)
{
    search_value(s, config->meant, (ValuePlace){0});
    // In the text, a private key's line ends are escaped, so it would seem another one.
    FoundCredentials all =
        find_credentials(s->arena, text_decode(s->arena, config->text), IN_SETTING);
    FOR_EACH (found, all)
        if (!map_get(&s->in_values, found.value) && !(found.is_private_key && config->meant))
            add_credential(s, found);
}

// Notes that the item has to do with the file. True if that is still to be searched.
static bool begin_file(LeakSearch *s, Item *item, Str path)
{
    s->leak = OBTAIN(s->arena, &s->files, path, Leak);
    s->in_values = (Map){0};
    s->skips_known_shapes = false;
    s->leak->path = path;
    PUSH(s->arena, s->leak->items, item);
    return s->leak->items.len == 1;
}

static void search_asset(LeakSearch *s, Item *item)
{
    const Asset *asset = item->asset;
    const Value *hooks = value_get(asset->document.fields, "hooks");
    bool is_skill = asset_has_kind(asset, ITEM_SKILL);
    if ((is_skill && !hooks) || !begin_file(s, item, asset->path))
        return;
    s->skips_known_shapes = is_skill;
    search_value(s, hooks, (ValuePlace){.setting = S("hooks")});
    if (!is_skill)
        search_text(s, asset->document.text, IN_DOCUMENT);
}

static void search_hook(LeakSearch *s, Item *item)
{
    const Overlay *overlay = s->disk->folders.overlay;
    if (str_ends(item->path, ".json") && begin_file(s, item, item->path)) {
        Config config = config_read(s->arena, overlay, item->path, SYNTAX_JSONC);
        search_config(s, &config);
    }
    Str folder = item->plugin ? item->plugin->folder : item->agent->loadout->root;
    FOR_EACH (script, item->hook->scripts) {
        if (!path_within(script.path, folder) || !begin_file(s, item, script.path))
            continue;
        Str bytes = file_read(s->arena, overlay, script.path, MAX_TEXT_BYTES).bytes;
        if (!failed(text_decoding_error(s->arena, bytes)))
            search_text(s, text_decode(s->arena, bytes), IN_DOCUMENT);
    }
}

// A secret in a file is exposed whatever the agent makes of the file, unless it is another's.
static bool is_searched(const Item *item)
{
    if (item->plugin && !state_is_active(item->plugin->status.state))
        return false;
    return !item->asset || item_is_installed(item);
}

// An agent has git ignore its personal files, such as settings.local.json, for the whole machine.
static bool is_shared(Disk *disk, const Leak *leak, Map *tracked)
{
    const Loadout *loadout = disk->loadout;
    Arena *arena = disk->folders.arena;
    if (loadout->is_authored)
        return true;
    if (leak->items.at[0]->level != LEVEL_PROJECT || plugin_is_stored(leak->items.at[0]->plugin))
        return false;
    const WorkTree *tree = work_tree(disk);
    bool is_personal = str_has(path_name(leak->path), ".local.");
    if (!tree || !path_within(leak->path, tree->root))
        return !is_personal && path_in_project(loadout, leak->path);
    if (!is_personal && work_tree_look(tree, leak->path) != TREE_IGNORED)
        return true;
    if (!tracked->items.len)
        *tracked = tracked_files(arena, disk->folders.overlay, tree->root);
    return map_get(tracked, path_below(leak->path, tree->root));
}

void find_leaks(Disk *disk, Loadout *loadout)
{
    LeakSearch s = {.disk = disk, .arena = disk->folders.arena};
    Map tracked = {0};
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (item, agent->servers)
            if (item->server->entry)
                map_add(s.arena, &s.servers, place_key(s.arena, item->path, item->server->entry));
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (item, agent->settings)
            if (item->config && begin_file(&s, item, item->path))
                search_config(&s, item->config);
    FOR_EACH (agent, loadout->agents) {
        Items items = agent_items(s.arena, agent);
        FOR_EACH (item, items) {
            if (item->asset && is_searched(item))
                search_asset(&s, item);
            else if (item->hook && is_searched(item))
                search_hook(&s, item);
        }
    }
    FOR_EACH (file, s.files.items) {
        Leak *leak = file.value;
        if (!leak->credentials.len)
            continue;
        leak->is_shared = is_shared(disk, leak, &tracked);
        // A script that git does not carry, such as a .env, is where a hook should get them from.
        const Item *first = leak->items.at[0];
        if (leak->is_shared || !first->hook || str_eq(first->path, leak->path))
            PUSH(s.arena, loadout->leaks, leak);
    }
}
