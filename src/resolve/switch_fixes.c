// Turning something off as a Fix: for a finding, and for where the agent has no switch.
#include "resolve/switches.h"

Fix switch_command(const char *verb, Switchable subject, Str options)
{
    const Loadout *loadout = subject.agent->loadout;
    Arena *arena = loadout->context->arena;
    Str name = switchable_name(subject);
    Str rest = fmt(arena, "--harness {}{}{} --yes", subject.agent->harness->id, options,
                   loadout->without_project ? S("") : root_option(loadout));
    if (str_starts(name, "-"))
        return fix_command(fmt(arena, "loadout {} {} -- {q}", verb, rest, name));
    return fix_command(fmt(arena, "loadout {} {q} {}", verb, name, rest));
}

// A project's own setting would overrule a switch in the user's file.
static bool is_for_every_project(Resolver *r, Switchable subject, Ways for_user)
{
    if (switchable_level(subject) != LEVEL_USER || !for_user.len)
        return false;
    const char *key = for_user.at[0].at[0].rule->key;
    return find_setting(r, key, switchable_name(subject)).level != LEVEL_PROJECT;
}

Fix switch_off_fix(Resolver *r, Switchable subject)
{
    Str options = {0};
    if (!str_has(switchable_name(subject), "@"))
        options = fmt(r->arena, " --type {}", switchable_type(subject));
    Ways ways = ways_to_turn_off(r, subject, SCOPE_USER);
    if (is_for_every_project(r, subject, ways))
        options = fmt(r->arena, "{} --scope user", options);
    else
        ways = ways_to_turn_off(r, subject, ANY_SCOPE);
    if (!ways.len || r->loadout->is_authored)
        return nearest_off_fix(subject);
    Fix fix = switch_command("disable", subject, options);
    Flip flip = ways.at[0].at[0];
    FileChanges changes = {0};
    FileChange *change = file_change_of(r, &changes, flip.file);
    if (!fix.command.len || !may_edit(r, change->config->text))
        return fix;
    write_flip(r, &changes, subject, flip);
    if (!failed(file_change_finish(change, &fix.edits)) && fix.edits.len)
        fix.kind = FIX_EDITS;
    return fix;
}

static bool is_shared(const Item *item)
{
    FOR_EACH (other, item->asset->items)
        if (other->agent != item->agent && item_is_effective(other))
            return true;
    return false;
}

// Beside the folder that the agent searches, where it is easy to bring back.
static Fix file_off_fix(const Item *item)
{
    const Loadout *loadout = item->agent->loadout;
    Arena *arena = loadout->context->arena;
    Str path = str_is(path_name(item->path), "SKILL.md") ? path_parent(item->path) : item->path;
    if (is_shared(item))
        return fix_advice(fmt(arena, "Move {} to a folder that only the other agents read",
                              shown(loadout, path)));
    if (item->asset->locked_as.len)
        return uninstall_fix(loadout, item->asset);
    if (item->level == LEVEL_MACHINE || item->skill.other_paths.len ||
        !str_eq(path_parent(path), item->skill.root))
        return fix_advice(fmt(arena, "Move {} out of its folder", shown(loadout, path)));
    Str aside = fmt(arena, "{}-unused/{}", item->skill.root, path_name(path));
    return fix_edit(loadout->context, edit_move(path, aside));
}

Fix nearest_off_fix(Switchable subject)
{
    const Loadout *loadout = subject.agent->loadout;
    Arena *arena = loadout->context->arena;
    const Item *item = subject.item;
    if (!item)
        return fix_advice(fmt(arena, "Turn off the plugin {q} in {}", subject.plugin->id,
                              subject.agent->harness->name));
    if (item->plugin)
        return item->plugin->off;
    if (item->asset)
        return file_off_fix(item);
    return fix_advice(fmt(arena, "Delete its entry in {}", shown(loadout, item->path)));
}
