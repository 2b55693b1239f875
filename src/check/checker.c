// The helpers that every check builds its findings with.
#include "check/checker.h"

#include "base/path.h"
#include "base/utf8.h"
#include "format/text.h"
#include "model/keys.h"

Finding *finding_new(Checker *c, Str message)
{
    Finding *f = NEW(c->arena, Finding);
    *f = (Finding){.check = c->check,
                   .family = c->family,
                   .severity = c->check->severity,
                   .message = message,
                   .target = c->loadout->target};
    PUSH(c->arena, c->findings, f);
    return f;
}

void finding_add_path(Checker *c, Finding *f, Str path)
{
    PUSH(c->arena, f->files, path);
}

void finding_add_asset(Checker *c, Finding *f, const Asset *asset)
{
    PUSH(c->arena, f->skills, asset);
    PUSH(c->arena, f->names, asset->name);
    PUSH(c->arena, f->contributors, asset->path);
    // A tool has no file of its own, so its server's config stands for it.
    finding_add_path(c, f, asset->tool ? asset->items.at[0]->path : asset->path);
}

void finding_add_skill(Checker *c, Finding *f, const Asset *skill)
{
    finding_add_asset(c, f, skill);
    FOR_EACH (item, skill->items)
        if (item_is_installed(item))
            agent_set_add(&f->agents, item->agent);
}

void finding_add_server(Checker *c, Finding *f, const Item *server)
{
    Str contributor = server->path;
    if (server->server->file_in_project && !c->loadout->is_authored)
        contributor = path_relative(c->arena, server->path, c->loadout->root);
    PUSH(c->arena, f->names, server->name);
    PUSH(c->arena, f->contributors, contributor);
    finding_add_path(c, f, server->path);
    agent_set_add(&f->agents, server->agent);
}

void finding_cite(Checker *c, Finding *f, Str file, size_t line, Str text)
{
    PUSH(c->arena, f->evidence, (Evidence){.file = file, .line = line, .text = text});
}

void finding_cite_line(Checker *c, Finding *f, const Asset *asset, size_t line)
{
    Str text = S("");
    if (line)
        text = utf8_trim(text_line(asset->document.text, line));
    finding_cite(c, f, asset->path, line, text);
}

void finding_cite_field(Checker *c, Finding *f, const Asset *asset, size_t line, Span in_block)
{
    finding_cite_line(c, f, asset, line);
    LAST(f->evidence).span = frontmatter_span(asset, in_block);
}

size_t asset_key_line(const Asset *asset, const char *key)
{
    const Member *member = value_member(asset->document.fields, str(key));
    return member ? member->line : 0;
}

Evidence asset_place(const Asset *asset, const char *key)
{
    if (asset->tool)
        return (Evidence){.file = asset->items.at[0]->path, .line = asset->items.at[0]->line};
    return (Evidence){.file = asset->path, .line = asset_key_line(asset, key)};
}

size_t checker_assets_within(Checker *c, Str folder)
{
    if (!c->files_by_folder.items.len)
        FOR_EACH (asset, c->loadout->assets)
            for (Str above = path_parent(asset->path); !path_is_root(above);
                 above = path_parent(above))
                ++*OBTAIN(c->arena, &c->files_by_folder, above, size_t);
    const size_t *count = map_get(&c->files_by_folder, folder);
    return count ? *count : 0;
}

void finding_add_fix(Checker *c, Finding *f, Fix fix)
{
    // The latest few are enough to compare with: repeats come from several agents in a row.
    for (size_t i = f->fixes.len - MIN(f->fixes.len, 8); i < f->fixes.len; i++)
        if (str_eq(f->fixes.at[i].text, fix.text))
            return;
    if (fix.text.len)
        PUSH(c->arena, f->fixes, fix);
}

static bool changes_text(Fix fix)
{
    FOR_EACH (edit, fix.edits)
        if (edit.kind == EDIT_SPLICE || edit.kind == EDIT_CONVERT)
            return true;
    return false;
}

// The same change, to be made where a locked copy comes from.
static Fix fix_at_source(Checker *c, const Asset *copy, Fix fix)
{
    Str advice =
        fmt(c->arena, "A lockfile owns this copy, so mend {q} at its source and install it again",
            copy->name);
    if (!fix_shows_command(fix))
        advice = fmt(c->arena, "{}: {}", advice, fix.text);
    return fix_advice(advice);
}

void finding_add_asset_fix(Checker *c, Finding *f, const Asset *asset, Fix fix)
{
    const Plugin *plugin = asset_plugin(asset);
    bool is_locked = asset->locked_as.len || asset->in_skills_lock;
    if (plugin)
        fix = plugin_update_fix(c->arena, plugin);
    else if (asset_is_system(asset))
        fix = fix_advice(fmt(c->arena, "Update the agent that ships {q}", asset->name));
    else if (is_locked && changes_text(fix))
        fix = fix_at_source(c, asset, fix);
    finding_add_fix(c, f, fix);
}

Strs strs_of(Arena *arena, const Str *items, size_t count)
{
    Strs list = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(arena, list, items[i]);
    return list;
}

Str checker_agent_names(const Checker *c, AgentSet agents)
{
    Strs names = {0};
    FOR_EACH (agent, c->loadout->agents)
        if (agent_set_has(agents, agent))
            PUSH(c->arena, names, str(agent->harness->name));
    return strs_sentence(c->arena, names, 8);
}

size_t agent_set_count(AgentSet agents)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(agents.bits); i++)
        count += (size_t)__builtin_popcountll(agents.bits[i]);
    return count;
}

bool agent_sets_meet(AgentSet a, AgentSet b)
{
    for (size_t i = 0; i < COUNT_OF(a.bits); i++)
        if (a.bits[i] & b.bits[i])
            return true;
    return false;
}

Str checker_skill_names(const Checker *c, Skills skills)
{
    Strs names = {0};
    FOR_EACH (skill, skills)
        PUSH(c->arena, names, fmt(c->arena, "'{}'", skill->name));
    return strs_sentence(c->arena, strs_unique(c->arena, names), 4);
}
