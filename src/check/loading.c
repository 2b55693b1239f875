// Skills that an agent does not load, or loads as something else, and files that cannot be read.
#include "check/checker.h"

static bool is_lost(const Item *item)
{
    Status status = item->status;
    // Among subagents and commands, a file with no frontmatter is usually just a README.
    bool is_meant =
        item->kind == ITEM_SKILL || (item->source && item->asset->document.fence != FENCE_NONE);
    if (!is_meant || (status.cause != CAUSE_OTHER && status.cause != CAUSE_DEPTH))
        return false;
    // How deep an unverified harness searches is a guess, and a plugin's layout is its author's
    // choice.
    bool is_guess =
        status.cause == CAUSE_DEPTH && !(item->agent->harness->verified & FACT_PRECEDENCE);
    return status.state == STATE_REJECTED ||
           (status.state == STATE_IGNORED && (!item->plugin || item->agent->loadout->is_authored) &&
            !is_guess);
}

// What was judged: where the file sits in its skills folder, and its frontmatter.
static void seal_placement(Checker *c, Finding *f, const Item *item)
{
    seal_texts(c, f,
               STRS(c->arena, path_below(item->path, item->root), item->asset->document.block),
               item->asset->name);
}

static void not_loaded_skill(Checker *c, const Asset *asset)
{
    Items lost = {0};
    AgentSet loading = {0};
    FOR_EACH (item, asset->items) {
        if (is_lost(item))
            PUSH(c->arena, lost, item);
        else if (item->status.state <= STATE_UNTRUSTED)
            agent_set_add(&loading, item->agent);
    }
    if (!lost.len)
        return;
    Finding *f = add_finding(c, S(""));
    involve_file(c, f, asset);
    FOR_EACH (item, lost) {
        bool is_news = item_index == 0 || !str_eq(item->status.reason, lost.at[0]->status.reason);
        agent_set_add(&f->agents, item->agent);
        if (is_news)
            cite(c, f, item->path, item->status.line,
                 item_index
                     ? fmt(c->arena, "{}: {}", item->agent->harness->name, item->status.reason)
                     : S(""));
        suggest_edit(c, f, asset, item->status.fix);
    }
    Str others =
        agent_count(loading) ? fmt(c->arena, ". It loads in {}", agent_names(c, loading)) : S("");
    f->message = fmt(c->arena, "'{}' is not loaded by {}: {}{}", asset->name,
                     agent_names(c, f->agents), lost.at[0]->status.reason, others);
    seal_placement(c, f, lost.at[0]);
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
            f = f ? f : add_finding(c, S(""));
            agent_set_add(&f->agents, agent);
            suggest(c, f, agent_link_fix(c->loadout, agent, shared.folder, shared.level));
            if (map_add(c->arena, &cited, shared.skill->path)) {
                involve_file(c, f, shared.skill);
                cite(c, f, shared.folder, 0, S(""));
            }
        }
    }
    if (!f)
        return;
    f->severity = SEVERITY_NOTE;
    f->message = fmt(c->arena, "{n} skill{s} in .agents/skills {} out of the reach of {}: {}",
                     f->skills.len, f->skills.len == 1 ? "is" : "are", agent_names(c, f->agents),
                     skill_names(c, f->skills));
    seal_texts(c, f, f->names, S("out-of-reach"));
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
        if ((item->kind == ITEM_SUBAGENT && !c->loadout->is_authored) ||
            !item->misreading.cause.len || item->status.state > STATE_UNTRUSTED)
            continue;
        agent_set_add(&agents, item->agent);
        worst = !worst || item->misreading.guard_lost > worst->misreading.guard_lost ? item : worst;
    }
    if (!worst)
        return;
    Misreading misreading = worst->misreading;
    Finding *f = report(
        c, "{} {} '{}' with the description '{}': {}{}", agent_names(c, agents),
        agent_count(agents) == 1 ? "lists" : "list", asset->name, worst->description,
        misreading.cause,
        misreading.guard_lost ? ". Its " GUARD_KEY " guard is lost, so the model can call it" : "");
    f->severity = misreading.guard_lost ? SEVERITY_ERROR : SEVERITY_WARNING;
    f->agents = agents;
    involve_file(c, f, asset);
    cite_line(c, f, asset, misreading.line);
    suggest_edit(c, f, asset, misreading.fix);
    seal_texts(c, f, STRS(c->arena, asset->document.block), asset->name);
}

static void misread(Checker *c)
{
    FOR_EACH (asset, c->loadout->assets)
        misread_file(c, asset);
}

static Finding *report_problem(Checker *c, const char *format, Problem problem)
{
    Finding *f =
        report(c, format, shown(c->loadout, problem.path), error_text(c->arena, problem.error));
    if (problem.agent)
        agent_set_add(&f->agents, problem.agent);
    involve_path(c, f, problem.path);
    cite(c, f, problem.path, problem.error.line, S(""));
    Strs paths = fingerprint_paths(c, problem.path);
    FOR_EACH (path, paths)
        seal_hashes(c, f, (Strs){0}, path);
    return f;
}

static void broken_symlink(Checker *c)
{
    FOR_EACH (problem, c->loadout->problems) {
        if (problem.kind != PROBLEM_BROKEN_LINK)
            continue;
        Finding *f = report_problem(c, "{} is a broken link: {}", problem);
        if (plugin_is_stored(problem.plugin))
            suggest_prose(c, f, "Reinstall the plugin {q}", problem.plugin->id);
        else
            suggest(c, f, fix_edit(c->loadout->context, edit_remove(problem.path)));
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
            suggest(c, f, plugin_update_fix(c->arena, problem.plugin));
        else if (problem.error.line)
            suggest_prose(c, f, "Repair line {} of {}", problem.error.line,
                          shell_path(c->loadout, problem.path));
        else
            suggest_command(c, f, "ls -ld {}", shell_path(c->loadout, problem.path));
    }
}

const Check LOADING_CHECKS[] = {
    {"skill-not-loaded", SEVERITY_WARNING, 0, "An agent refuses a skill, or never sees it",
     "The file is in one of the agent's skill folders, but the agent rejects it (a BOM, bad YAML, "
     "a length limit) or does not look there (a wrong file name, too deep, a linked file). It is a "
     "note when a skill in .agents/skills is only out of an agent's reach.",
     "Apply the fix in the finding. 'loadout why NAME' shows each agent's view.",
     .run = not_loaded},
    {"skill-misread", SEVERITY_WARNING, 0,
     "An agent lists a skill with other text than was written",
     "The description is cut at ' #' or '---', or the agent gives up on the frontmatter and uses "
     "the body's first line. It is an error when that also loses " GUARD_KEY ".",
     "Quote the value, or repair the frontmatter.", .run = misread},
    {"broken-symlink", SEVERITY_ERROR, 0, "A link in a skills folder leads nowhere",
     "Its target does not exist, or it leads round in a loop. Agents skip it silently.",
     "Remove the link, or restore its target.", .run = broken_symlink, .harm = HARM_BROKEN_LINK},
    {"unreadable-skill", SEVERITY_WARNING, 0, "A file could not be read, so it was not checked",
     "A skill, bundled, instruction, settings or lock file is malformed, is not a regular file, is "
     "over a size limit, or may not be read.",
     "Look at the file's type, size and permissions.", .run = unreadable},
    {0},
};
