// Where a skill, a server or a subagent can go in another agent. A skill is linked, never copied,
// since an agent that reaches one file by two paths lists it once.
#include "resolve/translation.h"

#include "base/file.h"
#include "model/rules/dialects.h"
#include "model/rules/servers.h"
#include "model/rules/skills.h"

bool may_be_committed(Resolver *r, Str file)
{
    Str real = file_eventual_path(r->arena, r->overlay, file);
    bool is_in_project =
        path_within(real, project_folder(r)) && !path_within(r->context->home, project_folder(r));
    return is_in_project || find_git_root(r->context, path_parent(real)).len;
}

Str translated_name(Resolver *r, const Item *source)
{
    Str name = source->name;
    if (source->plugin)
        name = str_skip(name, str_find_last(name, ':') + 1);
    const EntryRules *entries = r->harness->mcp->entries;
    if (source->server)
        return entries ? str_swap(r->arena, name, entries->refused_in_names, '-') : name;
    const Dialects *dialect = r->harness->dialect;
    if (source->subagent && dialect && dialect->subagents.needs_slug)
        name = str_lower(r->arena, name);
    return source->subagent ? str_swap(r->arena, name, " ./:\\", '-') : name;
}

static Translation link_into(Resolver *r, Str skill, Str folder, SwitchScope scope)
{
    Translation link = {.file = path_join(r->arena, folder, path_name(skill)), .scope = scope};
    Str target = path_relative(r->arena, skill, file_eventual_path(r->arena, r->overlay, folder));
    if (scope == SCOPE_PROJECT && !path_within(skill, project_folder(r))) {
        target = skill;
        PUSH(r->arena, link.needs, S("The link leads out of the project, so keep it out of git"));
    }
    if (file_mode(r->overlay, link.file))
        link.error = new_error(r->arena, "{} is in the way", shown(r->loadout, link.file));
    PUSH(r->arena, link.edits, edit_link(link.file, target));
    return link;
}

static bool is_own_skills_folder(const Source *source, Str path, SwitchScope scope)
{
    if (source->kind != ITEM_SKILL || source->system || source->mistaken_for)
        return false;
    if (scope == SCOPE_USER)
        return str_starts(path, "~/");
    return scope == SCOPE_PROJECT && place_path_is_relative(path);
}

static Translations link_skill(Resolver *r, const Item *skill, SwitchScope scope)
{
    Translations links = {0};
    FOR_ROWS (source, r->harness->sources, place.paths) {
        FOR_EACH_FIELD (path, str(source->place.paths), ';') {
            if (!is_own_skills_folder(source, path, scope))
                continue;
            bool is_in_start = scope == SCOPE_PROJECT && source->place.climb == CLIMB_NONE;
            Str written = fmt(r->arena, "{}{}", is_in_start ? "./" : "", path);
            Str folder = file_to_write(r, str_c(r->arena, written));
            if (folder.len)
                PUSH(r->arena, links, link_into(r, path_parent(skill->path), folder, scope));
        }
    }
    return links;
}

static Translations write_server(Resolver *r, const Item *server, SwitchScope scope)
{
    Translations entries = {0};
    FOR_ROWS (home, r->harness->dialect->servers.homes, paths) {
        Translation to = {.file = file_to_write(r, home->paths), .scope = scope};
        if (home->scope == scope && to.file.len)
            PUSH(r->arena, entries, translate_server(r, server, to, home->key));
    }
    return entries;
}

static Error reason_against(Resolver *r, const Item *source)
{
    if (source->kind == ITEM_COMMAND)
        return new_error(r->arena, "it is a command, and each agent has its own form for those");
    if (source->kind != ITEM_SKILL)
        return (Error){0};
    if (plugin_is_stored(source->plugin))
        return new_error(r->arena, "a link into the plugin {q} would break at its next update",
                         source->plugin->id);
    if (!str_is(path_name(source->path), "SKILL.md") ||
        str_eq(path_parent(source->path), source->skill.root))
        return new_error(r->arena, "{} has no folder of its own to link to",
                         shown(r->loadout, source->path));
    return (Error){0};
}

Translations translate_item(Resolver *r, const Item *source, unsigned scope)
{
    const Dialects *dialect = r->harness->dialect;
    bool is_at_home = str_eq(project_folder(r), r->context->home);
    if (scope == ANY_SCOPE)
        scope = source->level == LEVEL_PROJECT && !is_at_home ? SCOPE_PROJECT : SCOPE_USER;
    Translations all = {0};
    Error error = reason_against(r, source);
    if (failed(error))
        PUSH(r->arena, all, (Translation){.error = error});
    else if (source->kind == ITEM_SKILL)
        all = link_skill(r, source, scope);
    else if (source->server && dialect)
        all = write_server(r, source, scope);
    else if (source->subagent && dialect && dialect->subagents.folders[scope])
        PUSH(r->arena, all, translate_subagent(r, source, scope));
    return all;
}
