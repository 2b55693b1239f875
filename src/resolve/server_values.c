// The strings of a server's entry that reach the server as other text than their author meant:
// variables that are not filled in, backslashes that were read as escapes, and paths that start
// from another folder. Any string may be a secret, so only the name in a ${NAME} is ever quoted.
#include "base/file.h"
#include "format/file_names.h"
#include "model/rules/launches.h"
#include "model/windows.h"
#include "resolve/command_line.h"
#include "resolve/endpoint.h"
#include "resolve/server_definition.h"
#include "resolve/server_faults.h"

// Agents fill these in for a plugin.
#define PLUGIN_VARIABLES                                                                \
    "CLAUDE_PLUGIN_ROOT CLAUDE_PLUGIN_DATA CLAUDE_PROJECT_DIR PLUGIN_ROOT PLUGIN_DATA " \
    "COPILOT_PLUGIN_ROOT COPILOT_PLUGIN_DATA extensionPath workspacePath pathSeparator"

// One string of the entry.
typedef struct {
    Str key; // Of the entry: "args", "env" and so on
    KeyPath at;
    const Value *value;
} Text;

typedef VEC(Text) Texts;

typedef struct {
    Resolver *r;
    const Item *item;
    const EntryRules *rules;
    unsigned expands;
    bool is_wrapped; // Its command fills in variables by itself
    Map own_variables;
    Strs unset;
    Text first_unset;
} Reading;

// Only those that could be at fault, which few are.
static void add_text(Arena *arena, Texts *texts, Text text, const FmtArg *step)
{
    if (!str_any(value_text(text.value), "${%~\t\n\r\b\f"))
        return;
    if (step)
        text.at = key_path_with(arena, text.at, *step);
    PUSH(arena, *texts, text);
}

static Texts texts_of(Arena *arena, const Server *server)
{
    Texts texts = {0};
    FOR_EACH (member, server->entry->members) {
        if (!str_in(member.key,
                    "command args env environment url httpUrl serverUrl headers http_headers"))
            continue;
        Text text = {.key = member.key,
                     .at = key_path_with(arena, server->at, fmt_str(member.key)),
                     .value = member.value};
        add_text(arena, &texts, text, NULL);
        FOR_EACH (element, value_items(member.value)) {
            FmtArg step = fmt_count(element_index);
            text.value = element;
            add_text(arena, &texts, text, &step);
        }
        FOR_EACH (inner, value_members(member.value)) {
            FmtArg step = fmt_str(inner.key);
            text.value = inner.value;
            add_text(arena, &texts, text, &step);
        }
    }
    return texts;
}

static bool is_argument(Text text)
{
    return str_in(text.key, "command args");
}

static void add_text_fault(const Reading *g, Text text, Fault fault)
{
    fault.cause = fmt(g->r->arena, "'{}' {}", key_path_text(g->r->arena, text.at), fault.cause);
    fault.line = text.value->line;
    add_server_fault(g->r, g->item, text.at, fault);
}

static Fix rewrite_fix(const Reading *g, Text text, Str rewritten, Str sentence)
{
    return set_value_fix(g->r, item_file(g->item), text.at, value_string(g->r->arena, rewritten),
                         sentence);
}

// "d:\team\notes", in which \t and \n are a tab and a line end.
static bool judge_escapes(const Reading *g, Text text)
{
    static const char *const escapes[][2] = {
        {"\t", "\\t"}, {"\n", "\\n"}, {"\r", "\\r"}, {"\b", "\\b"}, {"\f", "\\f"}};
    Str meant = text.value->text;
    Str path = str_skip(meant, str_starts(meant, "-") ? str_span_not(meant, "=") + 1 : 0);
    bool has_drive = is_alpha(str_at(path, 0)) && str_at(path, 1) == ':' &&
                     is_one_of(str_at(path, 2), "\\\t\n\r\b\f");
    if (!has_drive || str_at(path, 3) == ' ' || !has_control_character(path))
        return false;
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        meant = str_replace(g->r->arena, meant, escapes[i][0], str(escapes[i][1]));
    Str sentence = fmt(g->r->arena, "Double each backslash of that path in {}",
                       shell_path(g->r->loadout, g->item->path));
    add_text_fault(
        g, text,
        (Fault){.kind = FAULT_SERVER_ENTRY,
                .loses = LOSES_VALUE,
                .cause = S("is a Windows path in which a single backslash starts an escape"),
                .effect = S("passes on a control character in its place"),
                .fix = fix_certain(rewrite_fix(g, text, meant, sentence))});
    return true;
}

static bool is_variable_name(Str name)
{
    return str_all(name, ALNUM "_") && !is_digit(name.ptr[0]);
}

// The variable of the environment that it stands for; empty if there is none.
static Str variable_of(const Reading *g, Substitution reference)
{
    Str name = reference.inside;
    // A project's file is shared, and gets the same fix on every system.
    if (str_is(name, "userHome"))
        return g->item->server->file_in_project ? S("HOME") : home_variable(g->r->context);
    if (reference.form == EXPANDS_EDITOR && !str_eat(&name, "env:"))
        return S("");
    return is_variable_name(name) ? name : S("");
}

static Fix passed_by_name_fix(const Reading *g, Text text, Substitution reference)
{
    Arena *arena = g->r->arena;
    Str name = variable_of(g, reference);
    if (str_is(text.key, "http_headers"))
        return fix_advice(
            S("Name the variable in bearer_token_env_var, or under env_http_headers"));
    if (!str_is(text.key, "env") || reference.length != text.value->text.len ||
        !str_eq(name, LAST(text.at).text))
        return fix_advice(
            S("Write the value out, or have the server read a variable that env_vars names"));
    Editor *editor = open_editor(g->r, item_file(g->item));
    if (editor) {
        editor_remove(editor, text.at);
        editor_append(editor, key_path_with(arena, g->item->server->at, fmt_c_string("env_vars")),
                      value_string(arena, name));
    }
    Str sentence = fmt(arena, "Take {Q} out of env, and list it in env_vars", name);
    return fix_certain(editor_fix(g->r, item_file(g->item), editor, sentence));
}

// There is an edit only where the rest of the string, which the edit repeats, is no secret.
static Fix literal_fix(const Reading *g, Text text, size_t offset, Substitution reference)
{
    Arena *arena = g->r->arena;
    if (g->r->harness->mcp->passes_named_variables)
        return passed_by_name_fix(g, text, reference);
    Str opening = g->expands & EXPANDS_OPENCODE ? S("{env:") : S("${");
    Str file = shell_path(g->r->loadout, g->item->path);
    Str name = variable_of(g, reference);
    if (!name.len)
        return fix_advice(fmt(arena,
                              "In {}, write the value out, or refer to a variable as {}NAME{}",
                              file, opening, "}"));
    Str sentence = fmt(arena, "Write it as {}NAME{} in {}", opening, "}", file);
    Str before = str_take(text.value->text, offset);
    Str after = str_skip(text.value->text, offset + reference.length);
    bool is_path = is_one_of(str_at(after, 0), "/\\") && !str_any(after, "?=: ");
    bool is_option = str_starts(before, "--") && str_span(before, LOWER "-") + 1 == before.len &&
                     str_ends(before, "=");
    if ((before.len && !is_option && !str_is(before, "Bearer ")) || (after.len && !is_path))
        return fix_advice(sentence);
    return rewrite_fix(g, text, fmt(arena, "{}{}{}{}{}", before, opening, name, "}", after),
                       sentence);
}

static Str form_of(Arena *arena, Substitution reference)
{
    if (!reference.form)
        return S("%NAME%");
    if (reference.form == EXPANDS_BARE)
        return S("$NAME");
    if (reference.form == EXPANDS_OPENCODE)
        return S("{env:NAME}");
    Str inside = reference.inside;
    if (reference.form == EXPANDS_BRACES)
        return S("${NAME}");
    Str word = str_cut(&inside, ':');
    return fmt(arena, "{}{}{}{}", "${", word, inside.len ? ":NAME" : "", "}");
}

// A dollar sign is also part of passwords, patterns and queries.
static bool is_meant_as_variable(const Reading *g, Text text, size_t offset, Substitution reference)
{
    if (is_argument(text) && (g->is_wrapped || map_get(&g->own_variables, reference.inside)))
        return false;
    if (reference.form != EXPANDS_BARE)
        return true;
    bool starts_word = !offset || is_one_of(text.value->text.ptr[offset - 1], " =:");
    return starts_word && reference.inside.len > 2 && is_variable_name(reference.inside) &&
           str_all(reference.inside, UPPER DIGITS "_");
}

static bool is_set(const Reading *g, Str name)
{
    const char *setting = g->rules->variables_setting;
    return context_variable(g->r->context, name).len ||
           (setting && find_setting(g->r, setting, name).value) ||
           (g->item->plugin && str_in(name, PLUGIN_VARIABLES));
}

static void note_if_unset(Reading *g, Text text, Str name)
{
    if (!is_variable_name(name) || is_set(g, name))
        return;
    if (!g->unset.len)
        g->first_unset = text;
    PUSH(g->r->arena, g->unset, name);
}

// A percent sign is also part of addresses, dates and patterns, so only one that starts a path, or
// that makes up a variable's whole value, counts.
static bool is_meant_for_cmd(const Reading *g, Text text, size_t offset, Substitution reference)
{
    Str whole = text.value->text;
    bool is_variable = str_in(text.key, "env environment");
    if (is_variable ? launch_rules(g->item)->windows.fills_percent_in_env
                    : !is_argument(text) || g->is_wrapped)
        return false;
    if (reference.inside.len < 3 || is_digit(reference.inside.ptr[0]) ||
        (offset && !is_one_of(whole.ptr[offset - 1], "=;")))
        return false;
    if (is_variable && reference.length == whole.len)
        return str_all(reference.inside, UPPER DIGITS "_");
    return is_one_of(str_at(whole, offset + reference.length), "/\\;") ||
           str_in_nocase(reference.inside, "USERPROFILE APPDATA LOCALAPPDATA PATH");
}

static void judge_references(Reading *g, Text text)
{
    Str whole = text.value->text;
    for (size_t offset = 0; offset < whole.len;) {
        Substitution reference = substitution_at(str_skip(whole, offset));
        bool is_meant = reference.form && is_meant_as_variable(g, text, offset, reference);
        Substitution percent = percent_reference_at(str_skip(whole, offset));
        if (is_meant_for_cmd(g, text, offset, percent)) {
            reference = percent;
            is_meant = true;
        }
        if (is_meant && !(g->expands & reference.form)) {
            Str cause = fmt(g->r->arena, "holds {}, a form that is never filled in",
                            form_of(g->r->arena, reference));
            add_text_fault(g, text,
                           (Fault){.kind = FAULT_SERVER_VARIABLE,
                                   .loses = LOSES_VALUE,
                                   .cause = cause,
                                   .effect = S("passes it on as literal text"),
                                   .fix = literal_fix(g, text, offset, reference)});
            return;
        }
        if (is_meant && reference.form != EXPANDS_BARE)
            note_if_unset(g, text, reference.inside);
        offset += MAX(reference.length, 1);
    }
}

// Many servers take "~" for the home folder in an argument of their own, but no interpreter does.
static void judge_tilde(const Reading *g, Text text, Scripts scripts)
{
    Str path = text.value->text;
    if (!is_argument(text) || g->is_wrapped ||
        (!str_starts(path, "~/") && !str_starts(path, "~\\")))
        return;
    bool is_run = str_eq(path, g->item->server->effective.command);
    FOR_EACH (script, scripts)
        is_run |= str_eq(script.written, path);
    add_text_fault(g, text,
                   (Fault){.kind = FAULT_SERVER_VARIABLE,
                           .loses = LOSES_VALUE,
                           .cause = S("starts with ~, which only a shell fills in"),
                           .effect = S("passes it on as literal text"),
                           .fix = fix_advice(S("Write the home folder out")),
                           .may_be_meant = !is_run});
}

static const char *effect_of_unset(const Reading *g)
{
    Str key = g->first_unset.key;
    if (str_is(key, "bearer_token_env_var"))
        return "never contacts the server";
    if (g->expands & EXPANDS_OPENCODE || (g->rules->empties_unset_env && str_is(key, "env")))
        return "passes on an empty value";
    return "passes on the reference as literal text";
}

// Only a note, since CI and a desktop program have other variables than this shell.
static void report_unset(Reading *g)
{
    Arena *arena = g->r->arena;
    const Value *token = value_get(g->item->server->entry, "bearer_token_env_var");
    // One with small letters may be the token itself.
    if (g->r->harness->mcp->passes_named_variables &&
        str_all(value_text(token), UPPER DIGITS "_") && str_has(token->text, "_"))
        note_if_unset(g, (Text){.key = S("bearer_token_env_var"), .value = token}, token->text);
    if (!g->unset.len || g->r->loadout->is_authored)
        return;
    Strs unset = strs_unique(arena, g->unset);
    Str names = strs_sentence(arena, unset, 4);
    Str advice = fmt(arena, "Set {} where the agent is started", names);
    if (g->r->context->on_windows && strs_have(unset, S("HOME")))
        advice = fmt(arena, "{}. Windows's own name for HOME is USERPROFILE", advice);
    add_server_fault(g->r, g->item, g->item->server->at,
                     (Fault){.kind = FAULT_SERVER_VARIABLE,
                             .loses = LOSES_VALUE,
                             .line = g->first_unset.value->line,
                             .cause = fmt(arena, "the server '{}' needs {}, which {} not set here",
                                          g->item->name, names, unset.len == 1 ? "is" : "are"),
                             .effect = str(effect_of_unset(g)),
                             .fix = fix_advice(advice),
                             .may_be_meant = true});
}

// The agent starts every server in the project's folder.
static bool judge_plugin_script(const Reading *g, Scripts scripts)
{
    Resolver *r = g->r;
    FOR_EACH (script, scripts) {
        bool is_plugins = g->item->plugin && script.is_relative &&
                          file_kind(r->overlay, script.path) == FILE_REGULAR;
        if (!is_plugins ||
            (!r->loadout->is_authored &&
             file_exists(r->overlay, path_join(r->arena, r->loadout->root, script.written))))
            continue;
        Str inside = path_below(script.path, g->item->plugin->folder);
        Str advice = fmt(r->arena, "Write it as {}/{}", "${CLAUDE_PLUGIN_ROOT}", inside);
        add_server_fault(
            r, g->item, key_path_with(r->arena, g->item->server->at, fmt_str(inside)),
            (Fault){.kind = FAULT_SERVER_ENTRY,
                    .loses = LOSES_ENTRY,
                    .cause =
                        fmt(r->arena, "the server '{}' runs the plugin's {} by a path without {}",
                            g->item->name, inside, "${CLAUDE_PLUGIN_ROOT}"),
                    .effect = S("looks for it in the project, and the server fails"),
                    .fix = fix_advice(advice)});
        return true;
    }
    return false;
}

static void judge_cwd(const Reading *g)
{
    Resolver *r = g->r;
    const Member *cwd = value_member(g->item->server->entry, S("cwd"));
    Str folder = cwd ? value_text(cwd->value) : S("");
    if (!folder.len || str_in(folder, "${workspaceFolder} ${PWD} ${CLAUDE_PROJECT_DIR}") ||
        str_eq(path_join(r->arena, r->loadout->root, folder), r->loadout->root))
        return;
    KeyPath at = key_path_with(r->arena, g->item->server->at, fmt_str(cwd->key));
    add_server_fault(
        r, g->item, at,
        (Fault){.kind = FAULT_SERVER_KEY,
                .loses = LOSES_VALUE,
                .line = cwd->line,
                .cause = fmt(r->arena, "'{}' is not read", key_path_text(r->arena, at)),
                .effect = S("starts the server in the project's folder"),
                .fix = fix_advice(
                    S("Remove cwd, and write each path in full or from the project's folder")),
                .may_be_meant = g->item->plugin});
}

static void judge_dropped_variables(const Reading *g)
{
    Resolver *r = g->r;
    const Server *server = g->item->server;
    if (server->effective.is_remote)
        return;
    FOR_EACH (variable, value_members(value_get(server->entry, "env"))) {
        if (!agent_drops_variable(r->arena, r->harness, variable.key))
            continue;
        KeyPath env = key_path_with(r->arena, server->at, fmt_c_string("env"));
        Text text = {.at = key_path_with(r->arena, env, fmt_str(variable.key)),
                     .value = variable.value};
        Str advice =
            fmt(r->arena, "Set {Q} in a script that starts the server, or remove it", variable.key);
        add_text_fault(g, text,
                       (Fault){.kind = FAULT_SERVER_KEY,
                               .loses = LOSES_VALUE,
                               .cause = S("can make a program load other code"),
                               .effect = S("starts the server without it"),
                               .fix = fix_advice(advice),
                               .names_version = true});
    }
}

static bool fills_in_by_itself(const ServerDefinition *server)
{
    if (str_in(path_stem(server->command), "sh bash zsh dash fish cmd powershell pwsh wsl ssh"))
        return true;
    FOR_EACH (argument, server->args)
        if (str_in(argument, "-c -lc") || str_starts(argument, "mcp-remote"))
            return true;
    return false;
}

void judge_server_values(Resolver *r, const Item *item)
{
    const ServerDefinition *server = &item->server->effective;
    Reading g = {.r = r,
                 .item = item,
                 .rules = entry_rules(item),
                 .expands = r->harness->mcp->expands,
                 .is_wrapped = fills_in_by_itself(server)};
    FOR_EACH (variable, server->env)
        map_add(r->arena, &g.own_variables, variable.key);
    Shell shell = {.folder = item->plugin ? item->plugin->folder : r->loadout->root};
    Scripts scripts = program_scripts(r->arena, server->command, server->args, &shell);
    Texts texts = texts_of(r->arena, item->server);
    FOR_EACH (text, texts) {
        if (judge_escapes(&g, text) || !g.rules->knows_variables)
            continue;
        judge_references(&g, text);
        judge_tilde(&g, text, scripts);
    }
    report_unset(&g);
    judge_dropped_variables(&g);
    if (g.rules->ignores_cwd && !server->is_remote && !judge_plugin_script(&g, scripts))
        judge_cwd(&g);
}
