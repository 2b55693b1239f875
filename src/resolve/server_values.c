// The strings of a server's entry that reach the server as other text than their author meant:
// backslashes that were read as escapes, and paths that start from another folder. Any string may
// be a secret, so none is quoted.
#include "base/file.h"
#include "format/file_names.h"
#include "resolve/command_line.h"
#include "resolve/endpoint.h"
#include "resolve/server_texts.h"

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

bool text_is_argument(Text text)
{
    return str_in(text.key, "command args");
}

void add_text_fault(const Reading *g, Text text, Fault fault)
{
    fault.cause = fmt(g->r->arena, "'{}' {}", key_path_text(g->r->arena, text.at), fault.cause);
    fault.line = text.value->line;
    add_server_fault(g->r, g->item, text.at, fault);
}

Fix rewrite_text_fix(const Reading *g, Text text, Str rewritten, Str sentence)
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
                .fix = fix_certain(rewrite_text_fix(g, text, meant, sentence))});
    return true;
}

// Many servers take "~" for the home folder in an argument of their own, but no interpreter does.
static void judge_tilde(const Reading *g, Text text, Scripts scripts)
{
    Str path = text.value->text;
    if (!text_is_argument(text) || g->is_wrapped ||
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

static bool fills_in_by_itself(Arena *arena, const ServerDefinition *server)
{
    Str program = path_stem(str_swap(arena, server->command, "\\", '/'));
    if (str_in_nocase(program, "sh bash zsh dash fish cmd powershell pwsh wsl ssh"))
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
                 .is_wrapped = fills_in_by_itself(r->arena, server)};
    FOR_EACH (variable, server->env)
        map_add(r->arena, &g.own_variables, variable.key);
    Shell shell = {.folder = item->plugin ? item->plugin->folder : r->loadout->root};
    Scripts scripts = program_scripts(r->arena, server->command, server->args, &shell);
    Texts texts = texts_of(r->arena, item->server);
    FOR_EACH (text, texts) {
        if (judge_escapes(&g, text) || !g.rules->knows_variables)
            continue;
        judge_variable_references(&g, text);
        judge_tilde(&g, text, scripts);
    }
    report_unset_variables(&g);
    judge_dropped_variables(&g);
    if (g.rules->ignores_cwd && !server->is_remote && !judge_plugin_script(&g, scripts))
        judge_cwd(&g);
}
