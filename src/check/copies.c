// Skills that exist more than once. skills_are_same() decides what a copy is: two skills with one
// SKILL.md and different scripts are not copies, but have drifted apart or shadow each other.

#include "check/copy_choices.h"
#include "check/similarity.h"
#include "model/rules/skills.h"

// The skills that share one SKILL.md, whatever their other files. drskill and loadout 0.1.0 take
// them all for copies, so an ack may be of their exact-duplicate, or of their double-load in one
// agent.
typedef struct {
    Strs hashes;
    Str fingerprint; // Of that finding
} Lookalikes;

static size_t times_listed(const Asset *skill, const Agent *agent)
{
    size_t count = 0;
    FOR_EACH (item, skill->items)
        if (item->agent == agent && item->kind == ITEM_SKILL && item_is_effective(item))
            count++;
    return count;
}

// Those that `agent` lists, or with NULL, all that are active. Each set is worked out once, since
// there may be a finding for every member.
static const Lookalikes *lookalikes_of(Checker *c, const Asset *skill, const Agent *agent)
{
    FingerprintInput input = {.check_id = S("exact-duplicate"), .has_extra = true};
    if (agent) {
        input.check_id = S("double-load");
        input.extra = str(agent->harness->id);
    }
    Str key = fmt(c->arena, "{} {}", skill->content_hash, input.extra);
    Lookalikes *found = OBTAIN(c->arena, &c->lookalikes, key, Lookalikes);
    const Skills *active = map_get(&c->active_by_hash, skill->content_hash);
    if (found->fingerprint.len || !active)
        return found;
    FOR_EACH (other, *active) {
        size_t count = agent ? times_listed(other, agent) : 1;
        for (size_t i = 0; i < count; i++)
            PUSH(c->arena, found->hashes, other->content_hash);
    }
    input.fields = found->hashes;
    found->fingerprint = drskill_fingerprint(c->arena, input);
    return found;
}

static void add_lookalike_fingerprint(Checker *c, Finding *f, const Agent *agent)
{
    const Lookalikes *lookalikes = lookalikes_of(c, f->skills.at[0], agent);
    if (lookalikes->hashes.len > 1)
        PUSH(c->arena, f->older_fingerprints, lookalikes->fingerprint);
}

// For a finding about skills that all have one SKILL.md, where their other files matter too.
static void fingerprint_by_bundles(Checker *c, Finding *f, Str extra)
{
    Strs identities = {0};
    FOR_EACH (skill, f->skills)
        PUSH(c->arena, identities, skill_identity(c->arena, skill));
    fingerprint_hashes(c, f, identities, extra);
    add_lookalike_fingerprint(c, f, NULL);
    FOR_EACH (agent, c->loadout->agents)
        if (agent_set_has(f->agents, agent))
            add_lookalike_fingerprint(c, f, agent);
}

static void report_shadow(Checker *c, const Item *loser, const Item *winner)
{
    const char *verb = "is shadowed";
    if (winner->status.state == STATE_UNTRUSTED &&
        state_is_better(loser->status.state, STATE_UNTRUSTED))
        verb = "will be shadowed, once this folder is trusted,";
    Finding *f = finding_report(c, "'{}' in {} {} by the {} copy in {} ({})", loser->name,
                                shown(c->loadout, loser->path), verb, scope_name(winner->level),
                                shown(c->loadout, winner->path), loser->lost_by);
    finding_add_asset(c, f, winner->asset);
    finding_add_asset(c, f, loser->asset);
    agent_set_add(&f->agents, loser->agent);
    finding_cite(c, f, winner->path, asset_key_line(winner->asset, "name"), S("wins"));
    finding_cite(c, f, loser->path, asset_key_line(loser->asset, "name"), S("loses"));
    const Item *own = asset_plugin(loser->asset) ? winner : loser;
    Str advice = fmt(c->arena, "Rename or remove {}", shell_path(c->loadout, own->path));
    finding_add_asset_fix(c, f, own->asset, fix_advice(advice));
    offer_keeping_one(c, f);
    Strs paths = checker_path_forms(c, winner->asset->path);
    if (str_eq(winner->asset->content_hash, loser->asset->content_hash)) {
        f->message =
            fmt(c->arena, "{}; they have the same SKILL.md, but other bundled files", f->message);
        fingerprint_by_bundles(c, f, paths.at[0]);
        return;
    }
    FOR_EACH (path, paths)
        fingerprint_skills(c, f, path);
}

static void name_shadow(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents)
        FOR_EACH (item, agent->skills)
            if (item->winner && !skills_are_same(item->winner->asset, item->asset))
                report_shadow(c, item, item->winner);
}

// The copies of one entry of loadout.lock are one installation, which `sync` keeps alike.
static bool are_one_installation(const Asset *a, const Asset *b)
{
    return a->locked_as.len && b->locked_as.len && asset_in_project(a) == asset_in_project(b) &&
           str_eq(a->name, b->name);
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

static bool serve_another_agent(Items copies)
{
    FOR_EACH (copy, copies)
        FOR_EACH (item, copy->asset->items)
            if (item->agent != copy->agent && item_is_effective(item))
                return true;
    return false;
}

static void report_double_load(Checker *c, Items copies)
{
    const Agent *agent = copies.at[0]->agent;
    Finding *f = finding_report(c, "{} lists the same skill, '{}', {} times", agent->harness->name,
                                copies.at[0]->asset->name, copies.len);
    agent_set_add(&f->agents, agent);
    if (!(agent->harness->verified & FACT_PRECEDENCE))
        f->severity = SEVERITY_WARNING;
    Strs plain = {0};
    FOR_EACH (item, copies) {
        finding_add_asset(c, f, item->asset);
        finding_cite(c, f, item->path, 0, fmt(c->arena, "listed as {}", item->name));
        if (!asset_plugin(item->asset) && !asset_is_system(item->asset))
            PUSH(c->arena, plain, shell_path(c->loadout, item->path));
    }
    SORT(f->contributors, str_compare);
    Str paths = strs_sentence(c->arena, plain, 4);
    if (plain.len == copies.len && serve_another_agent(copies))
        finding_add_advice(c, f,
                           "Keep one of {}, and replace each other folder with a link to its "
                           "folder, so that no agent loses the skill",
                           paths);
    else if (plain.len == copies.len)
        finding_add_advice(c, f, "Keep only one of {}", paths);
    else if (plain.len)
        finding_add_advice(c, f, "Remove {}, or turn the other copy off", paths);
    FOR_EACH (item, copies)
        if (asset_plugin(item->asset) && (plain.len || item_index))
            finding_add_fix(c, f, item->plugin->off);
    if (serve_another_agent(copies))
        offer_links_to_one(c, f);
    else
        offer_keeping_one(c, f);
    if (copies.len == lookalikes_of(c, copies.at[0]->asset, agent)->hashes.len)
        fingerprint_skills(c, f, str(agent->harness->id));
    else
        fingerprint_by_bundles(c, f, str(agent->harness->id));
}

static void double_load(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents) {
        Map by_identity = {0};
        FOR_EACH (item, agent->skills)
            if (item->kind == ITEM_SKILL && item_is_effective(item))
                GROUP(c->arena, &by_identity, skill_identity(c->arena, item->asset), Items, item);
        FOR_EACH (group, by_identity.items)
            if (lists_several_installations(*(const Items *)group.value))
                report_double_load(c, *(const Items *)group.value);
    }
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
            if (!agent_sets_meet(*(const AgentSet *)a.value, *(const AgentSet *)b.value))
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

static void report_duplicates(Checker *c, Skills copies)
{
    const Asset *first = copies.at[0];
    Finding *f = finding_report(c, "'{}' is {} {} times with the same content", first->name,
                                c->loadout->is_authored ? "there" : "installed", copies.len);
    FOR_EACH (skill, copies) {
        finding_add_skill(c, f, skill);
        finding_cite(c, f, skill->path, 0, S(""));
    }
    finding_add_advice(c, f,
                       "Keep one copy, and link to its folder wherever another agent needs it");
    offer_links_to_one(c, f);
    if (first->in_skills_lock && !str_starts(first->name, "-"))
        finding_add_advice(c, f,
                           "To drop copies that the installer made, use: npx skills remove {q}",
                           first->name);
    if (copies.len == lookalikes_of(c, first, NULL)->hashes.len)
        fingerprint_skills(c, f, S(""));
    else
        fingerprint_by_bundles(c, f, S(""));
}

static void exact_duplicate(Checker *c)
{
    Map by_identity = {0};
    FOR_EACH (skill, c->active)
        GROUP(c->arena, &by_identity, skill_identity(c->arena, skill), Skills, skill);
    FOR_EACH (group, by_identity.items) {
        Skills copies = *(const Skills *)group.value;
        if (!are_several_installations(copies) || are_all_in_stores(copies))
            continue;
        // Copies that always load together are double-load's.
        if (c->loadout->is_authored || !always_load_together(c, copies))
            report_duplicates(c, copies);
    }
}

static void add_diff_command(Checker *c, Finding *f, const Asset *a, const Asset *b)
{
    const Loadout *loadout = c->loadout;
    bool by_folder = str_eq(a->content_hash, b->content_hash) && a->folder.len && b->folder.len;
    const char *diff = by_folder ? "diff -r" : "diff";
    // PowerShell's own diff would compare the two names.
    if (quotes_for_powershell(c->arena))
        diff = "git diff --no-index";
    finding_add_command(c, f, "{} {} {}", diff,
                        shell_path(loadout, by_folder ? a->folder : a->path),
                        shell_path(loadout, by_folder ? b->folder : b->path));
}

static void near_duplicate(Checker *c)
{
    Resemblances resemblances = find_resemblances(c);
    FOR_EACH (alike, resemblances) {
        Finding *f = finding_new(c, S(""));
        FOR_EACH (hash, alike.hashes)
            FOR_EACH (skill, *(const Skills *)map_get(&c->active_by_hash, hash)) {
                finding_add_skill(c, f, skill);
                finding_cite(c, f, skill->path, 0, S(""));
            }
        const Asset *first = f->skills.at[0];
        const Asset *last = LAST(f->skills);
        size_t percent = (size_t)(alike.similarity * 100 + 1e-9);
        if (alike.hashes.len == 2)
            f->message =
                fmt(c->arena, "'{}' and '{}' are {}% alike", first->name, last->name, percent);
        else
            f->message = fmt(c->arena, "{n} skills are linked by being {}% or more alike: {}",
                             f->skills.len, percent, checker_skill_names(c, f->skills));
        add_diff_command(c, f, first, last);
        finding_add_advice(c, f, "If they do one job, remove all but one");
        fingerprint_hashes(c, f, alike.hashes, S(""));
    }
}

// An agent that sees two of them has either a shadow or two different listed names.
static bool any_agent_loads_two(Skills copies)
{
    AgentSet has_one = {0};
    FOR_EACH (skill, copies)
        FOR_EACH (item, skill->items) {
            if (!state_claims_name(item->status.state) || item->skill.source->prefixed ||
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

static Str describe_drift(Checker *c, Skills copies, const Asset *different)
{
    const Asset *first = copies.at[0];
    if (str_eq(first->content_hash, different->content_hash))
        return S("the same SKILL.md, but other bundled files");
    Str descriptions = S("same description");
    FOR_EACH (skill, copies)
        if (!str_eq(skill->description, first->description))
            descriptions = S("descriptions differ");
    if (copies.len > 2)
        return descriptions;
    return fmt(c->arena, "{}, {n} line{s} not shared", descriptions,
               lines_not_shared(first->document.text, different->document.text));
}

static void report_diverged(Checker *c, Skills copies, const Asset *different)
{
    const Asset *first = copies.at[0];
    Finding *f = finding_report(c, "{} copies of '{}' have drifted apart ({})", copies.len,
                                first->name, describe_drift(c, copies, different));
    FOR_EACH (skill, copies)
        finding_add_skill(c, f, skill);
    add_diff_command(c, f, first, different);
    offer_links_to_one(c, f);
    SORT(copies, newest_first);
    Fix fix = fix_advice(S("Keep one copy, and replace the others with links to its folder"));
    FOR_EACH (skill, copies) {
        Str time = local_time(c->arena, skill->modified, true);
        finding_cite(c, f, skill->path, 0, fmt(c->arena, "modified {}", time));
        finding_add_asset_fix(c, f, skill, fix);
    }
    if (str_eq(first->content_hash, different->content_hash))
        fingerprint_by_bundles(c, f, S(""));
    else
        fingerprint_skills(c, f, S(""));
}

static bool any_is_shadowed(Skills copies)
{
    FOR_EACH (skill, copies)
        FOR_EACH (item, skill->items)
            if (item->winner && !skills_are_same(item->winner->asset, skill))
                return true;
    return false;
}

// Where one agent loads two whose SKILL.md differ, name-shadow or near-duplicate speaks. The second
// reads only SKILL.md, so a difference in other files is left to name-shadow alone.
static void compare_namesakes(Checker *c, Skills copies)
{
    const Asset *other_text = NULL;
    const Asset *other_files = NULL;
    FOR_EACH (skill, copies) {
        if (!str_eq(skill->content_hash, copies.at[0]->content_hash))
            other_text = skill;
        else if (!skills_are_same(skill, copies.at[0]))
            other_files = skill;
    }
    if (other_text && !any_agent_loads_two(copies))
        report_diverged(c, copies, other_text);
    if (!other_text && other_files && !any_is_shadowed(copies))
        report_diverged(c, copies, other_files);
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
        if (!asset_is_skill_md(skill))
            continue;
        Str owner = S("");
        if (!map_get(&plain_names, skill->name))
            owner = asset_plugin(skill)->name;
        Str key = fmt(c->arena, "{}\n{}", skill->name, owner);
        GROUP(c->arena, &by_name, key, Skills, skill);
    }
    FOR_EACH (group, by_name.items)
        compare_namesakes(c, *(const Skills *)group.value);
}

const Check COPY_CHECKS[] = {
    {.id = "name-shadow",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_PRECEDENCE,
     .summary = "A skill loses its name to a different one",
     .cause = "Two skills or commands with different content are listed under one name, and the "
              "agent keeps only one.",
     .cure = "Rename or remove the one that loses.",
     .run = name_shadow,
     .scan_only = true},
    {.id = "double-load",
     .severity = SEVERITY_ERROR,
     .rests_on = FACT_PRECEDENCE,
     .summary = "One agent lists the same skill twice",
     .cause = "Two copies, the same in every file, are both listed, so the skill is paid for twice "
              "and competes with itself. Two links to one file do not count. It is a warning for "
              "an agent that was not seen to list both.",
     .cure = "Keep one, and link to it where another agent needs it. If a copy is a plugin's, turn "
             "the plugin off or remove the plain copy.",
     .run = double_load,
     .scan_only = true},
    {.id = "exact-duplicate",
     .severity = SEVERITY_WARNING,
     .summary = "The same skill is stored in several places",
     .cause = "Copies that are the same in every file serve different agents, or one is never "
              "used. They will drift apart at the first edit.",
     .cure = "Keep one copy and link to its folder.",
     .run = exact_duplicate},
    {.id = "near-duplicate",
     .severity = SEVERITY_WARNING,
     .summary = "Two skills are almost the same",
     .cause = "Their runs of five words overlap by at least [thresholds] near_duplicate (Jaccard "
              "index).",
     .cure = "Compare them, and remove one.",
     .run = near_duplicate},
    {.id = "diverged-copies",
     .severity = SEVERITY_WARNING,
     .summary = "Copies of one skill have drifted apart",
     .cause = "Skills of one name differ, in their SKILL.md or in a bundled file, and no agent has "
              "to choose between them, so agents follow different versions.",
     .cure = "Compare them, keep one, and link the rest. For a plugin's copy, update the plugin.",
     .run = diverged_copies,
     .scan_only = true},
    {0},
};
