// The way to stop one agent from loading something, while every other agent keeps it.
#include "format/editor.h"
#include "model/rules/servers.h"
#include "resolve/resolver.h"

// Each idle skill gets its own edit, which costs a pass over the whole settings file.
enum { LARGEST_EDITED_FILE = 64 * 1024 };

static Str settings_file(const Item *item)
{
    const Loadout *loadout = item->agent->loadout;
    const Harness *harness = item->agent->harness;
    const char *path = harness->off.user_settings;
    if (item->level == LEVEL_PROJECT)
        path = harness->off.project_settings;
    if (place_path_is_relative(str(path)))
        return path_join(loadout->context->arena, loadout->root, str(path));
    return locate(resolver_alone(loadout->context, loadout->root, harness), path);
}

static const char *scope_word(const Item *item)
{
    const OffSwitches *off = &item->agent->harness->off;
    if (item->level != LEVEL_PROJECT)
        return off->user_scope;
    if (item->server && !path_in_project(item->agent->loadout, item->path))
        return off->local_scope;
    return off->project_scope;
}

static Str fill_in(const Item *item, const char *template, Str name, Str file)
{
    Arena *arena = item->agent->loadout->context->arena;
    Str text = str_replace(arena, str(template), "$scope", str(scope_word(item)));
    text = str_replace(arena, text, "$level", str(scope_name(item->level)));
    // The name goes in between, so that it is not searched for placeholders.
    size_t at = str_find(text, S("$name"));
    Str tail = str_replace(arena, str_skip(text, at + strlen("$name")), "$settings", file);
    return fmt(arena, "{}{}{}", str_take(text, at), name, tail);
}

static Fix off_command(const Item *item, const char *template, Str name)
{
    const Loadout *loadout = item->agent->loadout;
    if (str_has(str(template), "$settings"))
        return fix_command(fill_in(item, template, name, shell_path(loadout, settings_file(item))));
    Str text = fill_in(item, template, name, S(""));
    if (item->level == LEVEL_PROJECT && !str_eq(loadout->root, loadout->context->cwd))
        text =
            fmt(loadout->context->arena, "(cd {} && {})", shell_path(loadout, loadout->root), text);
    return fix_command(text);
}

static Error set_off_key(Arena *arena, const Config *config, const OffSwitch *off, Str name,
                         Splices *splices)
{
    KeyPath path = {0};
    FOR_EACH_FIELD (key, str(off->key), '.')
        PUSH(arena, path, fmt_str(str_is(key, "$name") ? name : key));
    const Value *value = value_string(arena, str_replace(arena, str(off->value), "$name", name));
    Editor *editor = editor_open(arena, config->text, EDITOR_JSON);
    if (off->appends)
        editor_append(editor, path, value);
    else
        editor_set(editor, path, value);
    return editor_splices(editor, splices);
}

// It has no shell command, which would quote a line that may hold a credential.
static Fix off_setting(const Item *item, const OffSwitch *off)
{
    const Context *context = item->agent->loadout->context;
    Arena *arena = context->arena;
    Str file = settings_file(item);
    Str sentence = fill_in(item, off->advice, item->name, shown(item->agent->loadout, file));
    Config config = config_read(arena, context->overlay, file, SYNTAX_JSONC);
    Splices splices = {0};
    if (!file.len || failed(config.error) || config.text.len > LARGEST_EDITED_FILE ||
        failed(set_off_key(arena, &config, off, item->name, &splices)))
        return fix_advice(sentence);
    Edit edit = edit_splices(arena, file, config.text, splices);
    if (!config.exists)
        edit = (Edit){.kind = EDIT_WRITE, .path = file, .bytes = edit_result(arena, &edit)};
    Fix fix = fix_described(context, sentence, edit);
    fix.command = S("");
    return fix;
}

// Such a name needs no quoting in a shell or in a settings file, and is no option.
static bool is_plain(Str name)
{
    return str_all(name, ALNUM "_-./:@+") && name.ptr[0] != '-';
}

static bool is_shared(const Item *item)
{
    FOR_EACH (other, item->asset->items)
        if (other->agent != item->agent && item_is_effective(other))
            return true;
    return false;
}

// Beside the folder that the agent searches, where it is easy to bring back.
static Fix move_aside(const Item *item)
{
    const Loadout *loadout = item->agent->loadout;
    Arena *arena = loadout->context->arena;
    Str path = str_is(path_name(item->path), "SKILL.md") ? path_parent(item->path) : item->path;
    if (is_shared(item) || item->skill.other_paths.len || item->asset->locked_as.len ||
        !str_eq(path_parent(path), item->skill.root))
        return (Fix){0};
    Str aside = fmt(arena, "{}-unused/{}", item->skill.root, path_name(path));
    return fix_edit(loadout->context, edit_move(path, aside));
}

static Fix skill_off_fix(const Item *item)
{
    const Loadout *loadout = item->agent->loadout;
    const OffSwitch *off = &item->agent->harness->off.skill;
    if (item->asset->locked_as.len && !is_shared(item))
        return uninstall_fix(loadout, item->asset);
    if (off->command && is_plain(item->name))
        return off_command(item, off->command, item->name);
    Fix move = move_aside(item);
    if (move.text.len)
        return move;
    if (off->advice)
        return off_setting(item, off);
    return fix_advice(fmt(loadout->context->arena, "Delete {}", shown(loadout, item->path)));
}

static Fix server_off_fix(const Item *item)
{
    const Loadout *loadout = item->agent->loadout;
    const Harness *harness = item->agent->harness;
    bool is_above = path_in_project(loadout, item->path) && !path_within(item->path, loadout->root);
    bool reaches = item->level == LEVEL_USER ||
                   (item->level == LEVEL_PROJECT && !harness->off.users_servers_only && !is_above);
    if (harness->off.server.command && reaches && is_plain(item->name))
        return off_command(item, harness->off.server.command, item->name);
    return fix_advice(fmt(loadout->context->arena, "Delete its entry in {}, or {}",
                          shown(loadout, item->path), harness->mcp->off_advice));
}

static Fix plugin_off_fix(const Item *item)
{
    const Plugin *plugin = item->plugin;
    if (plugin->off.text.len)
        return plugin->off;
    const char *template = item->agent->harness->off.plugin.command;
    Str id = plugin->id.len ? plugin->id : plugin->name;
    if (template && is_plain(id))
        return off_command(item, template, id);
    return fix_advice(fmt(item->agent->loadout->context->arena, "Turn off the plugin {q}", id));
}

Fix item_off_fix(const Item *item)
{
    if (plugin_is_stored(item->plugin))
        return plugin_off_fix(item);
    if (item->server)
        return server_off_fix(item);
    return skill_off_fix(item);
}
