// Finds the permission rules that never apply. A rule for a command may hold a credential, so only
// its tool's name is ever quoted.
#include "resolve/permission_rules.h"

#include "base/nearest.h"
#include "base/sha256.h"
#include "base/utf8.h"
#include "resolve/hooks.h"
#include "resolve/settings.h"

// Past this many in a list, no more are worked out.
enum { MOST_FLAWS = 100 };

static void note_flaw(Review *v, Str flaw)
{
    if (!v->flaw.len)
        v->flaw = flaw;
}

static void give_up(Review *v, Str flaw, const char *advice)
{
    note_flaw(v, flaw);
    v->advice = str(advice);
}

static const PathTool *path_tool(const Review *v)
{
    FOR_ROWS (row, v->rules->path_tools, tool)
        if (str_is(v->rule.tool, row->tool))
            return row;
    return NULL;
}

// "Bash:*" and "Bash:npm test"
static void review_colon(Review *v)
{
    Str scope = v->rule.tool;
    Str tool = str_cut(&scope, ':');
    bool is_tool = str_in(tool, v->rules->tools) || str_in(tool, v->rules->former_tools);
    if (v->rule.form != RULE_WHOLE_TOOL || !scope.len || !is_tool)
        return;
    note_flaw(v, fmt(v->r->arena, "has a colon after {}, where only brackets may follow", tool));
    v->rule = permission_rule_parse(fmt(v->r->arena, "{}({})", tool, utf8_trim(scope)));
    v->is_guess = true;
}

static void review_brackets(Review *v)
{
    PermissionRule *rule = &v->rule;
    if (rule->form == RULE_UNCLOSED) {
        note_flaw(v, S("does not end with a closing bracket"));
        if (str_count(rule->scope, ')') > str_count(rule->scope, '('))
            v->advice = S("End the rule at its closing bracket, with one rule to a string");
        rule->form = RULE_SCOPED;
    }
    if (rule->form == RULE_SCOPED && (!rule->scope.len || str_is(rule->scope, ":*")))
        give_up(v, S("has nothing to match in its brackets"),
                "Put a pattern in the brackets, or leave them out to mean the whole tool");
    Str tool = utf8_trim(rule->tool);
    if (tool.len != rule->tool.len)
        note_flaw(v, S("has a space beside the tool's name"));
    rule->tool = tool;
}

// The tools of servers and of other programs have an underscore, and cannot be listed here.
static void review_foreign_tool(Review *v)
{
    Str name = v->rule.tool;
    bool is_servers = str_eat(&name, "mcp__");
    size_t server_end = is_servers ? str_find(name, S("__")) : NOT_FOUND;
    if (v->allows && str_has(str_take(name, server_end), "*"))
        give_up(v, S("has a wildcard in place of a tool or a server"),
                "Name each tool, or one server's tools as mcp__SERVER__*");
    else if (is_servers && v->rule.form == RULE_SCOPED && (v->allows || server_end == NOT_FOUND))
        give_up(v, S("has brackets after a server's name"),
                "Write it as mcp__SERVER or mcp__SERVER__TOOL");
}

static void review_unknown_tool(Review *v)
{
    Arena *arena = v->r->arena;
    Str tool = v->rule.tool;
    Str meant = slip_of(tool, strs_split(arena, str(v->rules->tools), ' '));
    if (meant.len) {
        note_flaw(v, fmt(arena, "has {Q} for the tool {Q}", tool, meant));
        v->is_guess |= !str_eq_nocase(tool, meant);
        v->rule.tool = meant;
    } else if (str_all(tool, ALNUM "_-*") && str_any(tool, "_*")) {
        review_foreign_tool(v);
    } else if (!str_all(tool, ALNUM) || !is_upper(str_at(tool, 0))) {
        give_up(v, S("does not start with a tool's name"),
                "Write it as Read(PATH), Edit(PATH) or Bash(COMMAND)");
    } else {
        bool is_former = str_in(tool, v->rules->former_tools);
        if (is_former && v->allows)
            return;
        v->names_version = true;
        v->may_be_meant = is_former || v->allows;
        give_up(v, fmt(arena, "names {Q}, which is not a tool", str_take(tool, 40)),
                "Correct the tool's name, or remove the rule");
    }
}

static void review_tool(Review *v)
{
    Str tool = v->rule.tool;
    if (str_starts(tool, "mcp__"))
        review_foreign_tool(v);
    else if (!str_in(tool, v->rules->tools) && !(path_tool(v) && v->rule.form == RULE_SCOPED))
        review_unknown_tool(v);
}

// One slash starts from the project, so Edit(/src/**) is as it should be.
static void review_absolute_path(Review *v)
{
    Resolver *r = v->r;
    Str path = v->rule.scope;
    Str rest = path;
    if (!str_eat(&rest, "/") || str_starts(rest, "/"))
        return;
    Str top = str_cut(&rest, '/');
    Str home = r->context->home;
    bool is_drive = r->context->on_windows && top.len == 1 && is_alpha(top.ptr[0]) && rest.len;
    bool is_sure = path_within(path, project_folder(r)) || (home.len && path_within(path, home)) ||
                   str_in(top, "Library Users Volumes etc home mnt proc root sys usr");
    if ((!is_sure && !is_drive && !str_in(top, "dev opt private srv tmp var")) ||
        file_exists(r->overlay, path_join(r->arena, project_folder(r), top)))
        return;
    if (!v->flaw.len)
        v->may_be_meant = !(is_sure || is_drive) || v->allows;
    v->is_guess |= !is_sure;
    note_flaw(v, S("starts its path with one slash, where an absolute path needs two"));
    v->rule.scope = fmt(r->arena, "/{}", path);
}

static bool starts_with_drive(Str path)
{
    return is_alpha(str_at(path, 0)) && str_at(path, 1) == ':' && is_one_of(str_at(path, 2), "/\\");
}

// As opposed to an escape, such as \( or *\.pem.
static bool has_separating_backslash(Str path)
{
    for (size_t i = 0; i < path.len; i++)
        if (path.ptr[i] == '\\' &&
            (is_alnum(str_at(path, i + 1)) || str_starts(str_skip(path, i + 1), "**")))
            return true;
    return str_starts(path, ".\\");
}

// C:\a, C:/a, //c/a and ~\a were seen to work. Elsewhere a backslash is an escape.
static void review_windows_path(Review *v)
{
    Arena *arena = v->r->arena;
    Str path = v->rule.scope;
    if (starts_with_drive(path) || str_starts(path, "~\\") || str_starts(path, "\\\\"))
        return;
    Str rest = str_skip(path, str_span(path, "/"));
    bool has_drive = starts_with_drive(rest);
    if (!has_drive && !has_separating_backslash(path))
        return;
    if (!v->flaw.len)
        v->may_be_meant = v->allows;
    if (has_drive) {
        note_flaw(v, S("has a slash before the drive and a colon after it"));
        path = fmt(arena, "//{}{}", str_lower(arena, str_take(rest, 1)), str_skip(rest, 2));
    } else {
        note_flaw(v, S("has backslashes, which part folders only after a drive or ~"));
    }
    v->is_guess |= str_any(path, "()[]") || str_has(path, "\\ ");
    v->rule.scope = str_swap(arena, str_replace(arena, path, "\\\\", S("/")), "\\", '/');
}

static void review_domain(Review *v)
{
    Str host = v->rule.scope;
    if (str_starts(host, "domain:"))
        return;
    note_flaw(v, fmt(v->r->arena, "for {} does not start with 'domain:'", v->rule.tool));
    if (!str_eat(&host, "https://"))
        str_eat(&host, "http://");
    str_eat_end(&host, "/");
    if (!str_all(host, ALNUM ".-*"))
        v->advice = fmt(v->r->arena, "Write it as {}(domain:HOST)", v->rule.tool);
    v->rule.scope = fmt(v->r->arena, "domain:{}", host);
}

static void review_scope(Review *v)
{
    const PathTool *row = path_tool(v);
    if (row && !str_is(v->rule.tool, row->checked_as)) {
        if (!v->flaw.len)
            v->may_be_meant = v->allows;
        note_flaw(v, fmt(v->r->arena, "gives a path to {}, but only {} rules are checked for paths",
                         row->tool, row->checked_as));
        v->rule.tool = str(row->checked_as);
    }
    if (row && v->r->context->on_windows)
        review_windows_path(v);
    if (row)
        review_absolute_path(v);
    else if (str_is(v->rule.tool, v->rules->domain_tool))
        review_domain(v);
}

void review_permission_rule(Review *v, Str text)
{
    v->rule = permission_rule_parse(text);
    review_colon(v);
    review_brackets(v);
    review_tool(v);
    if (v->rule.form == RULE_SCOPED && !v->advice.len)
        review_scope(v);
}

Str reviewed_rule_for_people(const Review *v)
{
    if (v->rule.form == RULE_SCOPED && !path_tool(v) &&
        !str_is(v->rule.tool, v->rules->domain_tool))
        return fmt(v->r->arena, "{}(…)", v->rule.tool);
    return permission_rule_text(v->r->arena, v->rule);
}

static void review(Review *v, const Value *written)
{
    if (written->kind != VALUE_STRING) {
        give_up(v, S("is not a string"), "Write it as \"Tool\" or \"Tool(pattern)\"");
        return;
    }
    review_permission_rule(v, written->text);
}

// Nothing is lost if the rule is also there as it should be.
static bool has_working_twin(const Review *v, Member list)
{
    Resolver *r = v->r;
    if (v->advice.len)
        return false;
    Str mended = permission_rule_text(r->arena, v->rule);
    return setting_lists(r, list.value, mended, MATCH_EXACT);
}

// Mending an allow rule grants something, so that is left to the user.
static Fix rule_fix(const Review *v, const Item *file, KeyPath at)
{
    Resolver *r = v->r;
    if (v->advice.len)
        return fix_advice(v->advice);
    Str mended = permission_rule_text(r->arena, v->rule);
    Str quoted = reviewed_rule_for_people(v);
    Str sentence =
        fmt(r->arena, "Write the rule as {Q} in {}", quoted, shell_path(r->loadout, file->path));
    Fix fix = set_value_fix(r, item_file(file), at, value_string(r->arena, mended), sentence);
    return v->allows || v->is_guess ? fix : fix_certain(fix);
}

static const char *effect_in(Str list)
{
    if (str_is(list, "deny"))
        return "blocks nothing with it";
    return str_is(list, "ask") ? "never asks because of it" : "allows nothing by it";
}

static void judge_list(Resolver *r, const Item *file, const PermissionRules *rules, Member list)
{
    size_t flaws = 0;
    FOR_EACH (written, value_items(list.value)) {
        Review v = {.r = r, .rules = rules, .allows = str_is(list.key, "allow")};
        // People write a comment as a rule, since JSON has no other place for one.
        if (str_starts(written->text, "# ") || str_starts(written->text, "// "))
            continue;
        review(&v, written);
        if (!v.flaw.len || has_working_twin(&v, list))
            continue;
        if (++flaws > MOST_FLAWS)
            return;
        KeyPath at = KEY_PATH("permissions", list.key, written_index);
        add_fault(
            r, (Fault){.kind = FAULT_PERMISSION_RULE,
                       .loses = LOSES_ENTRY,
                       .path = file->path,
                       .line = written->line,
                       .subject = fmt(r->arena, "{}:{}", list.key, sha256(r->arena, written->text)),
                       .cause = fmt(r->arena, "{Q} {}", key_path_text(r->arena, at), v.flaw),
                       .effect = str(effect_in(list.key)),
                       .fix = rule_fix(&v, file, at),
                       .item = file,
                       .may_be_meant = v.may_be_meant,
                       .names_version = v.names_version});
    }
}

void judge_permission_rules(Resolver *r, const Item *file, const PermissionRules *rules)
{
    FOR_EACH (list, value_members(value_get(file->config->root, "permissions")))
        if (str_in(list.key, "allow ask deny"))
            judge_list(r, file, rules, list);
}

void judge_shell_rules(Resolver *r)
{
    if (!lacks_git_bash(r))
        return;
    const Value *first = NULL;
    Str file = {0};
    Settings lists = find_settings(r, "permissions.deny", S(""));
    FOR_EACH (list, lists)
        FOR_EACH (written, value_items(list.value)) {
            Str tool = permission_rule_parse(value_text(written)).tool;
            if (str_is(tool, "PowerShell"))
                return;
            if (!first && str_is(tool, "Bash")) {
                first = written;
                file = list.file;
            }
        }
    if (!first)
        return;
    Str cure = fmt(r->arena, "In {}, deny the commands as PowerShell(…) too",
                   shell_path(r->loadout, file));
    add_fault(r, (Fault){.kind = FAULT_PERMISSION_RULE,
                         .loses = LOSES_ENTRY,
                         .path = file,
                         .line = first->line,
                         .subject = S("deny:Bash"),
                         .cause = S(
                             "'permissions.deny' has rules for Bash, but without Git Bash commands "
                             "are run by the tool PowerShell"),
                         .effect = S("blocks nothing with them"),
                         .fix = fix_advice(cure),
                         .item = settings_item(r, file)});
}
