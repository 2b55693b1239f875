// Skills that an agent does not load, or loads as something else, and files that cannot be read.
#include "check/checker.h"
#include "model/rules/skills.h"

static bool is_lost(const Item *item)
{
    Status status = item->status;
    // Among subagents and commands, a file with no frontmatter is usually just a README.
    if (item->kind != ITEM_SKILL &&
        (!item->skill.source || item->asset->document.fence == FENCE_NONE))
        return false;
    if (status.cause != CAUSE_OTHER && status.cause != CAUSE_DEPTH)
        return false;
    if (status.state != STATE_IGNORED)
        return status.state == STATE_REJECTED;
    // How deep an unverified harness searches is a guess.
    if (status.cause == CAUSE_DEPTH && !(item->agent->harness->verified & FACT_PRECEDENCE))
        return false;
    // A plugin's layout is its author's choice, so only the author is told.
    return !item->plugin || item->agent->loadout->is_authored;
}

// What was judged: where the file sits in its skills folder, and its frontmatter.
static void fingerprint_placement(Checker *c, Finding *f, const Item *item)
{
    fingerprint_texts(
        c, f, STRS(c->arena, path_below(item->path, item->skill.root), item->asset->document.block),
        item->asset->name);
}

static void not_loaded_skill(Checker *c, const Asset *asset)
{
    Items lost = {0};
    AgentSet loading = {0};
    FOR_EACH (item, asset->items) {
        if (is_lost(item))
            PUSH(c->arena, lost, item);
        else if (item_is_active(item))
            agent_set_add(&loading, item->agent);
    }
    if (!lost.len)
        return;
    Finding *f = finding_new(c, S(""));
    finding_add_asset(c, f, asset);
    FOR_EACH (item, lost) {
        Status status = item->status;
        agent_set_add(&f->agents, item->agent);
        // The message gives the first reason, and the evidence any others.
        if (item_index == 0)
            finding_cite(c, f, item->path, status.line, S(""));
        else if (!str_eq(status.reason, lost.at[0]->status.reason))
            finding_cite(c, f, item->path, status.line,
                         fmt(c->arena, "{}: {}", item->agent->harness->name, status.reason));
        finding_add_asset_fix(c, f, asset, item->status.fix);
    }
    f->message = fmt(c->arena, "'{}' is not loaded by {}: {}", asset->name,
                     checker_agent_names(c, f->agents), lost.at[0]->status.reason);
    if (agent_set_count(loading))
        f->message =
            fmt(c->arena, "{}. It loads in {}", f->message, checker_agent_names(c, loading));
    fingerprint_placement(c, f, lost.at[0]);
}

static bool is_out_of_reach(const Agent *agent, SharedSkill shared, const Map *names)
{
    FOR_EACH (item, shared.skill->items)
        if (item->agent == agent)
            return false;
    Str folder = agent_skill_folder(agent, shared.level).path;
    return folder.len && !map_get(names, shared.skill->name) &&
           !map_get(names, path_name(shared.folder));
}

static void out_of_reach(Checker *c)
{
    Finding *f = NULL;
    Map cited = {0};
    FOR_EACH (agent, c->loadout->agents) {
        Map names = {0};
        FOR_EACH (item, agent->skills)
            map_add(c->arena, &names, item->asset->name);
        FOR_EACH (shared, c->loadout->shared) {
            if (!agent->detected || !is_out_of_reach(agent, shared, &names))
                continue;
            if (!f)
                f = finding_new(c, S(""));
            agent_set_add(&f->agents, agent);
            finding_add_fix(c, f, agent_link_fix(c->loadout, agent, shared.folder, shared.level));
            if (map_add(c->arena, &cited, shared.skill->path)) {
                finding_add_asset(c, f, shared.skill);
                finding_cite(c, f, shared.folder, 0, S(""));
            }
        }
    }
    if (!f)
        return;
    f->severity = SEVERITY_NOTE;
    f->message = fmt(c->arena, "{n} skill{s} in .agents/skills {} out of the reach of {}: {}",
                     f->skills.len, f->skills.len == 1 ? "is" : "are",
                     checker_agent_names(c, f->agents), checker_skill_names(c, f->skills));
    fingerprint_texts(c, f, f->names, S("out-of-reach"));
}

static void not_loaded(Checker *c)
{
    FOR_EACH (asset, c->loadout->assets)
        not_loaded_skill(c, asset);
    out_of_reach(c);
}

static void misread_file(Checker *c, const Asset *asset)
{
    const Item *worst = NULL;
    AgentSet agents = {0};
    FOR_EACH (item, asset->items) {
        if (item->kind == ITEM_SUBAGENT && !c->loadout->is_authored)
            continue;
        if (!item->skill.misreading.cause.len || !item_is_active(item))
            continue;
        agent_set_add(&agents, item->agent);
        if (!worst || (item->skill.misreading.guard_lost && !worst->skill.misreading.guard_lost))
            worst = item;
    }
    if (!worst)
        return;
    Misreading misreading = worst->skill.misreading;
    const char *verb = agent_set_count(agents) == 1 ? "lists" : "list";
    Finding *f = finding_report(c, "{} {} '{}' with the description '{}': {}",
                                checker_agent_names(c, agents), verb, asset->name,
                                worst->description, misreading.cause);
    if (misreading.guard_lost) {
        f->message = fmt(c->arena, "{}. Its " GUARD_KEY " guard is lost, so the model can call it",
                         f->message);
        f->severity = SEVERITY_ERROR;
    }
    f->agents = agents;
    finding_add_asset(c, f, asset);
    finding_cite_line(c, f, asset, misreading.line);
    finding_add_asset_fix(c, f, asset, misreading.fix);
    fingerprint_texts(c, f, STRS(c->arena, asset->document.block), asset->name);
}

static void misread(Checker *c)
{
    FOR_EACH (asset, c->loadout->assets)
        misread_file(c, asset);
}

static Finding *report_problem(Checker *c, const char *format, Problem problem)
{
    Finding *f = finding_report(c, format, shown(c->loadout, problem.path),
                                error_text(c->arena, problem.error));
    if (problem.agent)
        agent_set_add(&f->agents, problem.agent);
    finding_add_path(c, f, problem.path);
    finding_cite(c, f, problem.path, problem.error.line, S(""));
    Strs paths = checker_path_forms(c, problem.path);
    FOR_EACH (path, paths)
        fingerprint_hashes(c, f, (Strs){0}, path);
    return f;
}

static void broken_symlink(Checker *c)
{
    FOR_EACH (problem, c->loadout->problems) {
        if (problem.kind != PROBLEM_BROKEN_LINK)
            continue;
        Finding *f = report_problem(c, "{} is a broken link: {}", problem);
        if (plugin_is_stored(problem.plugin))
            finding_add_advice(c, f, "Reinstall the plugin {q}", problem.plugin->id);
        else
            finding_add_fix(c, f, fix_edit(c->loadout->context, edit_remove(problem.path)));
    }
}

static void unreadable(Checker *c)
{
    Map reported_as_mcp_config = {0};
    FOR_EACH (problem, c->loadout->problems)
        if (problem.kind == PROBLEM_MCP_CONFIG)
            map_add(c->arena, &reported_as_mcp_config, problem.path);
    FOR_EACH (problem, c->loadout->problems) {
        if (problem.kind != PROBLEM_UNREADABLE || map_get(&reported_as_mcp_config, problem.path))
            continue;
        Finding *f = report_problem(
            c, "{} could not be read in full, so it is not known to be clean: {}", problem);
        if (plugin_is_stored(problem.plugin))
            finding_add_fix(c, f, plugin_update_fix(c->arena, problem.plugin));
        else if (problem.error.line)
            finding_add_advice(c, f, "Repair line {} of {}", problem.error.line,
                               shell_path(c->loadout, problem.path));
        else if (quotes_for_powershell(c->arena))
            finding_add_command(c, f, "icacls {}", shell_path(c->loadout, problem.path));
        else
            finding_add_command(c, f, "ls -ld {}", shell_path(c->loadout, problem.path));
    }
}

const Check LOADING_CHECKS[] = {
    {.id = "skill-not-loaded",
     .severity = SEVERITY_WARNING,
     .summary = "An agent refuses a skill, or never sees it",
     .cause =
         "The file is in one of the agent's skill folders, but the agent rejects it (a BOM, bad "
         "YAML, a length limit) or does not look there (a wrong file name, too deep, a linked "
         "file). It is a note when a skill in .agents/skills is only out of an agent's reach.",
     .cure = "Apply the fix in the finding. 'loadout why NAME' shows each agent's view.",
     .run = not_loaded},
    {.id = "skill-misread",
     .severity = SEVERITY_WARNING,
     .summary = "An agent lists a skill with other text than was written",
     .cause = "The description is cut at ' #' or '---', or the agent gives up on the frontmatter "
              "and uses the body's first line. It is an error when that also loses " GUARD_KEY ".",
     .cure = "Quote the value, or repair the frontmatter.",
     .run = misread},
    {.id = "broken-symlink",
     .severity = SEVERITY_ERROR,
     .summary = "A link in a skills folder leads nowhere",
     .cause = "Its target does not exist, or it leads round in a loop. Agents skip it silently.",
     .cure = "Remove the link, or restore its target.",
     .run = broken_symlink,
     .harm = HARM_BROKEN_LINK},
    {.id = "unreadable-skill",
     .severity = SEVERITY_WARNING,
     .summary = "A file could not be read, so it was not checked",
     .cause = "A skill, bundled, instruction, settings or lock file is malformed, is not a regular "
              "file, is over a size limit, or may not be read.",
     .cure = "Look at the file's type, size and permissions.",
     .run = unreadable},
    {0},
};
