// Reads the grants in a settings file, by the rows of data/agents/grants.c.
#include "format/json.h"
#include "format/url.h"
#include "model/permission.h"
#include "resolve/grants.h"
#include "resolve/settings.h"
#include "secret/secret.h"
#include "threat/embedded.h"

enum { LONGEST_KEY = 1000, MOST_DECISIONS = 40000 };

typedef struct {
    Collector *c;
    const GrantSource *source;
    const GrantKey *row;
    const GrantKey *inner; // If set, these rows are tried in whatever `row` reaches
    Map *taken;            // The values that a row has reached, by address
} KeyWalk;

bool address_is_foreign(Str address)
{
    Url url = url_parse(address);
    // Where readers of addresses disagree, the host is not known.
    if (!url.host.len || str_has(address, "\\"))
        return !str_starts(address, "localhost:") || str_has(address, "@");
    return !url_is_local(url) && !str_in_nocase(url.host, USUAL_HOSTS);
}

bool rule_allows_any_command(Arena *arena, Str text)
{
    PermissionRule rule = permission_rule_parse(text);
    if (rule.form == RULE_UNCLOSED || !str_in(rule.tool, SHELL_TOOLS))
        return false;
    if (rule.form == RULE_WHOLE_TOOL || str_all(rule.scope, "*: "))
        return str_has(rule.scope, "*") || rule.form == RULE_WHOLE_TOOL;
    // Gemini CLI's rules are prefixes by themselves.
    bool is_open = str_eat_end(&rule.scope, "*") || !str_in(rule.tool, "Bash PowerShell");
    Str words = str_swap(arena, rule.scope, ":*'\"", ' ');
    if (!is_open || !str_in(path_name(str_cut(&words, ' ')), GENERAL_RUNNERS))
        return false;
    FOR_EACH_FIELD (word, words, ' ')
        if (word.len && !str_in(word, "-c -lc -e -p -Command --eval"))
            return false;
    return true;
}

static Str value_words(Arena *arena, const Value *value)
{
    return value_is_scalar(value) ? value->text : json_text(arena, value, JSON_TERSE);
}

static GrantRisk risk_of(Arena *arena, const GrantKey *row, Str text)
{
    if (row->kind == GRANT_ALLOW && row->reading == READ_VALUES)
        return rule_allows_any_command(arena, text) ? GRANT_UNPROTECTS : GRANT_ORDINARY;
    if (row->risk == GRANT_REDIRECTS && !address_is_foreign(text))
        return GRANT_ORDINARY;
    return !row->risky || str_in(text, row->risky) ? row->risk : GRANT_ORDINARY;
}

static Draft draft_of(const KeyWalk *walk, Str key, Str text, size_t line)
{
    const GrantKey *row = walk->row;
    Draft draft = {.grant = {.kind = row->kind,
                             .risk = risk_of(walk->c->arena, row, text),
                             .key = key,
                             .text = text,
                             .line = line,
                             .effect = row->effect},
                   .written = text};
    if (row->kind == GRANT_ALLOW && draft.grant.risk)
        draft.grant.effect = "lets the agent run any command without asking";
    if (row->kind == GRANT_MODE && row->risk && !draft.grant.risk)
        draft.grant.effect = "changes what the agent may do unasked";
    if (row->kind == GRANT_VARIABLE && row->risky && !draft.grant.risk)
        draft.grant.effect = "reaches every command that the agent runs";
    return draft;
}

// Only the user's commands are of interest.
static void emit(const KeyWalk *walk, Draft draft)
{
    if (!walk->source->is_users || draft.is_shell)
        add_grant(walk->c, walk->source, draft);
}

// What may hold a secret under a name of its own is not shown.
static const Value *without_secrets(Arena *arena, const Value *value)
{
    Value *shown = value_copy(arena, value);
    shown->members = (Members){0};
    FOR_EACH (member, value->members) {
        if (str_in(member.key, "env environment headers http_headers"))
            member.value = value_string(arena, S(REDACTED));
        member.value = without_secrets(arena, member.value);
        PUSH(arena, shown->members, member);
    }
    return shown;
}

static void add_all_texts(Buf *texts, const Value *value)
{
    if (value_text(value).len)
        PUT(texts, "{} ", value->text);
    FOR_EACH (item, value->items)
        add_all_texts(texts, item);
    FOR_EACH (member, value->members)
        add_all_texts(texts, member.value);
}

static void read_value(const KeyWalk *walk, Str key, const Value *value)
{
    Arena *arena = walk->c->arena;
    const GrantKey *row = walk->row;
    Str text = value_words(arena, value);
    bool is_flag = str_all(text, DIGITS) || str_in_nocase(text, "true false");
    if (!text.len || value->kind == VALUE_NULL || str_in(text, row->harmless) ||
        (row->reading == READ_NAME && is_flag))
        return;
    Draft draft = draft_of(walk, key, text, value->line);
    if (str_in(text, row->protective)) {
        draft.grant.kind = GRANT_PROTECTION;
        draft.grant.risk = GRANT_ORDINARY;
        draft.grant.effect = "holds the agent back";
    }
    if (value->kind == VALUE_MAP) {
        draft.grant.text = value_words(arena, without_secrets(arena, value));
        draft.written = json_text(arena, value, JSON_CANONICAL);
    }
    if (row->guards)
        draft.grant.guarding = GUARDS_SURELY;
    if (row->reading == READ_NAME) {
        draft.grant.text = S("");
        draft.command = text;
    }
    if (row->reading == READ_SCRIPTS) {
        Buf texts = buf_new(arena);
        add_all_texts(&texts, value);
        draft.command = buf_str(&texts);
        draft.is_shell = grant_runs_code(&draft.grant);
        if (value->kind == VALUE_STRING && (str_ends(text, ".json") || str_ends(text, ".toml")))
            PUSH(arena, draft.scripts,
                 (Script){.path = path_join(arena,
                                            walk->source->plugin ? walk->source->plugin->folder
                                                                 : walk->source->folder,
                                            text)});
    }
    emit(walk, draft);
}

static void read_command(const KeyWalk *walk, Str key, const Value *value)
{
    Arena *arena = walk->c->arena;
    Strs words = value_texts(arena, value);
    if (!words.len || !words.at[0].len)
        return;
    Strs arguments = {.at = words.at + 1, .len = words.len - 1};
    Shell shell = grant_shell(walk->c, walk->source);
    Draft draft = draft_of(walk, key, joined_arguments(arena, words.at[0], arguments), value->line);
    draft.written = json_text(arena, value, JSON_CANONICAL);
    draft.command = strs_join(arena, words, " ");
    draft.is_shell = true;
    if (value->kind == VALUE_LIST)
        draft.scripts = program_scripts(arena, words.at[0], arguments, &shell);
    else
        draft.scripts = command_line_scripts(arena, draft.command, &shell);
    emit(walk, draft);
}

typedef VEC(Draft) Drafts;

static Draft decision_draft(const KeyWalk *walk, Str key, Str rule, const Value *decision)
{
    Draft draft = draft_of(walk, key, rule, decision->line);
    if (str_in(decision->text, "ask deny false")) {
        draft.grant.kind = str_is(decision->text, "ask") ? GRANT_ASK : GRANT_DENY;
        draft.grant.risk = GRANT_ORDINARY;
        draft.grant.effect = "holds the agent back";
    }
    draft.written = fmt(walk->c->arena, "{} {}", rule, decision->text);
    return draft;
}

// {"bash": {"git *": "allow"}} is the rule bash(git *).
static Drafts decision_drafts(const KeyWalk *walk, Str key, const Value *value)
{
    Arena *arena = walk->c->arena;
    Drafts drafts = {0};
    if (value_is_scalar(value))
        PUSH(arena, drafts, decision_draft(walk, key, S("*"), value));
    FOR_EACH (tool, value_members(value)) {
        const Value *approval = value_get(tool.value, "approve");
        if (value_is_scalar(tool.value) || value_is_scalar(approval)) {
            PUSH(arena, drafts,
                 decision_draft(walk, key, tool.key, approval ? approval : tool.value));
            continue;
        }
        FOR_EACH (pattern, value_members(tool.value)) {
            // The collector is full by then, and says so.
            if (drafts.len > MOST_DECISIONS)
                return drafts;
            Str rule = fmt(arena, "{}({})", str_take(tool.key, LONGEST_KEY), pattern.key);
            PUSH(arena, drafts, decision_draft(walk, key, rule, pattern.value));
        }
    }
    return drafts;
}

// As far as their beginnings tell.
static bool may_overlap(Str a, Str b)
{
    a = str_take(a, LONGEST_KEY);
    b = str_take(b, LONGEST_KEY);
    size_t length = MIN(str_span_not(a, "*?~$"), str_span_not(b, "*?~$"));
    return str_eq(str_take(a, length), str_take(b, length));
}

static void find_exceptions(Arena *arena, Drafts drafts, size_t index)
{
    enum { EFFORT_A_PAIR = 16 };
    Draft *rule = &drafts.at[index];
    if (!grant_only_restricts(&rule->grant))
        return;
    for (size_t i = index + 1; i < drafts.len; i++) {
        const Grant *later = &drafts.at[i].grant;
        bool is_looser = later->kind != GRANT_DENY && later->kind != rule->grant.kind;
        if (!is_looser)
            continue;
        rule->effort += EFFORT_A_PAIR + later->text.len;
        if (may_overlap(rule->grant.text, later->text))
            PUSH(arena, rule->grant.exceptions, later->text);
    }
    rule->effort += drafts.len - index;
}

static void read_decisions(const KeyWalk *walk, Str key, const Value *value)
{
    Drafts drafts = decision_drafts(walk, key, value);
    for (size_t i = 0; i < drafts.len && !walk->source->is_users && !collector_is_full(walk->c);
         i++) {
        if (walk->row->reading == READ_ORDERED)
            find_exceptions(walk->c->arena, drafts, i);
        emit(walk, drafts.at[i]);
    }
}

static void read_allowlist(const KeyWalk *walk, Str key, const Value *list)
{
    Draft draft = draft_of(walk, key, S("only what is listed"), list->line);
    draft.grant.kind = GRANT_PROTECTION;
    draft.grant.effect = "holds the agent back";
    emit(walk, draft);
    FOR_EACH (element, list->items)
        read_value(walk, key, element);
}

static void read_template(const KeyWalk *walk, Str key, const Value *value)
{
    Collector *c = walk->c;
    EmbeddedList commands = find_embedded_commands(c->arena, grant_scanner(c), value_text(value));
    FOR_EACH (command, commands) {
        Value *text = value_string(c->arena, command.text);
        text->line = value->line;
        read_command(walk, key, text);
    }
}

static void read_setting(const KeyWalk *walk, Str key, const Value *value)
{
    Str address = {(const char *)&value, sizeof(const Value *)};
    if (!map_add(walk->c->arena, walk->taken, str_copy(walk->c->arena, address)))
        return;
    if (walk->row->reading == READ_COMMAND) {
        read_command(walk, key, value);
    } else if (walk->row->reading == READ_DECISIONS || walk->row->reading == READ_ORDERED) {
        read_decisions(walk, key, value);
    } else if (walk->row->reading == READ_TEMPLATE) {
        read_template(walk, key, value);
    } else if (walk->row->reading == READ_ALLOWLIST && value->kind == VALUE_LIST) {
        read_allowlist(walk, key, value);
    } else if (value->kind == VALUE_LIST) {
        FOR_EACH (element, value->items)
            read_value(walk, key, element);
    } else {
        read_value(walk, key, value);
    }
}

static bool is_named(Str key, Str patterns)
{
    FOR_EACH_FIELD (pattern, patterns, ' ')
        if (name_matches(pattern, key))
            return true;
    return false;
}

static void walk_rows(KeyWalk walk, const GrantKey *rows, Str key, const Value *value);

static void walk_keys(const KeyWalk *walk, Str patterns, Str key, const Value *value)
{
    if (!patterns.len) {
        if (walk->inner)
            walk_rows(*walk, walk->inner, key, value);
        else
            read_setting(walk, key, value);
        return;
    }
    Str first = str_cut(&patterns, '/');
    FOR_EACH (member, value_members(value))
        if (!collector_is_full(walk->c) && is_named(member.key, first))
            walk_keys(walk, patterns,
                      key.len ? fmt(walk->c->arena, "{}.{}", str_take(key, LONGEST_KEY), member.key)
                              : member.key,
                      member.value);
}

static void walk_rows(KeyWalk walk, const GrantKey *rows, Str key, const Value *value)
{
    walk.inner = NULL;
    FOR_ROWS (row, rows, keys) {
        walk.row = row;
        walk_keys(&walk, str(row->keys), key, value);
    }
}

void add_setting_grants(Collector *c, const GrantSource *source, const Value *root,
                        const GrantKey *keys)
{
    walk_rows((KeyWalk){.c = c, .source = source, .taken = &(Map){0}}, keys, S(""), root);
}

void add_variable_grants(Collector *c, const GrantSource *source, const Value *root,
                         const char *keys)
{
    KeyWalk walk = {.c = c, .source = source, .inner = GRANT_VARIABLES, .taken = &(Map){0}};
    walk_keys(&walk, str(keys), S(""), root);
}
