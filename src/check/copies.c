// Skills that exist more than once.
#include "base/utf8.h"
#include "check/similarity.h"

static void name_shadow_of(Checker *c, const Item *loser)
{
    const Item *winner = loser->winner;
    if (!winner || str_eq(winner->asset->content_hash, loser->asset->content_hash))
        return;
    bool pending = winner->status.state == STATE_UNTRUSTED && loser->status.state < STATE_UNTRUSTED;
    Finding *f = report(c, "'{}' in {} {} by the {} copy in {} ({})", loser->name,
                        shown(c->loadout, loser->path),
                        pending ? "will be shadowed, once this folder is trusted," : "is shadowed",
                        scope_name(winner->level), shown(c->loadout, winner->path), loser->lost_by);
    involve_file(c, f, winner->asset);
    involve_file(c, f, loser->asset);
    agent_set_add(&f->agents, loser->agent);
    cite(c, f, winner->path, field_line(winner->asset, "name"), S("wins"));
    cite(c, f, loser->path, field_line(loser->asset, "name"), S("loses"));
    const Item *own = asset_plugin(loser->asset) ? winner : loser;
    suggest_edit(c, f, own->asset,
                 prose(fmt(c->arena, "Rename or remove {}", shell_path(c->loadout, own->path))));
    Strs paths = fingerprint_paths(c, winner->asset->path);
    FOR_EACH (path, paths)
        seal_skills(c, f, path);
}

static void name_shadow(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents)
        FOR_EACH (item, agent->skills)
            name_shadow_of(c, item);
}

// The copies of one entry of loadout.lock are one installation, which `sync` keeps alike.
static bool are_one_installation(const Asset *a, const Asset *b)
{
    return str_is(str(a->source), "loadout-lock") && str_is(str(b->source), "loadout-lock") &&
           asset_in_project(a) == asset_in_project(b) && str_eq(a->name, b->name);
}

static bool lists_several_installations(Items copies)
{
    FOR_EACH (item, copies)
        if (item_index && !are_one_installation(item->asset, copies.at[0]->asset))
            return true;
    return false;
}

static bool are_several_installations(Skills copies)
{
    FOR_EACH (skill, copies)
        if (skill_index && !are_one_installation(skill, copies.at[0]))
            return true;
    return false;
}

static void report_double_load(Checker *c, Items copies)
{
    const Agent *agent = copies.at[0]->agent;
    Finding *f = report(c, "{} lists the same skill, '{}', {} times", agent->harness->name,
                        copies.at[0]->asset->name, copies.len);
    agent_set_add(&f->agents, agent);
    Strs plain = {0};
    FOR_EACH (item, copies) {
        involve_file(c, f, item->asset);
        cite(c, f, item->path, 0, fmt(c->arena, "listed as {}", item->name));
        if (!asset_plugin(item->asset) && !asset_is_system(item->asset))
            PUSH(c->arena, plain, shell_path(c->loadout, item->path));
    }
    SORT(f->contributors, str_compare);
    if (plain.len)
        suggest_prose(c, f,
                      plain.len == copies.len ? "Keep only one of {}"
                                              : "Remove {}, or turn the other copy off",
                      strs_sentence(c->arena, plain, 4));
    FOR_EACH (item, copies)
        if (asset_plugin(item->asset) && (plain.len || item_index))
            suggest(c, f, item->plugin->off);
    seal_skills(c, f, str(agent->harness->id));
}

static void double_load(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents) {
        Map by_hash = {0};
        FOR_EACH (item, agent->skills)
            if (item->kind == ITEM_SKILL && item_is_effective(item))
                GROUP(c->arena, &by_hash, item->asset->content_hash, Items, item);
        FOR_EACH (group, by_hash.items)
            if (lists_several_installations(*(const Items *)group.value))
                report_double_load(c, *(const Items *)group.value);
    }
}

static bool intersect(AgentSet a, AgentSet b)
{
    for (size_t i = 0; i < COUNT_OF(a.bits); i++)
        if (a.bits[i] & b.bits[i])
            return true;
    return false;
}

// Copies mostly reach the same agents, so pairs are compared by distinct sets of agents.
static bool always_load_together(Checker *c, Skills copies)
{
    Map sets = {0};
    FOR_EACH (skill, copies) {
        AgentSet *agents = NEW(c->arena, AgentSet);
        FOR_EACH (item, skill->items)
            if (item_is_effective(item))
                agent_set_add(agents, item->agent);
        *map_slot(c->arena, &sets, (Str){(const char *)agents, sizeof *agents}) = agents;
    }
    FOR_EACH (a, sets.items)
        FOR_EACH (b, sets.items)
            if (!intersect(*(const AgentSet *)a.value, *(const AgentSet *)b.value))
                return false;
    return true;
}

// Each agent keeps its own copy of a plugin, and nobody can link those together.
static bool are_all_in_stores(Skills copies)
{
    FOR_EACH (skill, copies)
        if (!asset_plugin(skill) && !asset_is_system(skill))
            return false;
    return true;
}

static bool is_installers(const Asset *skill)
{
    return str_is(str(skill->source), "skills-lock") && !str_starts(skill->name, "-");
}

static void exact_duplicate(Checker *c)
{
    FOR_EACH (group, c->active_by_hash.items) {
        Skills copies = *(const Skills *)group.value;
        if (!are_several_installations(copies) || are_all_in_stores(copies) ||
            (!c->loadout->is_authored && always_load_together(c, copies)))
            continue;
        Finding *f = report(c, "'{}' is {} {} times with the same content", copies.at[0]->name,
                            c->loadout->is_authored ? "there" : "installed", copies.len);
        FOR_EACH (skill, copies) {
            involve(c, f, skill);
            cite(c, f, skill->path, 0, S(""));
        }
        suggest_prose(c, f,
                      "Keep one copy, and link to its folder wherever another agent needs it");
        if (is_installers(copies.at[0]))
            suggest_prose(c, f,
                          "To drop copies that the installer made, use: npx skills remove {q}",
                          copies.at[0]->name);
        seal_skills(c, f, S(""));
    }
}

static void suggest_diff(Checker *c, Finding *f, const Asset *a, const Asset *b)
{
    suggest_command(c, f, "diff {} {}", shell_path(c->loadout, a->path),
                    shell_path(c->loadout, b->path));
}

static void near_duplicate(Checker *c)
{
    Resemblances resemblances = find_resemblances(c);
    FOR_EACH (alike, resemblances) {
        Finding *f = add_finding(c, S(""));
        FOR_EACH (hash, alike.hashes)
            FOR_EACH (skill, *(const Skills *)map_get(&c->active_by_hash, hash)) {
                involve(c, f, skill);
                cite(c, f, skill->path, 0, S(""));
            }
        const Asset *first = f->skills.at[0];
        const Asset *last = LAST(f->skills);
        size_t percent = (size_t)(alike.similarity * 100 + 1e-9);
        f->message =
            alike.hashes.len == 2
                ? fmt(c->arena, "'{}' and '{}' are {}% alike", first->name, last->name, percent)
                : fmt(c->arena, "{n} skills are linked by being {}% or more alike: {}",
                      f->skills.len, percent, skill_names(c, f->skills));
        suggest_diff(c, f, first, last);
        suggest_prose(c, f, "If they do one job, remove all but one");
        seal_hashes(c, f, alike.hashes, S(""));
    }
}

// An agent that sees two of them has either a shadow or two different listed names.
static bool any_agent_loads_two(Skills copies)
{
    AgentSet has_one = {0};
    FOR_EACH (skill, copies)
        FOR_EACH (item, skill->items) {
            if (item->status.state > STATE_SHADOWED || item->source->prefixed ||
                item->agent->harness->collision == ALL_KEPT)
                continue;
            if (agent_set_has(has_one, item->agent))
                return true;
            agent_set_add(&has_one, item->agent);
        }
    return false;
}

static size_t lines_not_shared(Str a, Str b)
{
    Arena scratch = {0};
    Map balance = {0};
    FOR_EACH_FIELD (line, a, '\n')
        ++*OBTAIN(&scratch, &balance, line, long);
    FOR_EACH_FIELD (line, b, '\n')
        --*OBTAIN(&scratch, &balance, line, long);
    size_t count = 0;
    FOR_EACH (line, balance.items)
        count += (size_t)MAX(*(long *)line.value, -*(long *)line.value);
    arena_free(&scratch);
    return count;
}

static int newest_first(const void *a, const void *b)
{
    return ORDER((*(const Asset *const *)b)->modified, (*(const Asset *const *)a)->modified);
}

static void report_diverged(Checker *c, Skills copies, const Asset *different)
{
    const Asset *first = copies.at[0];
    Finding *f = add_finding(c, S(""));
    bool descriptions_differ = false;
    FOR_EACH (skill, copies) {
        involve(c, f, skill);
        descriptions_differ |= !str_eq(skill->description, first->description);
    }
    Str size = copies.len > 2
                   ? S("")
                   : fmt(c->arena, ", {n} line{s} not shared",
                         lines_not_shared(first->document.text, different->document.text));
    f->message =
        fmt(c->arena, "{} copies of '{}' have drifted apart ({}{})", copies.len, first->name,
            descriptions_differ ? "descriptions differ" : "same description", size);
    suggest_diff(c, f, first, different);
    SORT(copies, newest_first);
    FOR_EACH (skill, copies) {
        cite(c, f, skill->path, 0,
             fmt(c->arena, "modified {}", local_time(c->arena, skill->modified, true)));
        suggest_edit(c, f, skill,
                     prose(S("Keep one copy, and replace the others with links to its folder")));
    }
    seal_skills(c, f, S(""));
}

static void diverged_copies(Checker *c)
{
    Map plain_names = {0};
    FOR_EACH (skill, c->active)
        if (!asset_plugin(skill))
            map_add(c->arena, &plain_names, skill->name);
    // Two plugins may each have a skill called "setup" without either being a copy.
    Map by_name = {0};
    FOR_EACH (skill, c->active) {
        const Plugin *plugin = map_get(&plain_names, skill->name) ? NULL : asset_plugin(skill);
        if (asset_is_skill_md(skill))
            GROUP(c->arena, &by_name,
                  fmt(c->arena, "{}\n{}", skill->name, plugin ? plugin->name : S("")), Skills,
                  skill);
    }
    FOR_EACH (group, by_name.items) {
        Skills copies = *(const Skills *)group.value;
        const Asset *different = NULL;
        FOR_EACH (skill, copies)
            different = str_eq(skill->content_hash, copies.at[0]->content_hash) ? different : skill;
        if (different && !any_agent_loads_two(copies))
            report_diverged(c, copies, different);
    }
}

const Check COPY_CHECKS[] = {
    {"name-shadow", SEVERITY_WARNING, FACT_PRECEDENCE, "A skill loses its name to a different one",
     "Two skills or commands with different content are listed under one name, and the agent keeps "
     "only one.",
     "Rename or remove the one that loses.", .run = name_shadow, .scan_only = true},
    {"double-load", SEVERITY_ERROR, FACT_PRECEDENCE, "One agent lists the same skill twice",
     "Two files with the same content are both listed, so the skill is paid for twice and competes "
     "with itself. Two links to one file do not count.",
     "Keep one. If a copy is a plugin's, turn the plugin off or remove the plain copy.",
     .run = double_load, .scan_only = true},
    {"exact-duplicate", SEVERITY_WARNING, 0, "The same skill is stored in several places",
     "Identical copies serve different agents, or one is never used. They will drift apart at the "
     "first edit.",
     "Keep one copy and link to its folder.", .run = exact_duplicate},
    {"near-duplicate", SEVERITY_WARNING, 0, "Two skills are almost the same",
     "Their runs of five words overlap by at least [thresholds] near_duplicate (Jaccard index).",
     "Compare them, and remove one.", .run = near_duplicate},
    {"diverged-copies", SEVERITY_WARNING, 0, "Copies of one skill have drifted apart",
     "Skills of one name differ, and no agent has to choose between them, so agents follow "
     "different versions.",
     "Compare them, keep one, and link the rest. For a plugin's copy, update the plugin.",
     .run = diverged_copies, .scan_only = true},
    {0},
};
