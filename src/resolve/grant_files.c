// Reads each file that may hold grants, in the way that its role asks for.
#include "format/limits.h"
#include "format/text.h"
#include "resolve/grants.h"
#include "resolve/settings.h"

// A file that keeps the agent from starting is taken as it would be once mended.
static bool is_void(const Resolver *r, Str path)
{
    FOR_EACH (layer, r->layers)
        if (str_eq(layer.file, path))
            return false;
    const Item *item = settings_item(r, path);
    return item && !item_is_active(item);
}

static void report_unread(Collector *c, Str path, Error error)
{
    FOR_EACH (problem, c->loadout->problems)
        if (str_eq(problem.path, path))
            return;
    PUSH(c->arena, c->loadout->problems,
         (Problem){.kind = PROBLEM_UNREADABLE, .path = path, .error = error});
}

static void add_settings(Collector *c, Resolver *r, const GrantSource *source,
                         const GrantFile *file)
{
    const Config *config = read_config(r, source->path, file->syntax);
    // An editor uses what it can of a broken file.
    bool may_apply =
        !source->plugin && !settings_item(r, source->path) && str_has(config->text, "pprove");
    if (failed(config->error) && (may_apply || config->error.kind == ERROR_LIMIT))
        report_unread(c, source->path, config->error);
    if (is_void(r, source->path))
        return;
    add_setting_grants(c, source, config->root, file->keys);
    if (file->variables)
        add_variable_grants(c, source, config->root, file->variables);
}

static Str unquoted(Str text)
{
    text = str_skip(text, str_span(text, " \t"));
    if (is_one_of(str_at(text, 0), "\"'"))
        return str_take(str_skip(text, 1), str_find(str_skip(text, 1), str_take(text, 1)));
    while (text.len && is_space(text.ptr[text.len - 1]))
        text.len--;
    return text;
}

static void add_variables(Collector *c, const GrantSource *source, Str text, const GrantKey *keys)
{
    Value *variables = value_map(c->arena);
    uint32_t number = 0;
    FOR_EACH_FIELD (line, text, '\n') {
        number++;
        line = unquoted(line);
        str_eat(&line, "export ");
        Str name = str_take(line, str_span(line, ALNUM "_"));
        line = str_skip(line, name.len);
        Value *value = value_string(c->arena, unquoted(str_skip(line, str_span(line, " \t=:"))));
        value->line = number;
        if (name.len)
            PUSH(c->arena, variables->members, (Member){.key = name, .value = value});
    }
    add_setting_grants(c, source, variables, keys);
}

static void add_command_rules_of(Collector *c, const GrantSource *source, Str text)
{
    CommandRules rules = read_command_rules(c->arena, text);
    FOR_EACH (rule, rules) {
        Draft draft = {.grant = {.kind = GRANT_MODE,
                                 .key = S("rule"),
                                 .text = rule.text,
                                 .line = rule.line,
                                 .effect = "decides which commands run without asking"},
                       .written = rule.text};
        if (rule.prefix.len) {
            draft.grant.text = fmt(c->arena, "Shell({} *)", rule.prefix);
            draft.grant.kind = GRANT_ALLOW;
            draft.written = fmt(c->arena, "{} {}", rule.prefix, rule.decision);
        }
        if (str_in(rule.decision, "prompt forbidden"))
            draft.grant.kind = str_is(rule.decision, "prompt") ? GRANT_ASK : GRANT_DENY;
        if (draft.grant.kind == GRANT_ALLOW &&
            rule_allows_any_command(c->arena, draft.grant.text)) {
            draft.grant.risk = GRANT_UNPROTECTS;
            draft.grant.effect = "lets the agent run any command without asking";
        }
        add_grant(c, source, draft);
    }
}

static void add_whole_file(Collector *c, const GrantSource *source, GrantFileRole role)
{
    Draft draft = {.grant = {.kind = GRANT_PLUGIN,
                             .key = path_name(source->path),
                             .effect = "runs inside the agent"}};
    if (role == HOLDS_POLICY) {
        draft.grant.kind = GRANT_MODE;
        draft.grant.effect = "decides what the agent may do";
        draft.grant.guarding = GUARDS_SURELY;
    }
    PUSH(c->arena, draft.scripts, (Script){.path = source->path});
    add_grant(c, source, draft);
}

void add_file_grants(Collector *c, Resolver *r, const GrantSource *source, const GrantFile *file)
{
    if (file->role == HOLDS_SETTINGS) {
        add_settings(c, r, source, file);
        return;
    }
    if (file->role == HOLDS_CODE || file->role == HOLDS_POLICY) {
        add_whole_file(c, source, file->role);
        return;
    }
    // A .env may be a virtual environment, or a password manager's pipe.
    if (file_kind(c->overlay, source->path) != FILE_REGULAR)
        return;
    FileContent content = file_read(c->arena, c->overlay, source->path, MAX_TEXT_BYTES);
    if (failed(content.error))
        report_unread(c, source->path, content.error);
    if (file->role == HOLDS_VARIABLES)
        add_variables(c, source, text_decode(c->arena, content.bytes), file->keys);
    else
        add_command_rules_of(c, source, text_decode(c->arena, content.bytes));
}
