// One skill file at a time, against the Agent Skills format and the token budgets.
#include "base/utf8.h"
#include "check/checker.h"
#include "resolve/repair.h"

enum { MAX_DESCRIPTION = 1024 };

static void conclude(Checker *c, Finding *f, const Asset *skill, size_t line, Fix fix)
{
    involve(c, f, skill);
    cite_line(c, f, skill, line);
    suggest_edit(c, f, skill, fix);
    seal_skills(c, f, S(""));
}

static Fix edit(Checker *c, const char *what, const Asset *skill)
{
    return prose(fmt(c->arena, "{} {}", what, shell_path(c->loadout, skill->path)));
}

static bool has_readable_frontmatter(const Asset *skill)
{
    return asset_is_skill_md(skill) && !failed(skill->document.error);
}

static void invalid_frontmatter(Checker *c, const Asset *skill)
{
    Error error = skill->document.error;
    if (!asset_is_skill_md(skill) || !failed(error))
        return;
    Finding *f = report(c, "the frontmatter of '{}' is not valid YAML ({})", skill->name,
                        error_text(c->arena, error));
    conclude(c, f, skill, error.line, frontmatter_fix(c->loadout, skill));
}

// A plugin that is one skill lives in a folder named for its version, and a linked file in any.
static bool has_folder_of_its_own(const Asset *skill)
{
    FOR_EACH (item, skill->items)
        if (item_is_installed(item) && !str_eq(path_parent(item->path), item->root))
            return str_is(path_name(skill->path), "SKILL.md");
    return false;
}

// Renaming the folder is safe only where nothing else leads to it and the name is free.
static bool can_rename_folder(Checker *c, const Asset *skill, Str target)
{
    FOR_EACH (item, skill->items)
        if (item->link_count)
            return false;
    return !files_within(c, target) && str_all(skill->name, LOWER DIGITS "-");
}

static void name_mismatch(Checker *c, const Asset *skill)
{
    Str folder = path_parent(skill->path);
    if (!has_readable_frontmatter(skill) || str_eq(skill->name, path_name(folder)) ||
        !has_folder_of_its_own(skill))
        return;
    Finding *f =
        report(c, "the name '{}' does not match its folder '{}'", skill->name, path_name(folder));
    Str target = path_join(c->arena, path_parent(folder), skill->name);
    Str rename = fmt(c->arena, "Set the name in {} to {q}", shell_path(c->loadout, skill->path),
                     path_name(folder));
    if (can_rename_folder(c, skill, target))
        rename = fmt(c->arena, "{}, or rename the folder to {q}", rename, skill->name);
    conclude(c, f, skill, field_line(skill, "name"), prose(rename));
}

static void missing_description(Checker *c, const Asset *skill)
{
    const Document *document = &skill->document;
    if (!has_readable_frontmatter(skill) || utf8_trim(skill->description).len)
        return;
    const Value *value = value_get(document->fields, "description");
    bool odd = !value_is_absent(value) && value->kind != VALUE_STRING;
    Str detail = odd ? fmt(c->arena, ": it is {}, not a string", value_describe(value))
                 : document->fence == FENCE_LATE
                     ? S(": blank space before the opening '---' hides its frontmatter")
                 : document->fence == FENCE_NONE ? S(": it has no frontmatter")
                                                 : S("");
    size_t line = field_line(skill, "description");
    Fix fix = odd ? quote_line_fix(c->loadout, skill, line)
              : document->fence != FENCE_CLOSED
                  ? frontmatter_fix(c->loadout, skill)
                  : edit(c, "Add a description that says when to use it to", skill);
    conclude(c, report(c, "'{}' has no description{}", skill->name, detail), skill, line, fix);
}

static void description_too_long(Checker *c, const Asset *skill)
{
    size_t length = skill->description.len > MAX_DESCRIPTION ? utf8_length(skill->description) : 0;
    if (!has_readable_frontmatter(skill) || length <= MAX_DESCRIPTION)
        return;
    Finding *f = report(c, "the description of '{}' has {n} characters; the limit is 1,024",
                        skill->name, length);
    conclude(c, f, skill, field_line(skill, "description"),
             edit(c, "Shorten the description in", skill));
}

// "python >= 3.9", "<5 minutes"
static bool is_comparison(Str after_bracket)
{
    Str operand = str_skip(after_bracket, str_span(after_bracket, " $"));
    return str_starts(after_bracket, "=") || is_digit(str_at(operand, 0));
}

static const Value *find_brackets(const Value *value)
{
    for (Str rest = value_text(value); rest.len;) {
        size_t at = str_span_not(rest, "<>");
        if (at < rest.len && !is_comparison(str_skip(rest, at + 1)))
            return value;
        rest = str_skip(rest, at + 1);
    }
    const Value *found = NULL;
    FOR_EACH (item, value_items(value))
        found = found ? found : find_brackets(item);
    FOR_EACH (member, value_members(value))
        found = found || str_is(member.key, "argument-hint") ? found : find_brackets(member.value);
    return found;
}

static void angle_brackets(Checker *c, const Asset *skill)
{
    const Value *value =
        has_readable_frontmatter(skill) ? find_brackets(skill->document.fields) : NULL;
    if (!value)
        return;
    Finding *f = report(c,
                        "the frontmatter of '{}' holds '<' or '>', which Anthropic's skill upload "
                        "refuses (one vendor's rule, not the format's)",
                        skill->name);
    conclude(c, f, skill, value->line,
             edit(c, "Remove the angle brackets from the frontmatter of", skill));
}

static void body_budget(Checker *c, const Asset *skill)
{
    size_t budget = c->settings->body_tokens_warn;
    if (skill->body_tokens <= budget)
        return;
    Finding *f = report(c, "the body of '{}' is {n} tokens, over the budget of {n}", skill->name,
                        skill->body_tokens, budget);
    f->amount = skill->body_tokens;
    conclude(c, f, skill, 0, edit(c, "Move text into bundled files, or trim", skill));
}

static bool is_offered_to(const Asset *tool, const Agent *agent)
{
    FOR_EACH (server, tool->items)
        if (server->agent == agent)
            return true;
    return false;
}

static void catalog_budget(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents) {
        size_t tokens = 0;
        Skills effective = {0};
        FOR_EACH (item, agent->skills) {
            if (item->kind == ITEM_SKILL && item_is_effective(item)) {
                tokens += item->manual || item->status.state == STATE_HIDDEN ? 0 : item->tokens;
                PUSH(c->arena, effective, item->asset);
            }
        }
        if (tokens <= c->settings->catalog_tokens_max)
            continue;
        Finding *f = report(
            c, "the {n} skill{s} of {} cost {n} tokens at every start, over the budget of {n}",
            effective.len, agent->harness->name, tokens, c->settings->catalog_tokens_max);
        FOR_EACH (skill, effective)
            involve_file(c, f, skill);
        FOR_EACH (tool, c->loadout->tools)
            if (is_offered_to(tool, agent))
                involve_file(c, f, tool);
        agent_set_add(&f->agents, agent);
        f->amount = tokens;
        suggest_command(c, f, "loadout list --tokens --harness {}", agent->harness->id);
        seal_skills(c, f, str(agent->harness->id));
    }
}

const Check SKILL_FILE_CHECKS[] = {
    {"spec-invalid-frontmatter", SEVERITY_ERROR, 0, "The frontmatter is not valid YAML",
     "The block between the --- lines does not parse, is not a mapping, is never closed, is "
     "UTF-16, or is over a limit. The commonest cause is ': ' in a description without quotes.",
     "Repair the line that the finding names.", .each_skill = invalid_frontmatter},
    {"spec-name-mismatch", SEVERITY_ERROR, 0, "The name is not the folder's name",
     "Claude Code lists a skill by its folder and most other agents by its name key, so it goes by "
     "two names. Cline drops it.",
     "Rename the folder or the skill.", .each_skill = name_mismatch, .judges_folder_name = true},
    {"spec-missing-description", SEVERITY_ERROR, 0, "The skill has no description",
     "The description is absent, blank or not a string. Most agents drop such a skill.",
     "Add a description that says when to use the skill.", .each_skill = missing_description},
    {"spec-description-too-long", SEVERITY_ERROR, 0, "The description is over 1,024 characters",
     "The format allows 1,024 code points. Copilot drops a skill with more, and Codex cuts it.",
     "Shorten it.", .each_skill = description_too_long},
    {0},
};

const Check UPLOAD_CHECKS[] = {
    {"frontmatter-angle-brackets", SEVERITY_WARNING, 0, "The frontmatter holds < or >",
     "Anthropic's skill upload refuses them; the format itself allows them. argument-hint and "
     "comparisons such as '>= 3.9' are exempt.",
     "Remove them, or set this check to \"off\" if you never upload skills.",
     .each_skill = angle_brackets},
    {0},
};

const Check BUDGET_CHECKS[] = {
    {"budget-catalog-tokens", SEVERITY_WARNING, 0, "An agent's skill list is over budget",
     "The names and descriptions that one agent is offered add up to more than [budget] "
     "catalog_tokens_max.",
     "Remove or hide skills, or shorten their descriptions.", .run = catalog_budget,
     .scan_only = true},
    {"budget-body-tokens", SEVERITY_WARNING, 0, "A skill's body is over budget",
     "The text after the frontmatter, which is sent whole at each use, is more than [budget] "
     "body_tokens_warn.",
     "Trim it, or move text into bundled files that are read on demand.",
     .each_skill = body_budget},
    {0},
};
