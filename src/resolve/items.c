// Records what an agent meets: items, plugins, hooks, and files that could not be used.
#include "resolve/switches.h"

#include "base/path.h"
#include "base/system.h"

static Items *list_for(Agent *agent, ItemKind kind)
{
    switch (kind) {
    case ITEM_SUBAGENT:
        return &agent->subagents;
    case ITEM_SERVER:
        return &agent->servers;
    case ITEM_INSTRUCTION:
        return &agent->instructions;
    case ITEM_HOOK:
        return &agent->hooks;
    case ITEM_SETTINGS:
        return &agent->settings;
    default:
        return &agent->skills;
    }
}

Item *add_item(Resolver *r, ItemKind kind, const Location *location, const Plugin *plugin)
{
    Item *item = NEW(r->arena, Item);
    *item = (Item){
        .kind = kind,
        .agent = r->agent,
        .path = location->path,
        .level = location->level,
        .nested_in = location->nested_in,
        .plugin = plugin,
        .status = location->status,
    };
    Items *list = list_for(r->agent, kind);
    PUSH(r->arena, *list, item);
    return item;
}

void attach_asset(Resolver *r, Item *item, Str real_path)
{
    item->asset = asset_at(r->disk, real_path);
    // Windows gives the real path of SKILL.md as skill.md, if that is its name.
    bool is_respelled = ON_WINDOWS && str_eq_nocase(item->path, real_path) &&
                        str_eq(path_parent(item->path), path_parent(real_path));
    item->skill.link_count = !str_eq(item->path, real_path) && !is_respelled;
}

void item_demote(Item *item, Status status)
{
    if (state_is_better(item->status.state, status.state))
        item->status = status;
}

void item_turn_off(Resolver *r, Item *item, State state, Str setting, Str file)
{
    const char *effect = state == STATE_HIDDEN ? "hidden from the model" : "switched off";
    Str reason =
        fmt(r->arena, "{} by the {Q} setting in {}", effect, setting, shown(r->loadout, file));
    Fix fix = fix_advice(
        fmt(r->arena, "Change the {Q} setting in {}", setting, shell_path(r->loadout, file)));
    item->skill.manual = true;
    item_demote(item, (Status){.state = state, .reason = reason, .fix = fix});
}

void add_problem(Resolver *r, Problem problem)
{
    if (problem.plugin && !state_is_active(problem.plugin->status.state))
        return;
    if (problem.kind == PROBLEM_BROKEN_LINK && file_leaves_workspace(r->overlay, problem.path))
        return;
    problem.agent = r->agent;
    Str key = fmt(r->arena, "{}:{}:{}", (size_t)problem.kind, r->harness->id, problem.path);
    if (map_add(r->arena, &r->disk->reported, key))
        PUSH(r->arena, r->loadout->problems, problem);
}

void add_shared_problem(Disk *disk, Problem problem)
{
    Arena *arena = disk->folders.arena;
    if (map_add(arena, &disk->reported, fmt(arena, "{}::{}", (size_t)problem.kind, problem.path)))
        PUSH(arena, disk->loadout->problems, problem);
}

// Each edit costs a pass over its whole file, and one hostile file can have thousands of faults.
bool may_edit(Resolver *r, Str bytes)
{
    enum { MOST_EDITED_BYTES = 32 * MIB };
    r->disk->edited_bytes += bytes.len;
    return r->disk->edited_bytes <= MOST_EDITED_BYTES;
}

Plugin *add_plugin(Resolver *r, Plugin plugin)
{
    Plugin *added = NEW(r->arena, Plugin);
    *added = plugin;
    Switchable whole = {.agent = r->agent, .plugin = added};
    added->off =
        state_is_active(plugin.status.state) ? switch_off_fix(r, whole) : nearest_off_fix(whole);
    PUSH(r->arena, r->agent->plugins, added);
    return added;
}

Location plugin_location(Resolver *r, const Plugin *plugin, Str relative_path)
{
    Str path = path_join(r->arena, plugin->folder, relative_path);
    // No agent lets a manifest reach outside its plugin.
    if (!path_within(path, plugin->folder))
        path = S("");
    return (Location){.path = path, .level = plugin->level, .status = plugin->status};
}
