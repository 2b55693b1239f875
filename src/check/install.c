// The inventory against what the project wants: skills that are declared and missing, copies that
// differ, and agents that do not see a skill or see it twice. These run after the checks of loading
// and of copies, and keep quiet about what those have already reported.
#include "check/install.h"

enum { MOST_NAMED = 5 };

void finding_set_fault(Checker *c, Finding *f, InstallFault fault, const InventorySkill *skill)
{
    InventorySkills *skills =
        f->detail ? (InventorySkills *)f->detail : NEW(c->arena, InventorySkills);
    PUSH(c->arena, *skills, skill);
    f->kind = (int)fault;
    f->detail = skills;
}

void finding_add_copy(Checker *c, Finding *f, const SkillCopy *copy)
{
    Str path = copy->skill ? copy->skill->path : path_join(c->arena, copy->folder, S("SKILL.md"));
    if (copy->skill) {
        finding_add_skill(c, f, copy->skill);
    } else {
        finding_add_path(c, f, path);
        PUSH(c->arena, f->names, copy->name);
    }
    finding_cite(c, f, path, 0, S(""));
}

bool skill_is_installed(const InventorySkill *skill)
{
    FOR_EACH (copy, skill->copies)
        if (copy->is_installed)
            return true;
    return false;
}

static void suggest_sync(Checker *c, Finding *f, const Inventory *inventory)
{
    finding_add_command(c, f, "loadout sync{}", scope_option(inventory->scope));
}

// lockfile-drift reports one that is locked.
static void report_if_missing(Checker *c, const Inventory *inventory, const InventorySkill *skill)
{
    if (!skill->declared || skill->locked || skill_is_installed(skill))
        return;
    Str ledger = inventory->scope->files->ledger.file;
    Finding *f = finding_report(c, "'{}' is in {}, but is not installed", skill->name,
                                display_path(c->loadout, ledger));
    PUSH(c->arena, f->names, skill->name);
    finding_add_path(c, f, ledger);
    finding_cite(c, f, ledger, skill->declared->line, skill->name);
    suggest_sync(c, f, inventory);
    finding_set_fault(c, f, COPY_NOT_INSTALLED, skill);
    fingerprint_texts(c, f, STRS(c->arena, skill->declared->source), skill->name);
}

static void missing(Checker *c)
{
    FOR_EACH (inventory, c->loadout->inventories)
        FOR_EACH (item, inventory->skills.items)
            report_if_missing(c, inventory, item.value);
}

// What diverged-copies gives for the same copies, so that one ack serves both.
static Str diverged_fingerprint(Checker *c, const InventorySkill *skill)
{
    Checker other = {.arena = c->arena,
                     .loadout = c->loadout,
                     .settings = c->settings,
                     .check = check_find(c->arena, S("diverged-copies"))};
    Finding *f = finding_new(&other, S(""));
    Strs texts = {0};
    Strs wholes = {0};
    FOR_EACH (copy, skill->copies) {
        if (copy->skill) {
            PUSH(c->arena, texts, copy->skill->content_hash);
            PUSH(c->arena, wholes, skill_identity(c->arena, copy->skill));
        }
    }
    bool texts_differ = strs_unique(c->arena, texts).len > 1;
    fingerprint_hashes(&other, f, texts_differ ? texts : wholes, S(""));
    return f->fingerprint;
}

static void report_if_different(Checker *c, const Inventory *inventory, const InventorySkill *skill,
                                const Map *reported)
{
    if (skill->locked || !skill_copies_differ(skill))
        return;
    Str diverged = diverged_fingerprint(c, skill);
    if (map_get(reported, diverged))
        return;
    Finding *f = finding_report(c, "the copies of '{}' differ: {}", skill->name,
                                inventory_describe_copies(inventory, skill));
    Strs hashes = {0};
    Strs lf_hashes = {0};
    FOR_EACH (copy, skill->copies) {
        finding_add_copy(c, f, copy);
        PUSH(c->arena, lf_hashes, copy->lf_hash);
        PUSH(c->arena, hashes, copy->tree.hash);
    }
    finding_add_advice(c, f, "Choose one, and spread it with 'loadout sync{} --force --prefer DIR'",
                       scope_option(inventory->scope));
    finding_set_fault(c, f, COPY_DIFFERS_FROM_OTHERS, skill);
    fingerprint_texts(c, f, strs_unique(c->arena, lf_hashes), skill->name);
    fingerprint_texts(c, f, strs_unique(c->arena, hashes), skill->name);
    PUSH(c->arena, f->older_fingerprints, diverged);
}

static void copies_differ(Checker *c)
{
    Map reported = {0};
    FOR_EACH (finding, c->findings)
        if (finding->family == FAMILY_COPIES)
            map_add(c->arena, &reported, finding->fingerprint);
    FOR_EACH (inventory, c->loadout->inventories)
        FOR_EACH (item, inventory->skills.items)
            report_if_different(c, inventory, item.value, &reported);
}

static void report_lost_bits(Checker *c, const Inventory *inventory, const SkillCopy *copy)
{
    Finding *f =
        finding_report(c, "'{}' was locked with {} executable, but is not so in {}", copy->name,
                       strs_sentence(c->arena, copy->lost_executables, MOST_NAMED),
                       shown(c->loadout, copy->folder));
    finding_add_copy(c, f, copy);
    suggest_sync(c, f, inventory);
    finding_set_fault(c, f, COPY_LOST_EXECUTE_BIT, map_get(&inventory->skills, copy->name));
    fingerprint_texts(c, f, copy->lost_executables, copy->name);
}

static void lost_execute_bit(Checker *c)
{
    FOR_EACH (inventory, c->loadout->inventories)
        FOR_EACH (item, inventory->copies.items)
            if (((const SkillCopy *)item.value)->lost_executables.len)
                report_lost_bits(c, inventory, item.value);
}

// The paths of the skills for which an earlier finding says why this agent does not load them.
static Map explained_for(Checker *c, const Agent *agent)
{
    Map paths = {0};
    FOR_EACH (finding, c->findings) {
        if (finding->family != FAMILY_SPEC &&
            (finding->family != FAMILY_LOADING || !agent_set_has(finding->agents, agent)))
            continue;
        FOR_EACH (skill, finding->skills)
            FOR_EACH (item, skill->items)
                if (finding->family == FAMILY_LOADING ||
                    (item->agent == agent && item->status.state == STATE_REJECTED))
                    map_add(c->arena, &paths, skill->path);
    }
    return paths;
}

// The user has switched it off; or it is not the installer's, and `why` has the agent's reason.
static bool is_passed_over(const InventorySkill *skill, const Asset *copy, const Agent *agent)
{
    bool is_managed = skill->locked || skill->declared;
    FOR_EACH (item, copy->items)
        if (item->agent == agent && (!is_managed || item->status.state == STATE_DISABLED))
            return true;
    return false;
}

static bool is_hidden_from(const InventorySkill *skill, const Agent *agent, const Map *explained)
{
    Str id = str(agent->harness->id);
    if (!skill_is_installed(skill) || !strs_have(skill->wanted_by, id) ||
        strs_have(skill->reached_by, id))
        return false;
    FOR_EACH (copy, skill->copies)
        if (copy->skill &&
            (map_get(explained, copy->skill->path) || is_passed_over(skill, copy->skill, agent)))
            return false;
    return true;
}

// One finding for all the skills, so that a long list is one note.
static Finding *report_for_agent(Checker *c, const Agent *agent, InstallFault fault,
                                 InventorySkills skills)
{
    Finding *f = finding_new(c, S(""));
    agent_set_add(&f->agents, agent);
    FOR_EACH (skill, skills) {
        PUSH(c->arena, f->names, skill->name);
        finding_add_path(c, f, skill->copies.at[0]->folder);
        finding_cite(c, f, path_join(c->arena, skill->copies.at[0]->folder, S("SKILL.md")), 0,
                     S(""));
        finding_set_fault(c, f, fault, skill);
    }
    fingerprint_texts(c, f, f->names, str(agent->harness->id));
    return f;
}

static void report_hidden_from(Checker *c, const Inventory *inventory, const Agent *agent)
{
    Map explained = explained_for(c, agent);
    InventorySkills hidden = {0};
    FOR_EACH (item, inventory->skills.items)
        if (is_hidden_from(item.value, agent, &explained))
            PUSH(c->arena, hidden, item.value);
    if (!hidden.len)
        return;
    Finding *f = report_for_agent(c, agent, COPY_NOT_VISIBLE, hidden);
    f->message =
        fmt(c->arena, "{} does not see {n} skill{s} that this {} has: {}", agent->harness->name,
            hidden.len, inventory->scope->level == LEVEL_USER ? "home folder" : "project",
            strs_sentence(c->arena, f->names, MOST_NAMED));
    finding_add_command(c, f, "loadout why{} --harness {} -- {q}", scope_option(inventory->scope),
                        agent->harness->id, hidden.at[0]->name);
}

// An agent that is started further down may not look as far up as the project's root.
static bool is_seen_from_root(const Checker *c, const Inventory *inventory)
{
    return inventory->scope->level == LEVEL_USER ||
           str_eq(c->loadout->root, inventory->scope->root);
}

static void not_visible(Checker *c)
{
    FOR_EACH (inventory, c->loadout->inventories)
        FOR_EACH (agent, c->loadout->agents)
            if (is_seen_from_root(c, inventory))
                report_hidden_from(c, inventory, agent);
}

// double-load and name-shadow report the skills that are not locked.
static void report_listed_twice(Checker *c, const Inventory *inventory, const Agent *agent)
{
    Str id = str(agent->harness->id);
    InventorySkills doubled = {0};
    FOR_EACH (item, inventory->skills.items) {
        const InventorySkill *skill = item.value;
        if (skill->locked && skill->copies.len > 1 && strs_have(skill->locked->targets, id) &&
            skill_copies_read_by(c->arena, skill, id).len > 1)
            PUSH(c->arena, doubled, skill);
    }
    if (!doubled.len)
        return;
    Finding *f = report_for_agent(c, agent, COPY_LISTED_TWICE, doubled);
    f->message =
        fmt(c->arena, "{} reads two copies of {n} installed skill{s}: {}", agent->harness->name,
            doubled.len, strs_sentence(c->arena, f->names, MOST_NAMED));
    finding_add_advice(c, f, "Add them again with --strategy symlink");
}

static void listed_twice(Checker *c)
{
    FOR_EACH (inventory, c->loadout->inventories)
        FOR_EACH (agent, c->loadout->agents)
            report_listed_twice(c, inventory, agent);
}

const Check INSTALL_CHECKS[] = {
    {.id = "install-missing",
     .severity = SEVERITY_NOTE,
     .summary = "A skill of the manifest is not installed",
     .cause =
         "It is in the [skills] table of loadout.toml, but in no agent's folder, and not locked.",
     .cure = "Run 'loadout sync'.",
     .run = missing,
     .scan_only = true},
    {.id = "install-copies-differ",
     .severity = SEVERITY_NOTE,
     .summary = "Skill folders of one name hold different files",
     .cause = "The skill is not locked, so 'loadout sync' cannot tell which copy is meant.",
     .cure = "Run 'loadout sync --force --prefer DIR' with the copy to keep.",
     .run = copies_differ,
     .scan_only = true},
    {.id = "install-lost-execute-bit",
     .severity = SEVERITY_NOTE,
     .summary = "An installed script is no longer executable",
     .cause = "loadout.lock lists the file as executable. An archive, or git on Windows, may have "
              "dropped the bit.",
     .cure = "Run 'loadout sync'.",
     .run = lost_execute_bit,
     .scan_only = true},
    {.id = "install-not-visible",
     .severity = SEVERITY_NOTE,
     .summary = "One of the project's agents does not see some of its skills",
     .cause = "The skills are in no folder that the agent reads, or are switched off for it. The "
              "agents are a skill's own in the manifest or the lockfile, or else the project's.",
     .cure =
         "Run 'loadout sync', or name the agents that should have skills in [install] harnesses.",
     .run = not_visible,
     .scan_only = true},
    {.id = "install-listed-twice",
     .severity = SEVERITY_NOTE,
     .rests_on = FACT_PRECEDENCE,
     .summary = "An agent reads two copies of an installed skill",
     .cause = "It reads the folders of two agents that the skill was copied to.",
     .cure = "Add the skill again with --strategy symlink.",
     .run = listed_twice,
     .scan_only = true},
    {0},
};
