// The way to stop one agent from loading something, while every other agent keeps it.
#include "resolve/resolver.h"

static bool is_prose(const char *pattern)
{
    return is_upper(pattern[0]);
}

static Str settings_file(const Loadout *loadout, const Harness *harness, Level level)
{
    const char *path = harness->off.settings[level == LEVEL_PROJECT];
    Disk disk = {.loadout = (Loadout *)loadout, .folders = {loadout->context->arena, ON_DISK}};
    if (!path || path[0] != '~')
        return path_join(disk.folders.arena, loadout->root, str(path));
    return locate(resolver_new(&disk, disk.loadout, harness), path);
}

static Fix fill_in(const Item *item, const char *pattern, Str name)
{
    const Loadout *loadout = item->agent->loadout;
    Arena *arena = loadout->context->arena;
    const Harness *harness = item->agent->harness;
    bool in_project = item->level == LEVEL_PROJECT;
    size_t scope = !in_project ? 0 : item->server && !path_in_project(loadout, item->path) ? 2 : 1;
    Str file = settings_file(loadout, harness, item->level);
    Str text = str_replace(arena, str(pattern), "$scope", str(harness->off.scopes[scope]));
    text = str_replace(arena, text, "$level", str(scope_name(item->level)));
    // The name goes in between, so that it is not searched for placeholders.
    size_t at = str_find(text, S("$name"));
    Str tail = str_replace(arena, str_skip(text, at + strlen("$name")), "$settings",
                           is_prose(pattern) ? shown(loadout, file) : shell_path(loadout, file));
    text = fmt(arena, "{}{}{}", str_take(text, at), name, tail);
    if (is_prose(pattern))
        return prose(text);
    bool is_elsewhere = in_project && !str_eq(loadout->root, loadout->context->cwd) &&
                        !str_has(str(pattern), "$settings");
    return command(is_elsewhere
                       ? fmt(arena, "(cd {} && {})", shell_path(loadout, loadout->root), text)
                       : text);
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
    if (is_shared(item) || item->other_paths.len || item->asset->locked_as.len ||
        !str_eq(path_parent(path), item->root))
        return (Fix){0};
    Str aside = fmt(arena, "{}-unused/{}", item->root, path_name(path));
    return fix_edit(loadout->context, edit_move(path, aside));
}

static Fix skill_off_fix(const Item *item)
{
    const char *pattern = item->agent->harness->off.skill;
    if (item->asset->locked_as.len && !is_shared(item))
        return uninstall_fix(item->agent->loadout, item->asset);
    if (pattern && !is_prose(pattern) && is_plain(item->name))
        return fill_in(item, pattern, item->name);
    Fix move = move_aside(item);
    if (move.text.len)
        return move;
    const Loadout *loadout = item->agent->loadout;
    return pattern && is_prose(pattern)
               ? fill_in(item, pattern, item->name)
               : prose(fmt(loadout->context->arena, "Delete {}", shown(loadout, item->path)));
}

static Fix server_off_fix(const Item *item)
{
    const Loadout *loadout = item->agent->loadout;
    const Harness *harness = item->agent->harness;
    bool is_above = path_in_project(loadout, item->path) && !path_within(item->path, loadout->root);
    bool reaches = item->level == LEVEL_USER || (!harness->off.users_servers_only && !is_above);
    if (harness->off.server && reaches && is_plain(item->name))
        return fill_in(item, harness->off.server, item->name);
    return prose(fmt(loadout->context->arena, "Delete its entry in {}, or {}",
                     shown(loadout, item->path), harness->mcp.off_advice));
}

Fix item_off_fix(const Item *item)
{
    if (!plugin_is_stored(item->plugin))
        return item->server ? server_off_fix(item) : skill_off_fix(item);
    const char *pattern = item->agent->harness->off.plugin;
    if (item->plugin->off.text.len)
        return item->plugin->off;
    Str id = item->plugin->id.len ? item->plugin->id : item->plugin->name;
    return pattern && is_plain(id)
               ? fill_in(item, pattern, id)
               : prose(fmt(item->agent->loadout->context->arena, "Turn off the plugin {q}", id));
}
