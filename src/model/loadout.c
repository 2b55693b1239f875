// Names for the states and kinds, and the questions that checks and reports ask about items and
// their files.
#include "model/loadout.h"

#include "base/path.h"

const char *state_name(State state)
{
    static const char *const names[] = {
        [STATE_LOADED] = "loaded",       [STATE_HIDDEN] = "hidden",
        [STATE_UNTRUSTED] = "untrusted", [STATE_SHADOWED] = "shadowed",
        [STATE_REJECTED] = "rejected",   [STATE_DISABLED] = "disabled",
        [STATE_IGNORED] = "ignored",
    };
    return names[state];
}

const char *item_kind_name(ItemKind kind)
{
    static const char *const names[] = {
        [ITEM_SKILL] = "skill",
        [ITEM_COMMAND] = "command",
        [ITEM_SUBAGENT] = "subagent",
        [ITEM_SERVER] = "server",
        [ITEM_INSTRUCTION] = "instructions",
        [ITEM_HOOK] = "hook",
        [ITEM_SETTINGS] = "settings",
    };
    return names[kind];
}

const char *consequence_name(Consequence consequence)
{
    static const char *const names[] = {[LOSES_NOTHING] = "nothing",
                                        [LOSES_VALUE] = "value",
                                        [LOSES_ENTRY] = "entry",
                                        [LOSES_FILE] = "file",
                                        [LOSES_START] = "start"};
    return names[consequence];
}

const char *scope_name(Level level)
{
    switch (level) {
    case LEVEL_MACHINE:
        return "machine";
    case LEVEL_PROJECT:
        return "project";
    default:
        return "user";
    }
}

static bool any_effective(Items items)
{
    FOR_EACH (item, items)
        if (item_is_effective(item))
            return true;
    return false;
}

const Fault *agent_start_fault(const Agent *agent)
{
    FOR_EACH (fault, agent->faults)
        if (fault->loses == LOSES_START)
            return fault;
    return NULL;
}

bool agent_is_empty(const Agent *agent)
{
    return !any_effective(agent->skills) && !any_effective(agent->servers) &&
           !any_effective(agent->instructions) && !any_effective(agent->subagents) &&
           !agent->hooks.len && !agent->settings.len;
}

Items agent_items(Arena *arena, const Agent *agent)
{
    Items lists[] = {agent->skills,       agent->subagents, agent->servers,
                     agent->instructions, agent->hooks,     agent->settings};
    Items all = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (item, lists[i])
            PUSH(arena, all, item);
    return all;
}

SkillFolder agent_skill_folder(const Agent *agent, Level level)
{
    return agent->skill_folders[level == LEVEL_PROJECT];
}

Fix agent_link_fix(const Loadout *loadout, const Agent *agent, Str folder, Level level)
{
    Arena *arena = loadout->context->arena;
    SkillFolder home = agent_skill_folder(agent, level);
    Str parent = home.path;
    if (!parent.len)
        return (Fix){0};
    Str link = path_join(arena, parent, path_name(folder));
    Str target = path_relative(arena, folder, home.real_path);
    return fix_edit(loadout->context, edit_link(link, target));
}

Fix uninstall_fix(const Loadout *loadout, const Asset *skill)
{
    Str scope = asset_in_project(skill) ? root_option(loadout) : S(" --global");
    return fix_command(fmt(loadout->context->arena, "loadout remove{} {}{q}", scope,
                           str_starts(skill->locked_as, "-") ? "-- " : "", skill->locked_as));
}

bool plugin_is_stored(const Plugin *plugin)
{
    return plugin && !plugin->is_authored;
}

Fix plugin_update_fix(Arena *arena, const Plugin *plugin)
{
    return fix_advice(
        fmt(arena, "Update the plugin {q}, or report this to its author", plugin->id));
}

bool item_is_active(const Item *item)
{
    return state_is_active(item->status.state);
}

bool item_is_effective(const Item *item)
{
    return item_is_active(item) && !item->winner && !item->nested_in.len;
}

bool item_is_installed(const Item *item)
{
    return item->status.state != STATE_IGNORED &&
           (!item->plugin || state_is_active(item->plugin->status.state));
}

bool asset_has_kind(const Asset *asset, ItemKind kind)
{
    FOR_EACH (item, asset->items)
        if (item->kind == kind && item_is_installed(item))
            return !failed(asset->error);
    return false;
}

bool asset_is_installed(const Asset *asset)
{
    FOR_EACH (item, asset->items)
        if (item_is_installed(item))
            return !failed(asset->error);
    return false;
}

bool asset_is_skill_md(const Asset *asset)
{
    FOR_EACH (item, asset->items)
        if (str_is(path_name(item->path), "SKILL.md"))
            return true;
    return false;
}

const Plugin *asset_plugin(const Asset *asset)
{
    const Plugin *plugin = NULL;
    FOR_EACH (item, asset->items) {
        bool in_store = plugin_is_stored(item->plugin);
        if (!in_store && item_is_installed(item))
            return NULL;
        if (in_store && !plugin)
            plugin = item->plugin;
    }
    return plugin;
}

bool asset_is_system(const Asset *asset)
{
    FOR_EACH (item, asset->items)
        if (item->skill.is_system)
            return true;
    return false;
}

bool asset_is_path_scoped(const Asset *asset)
{
    bool is_scoped = false;
    FOR_EACH (item, asset->items) {
        if (item->instruction.loads != LOADS_AT_START)
            is_scoped = true;
        else if (item->kind == ITEM_INSTRUCTION && item_is_active(item))
            return false;
    }
    return is_scoped;
}

bool asset_in_project(const Asset *asset)
{
    FOR_EACH (item, asset->items)
        if (item->level == LEVEL_PROJECT)
            return true;
    return asset->reached_from_project;
}

bool asset_is_in_focus(const Loadout *loadout, const Asset *asset)
{
    return !loadout->focus.len || str_eq(asset->path, loadout->focus) ||
           (asset->folder.len && path_within(loadout->focus, asset->folder));
}
