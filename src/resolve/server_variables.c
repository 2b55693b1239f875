// The references to variables in a server's entry that its agent does not fill in. Any string may
// be a secret, so only the name in a ${NAME} is ever quoted.
#include "model/rules/launches.h"
#include "model/windows.h"
#include "resolve/server_definition.h"
#include "resolve/server_texts.h"

// Agents fill these in for a plugin.
#define PLUGIN_VARIABLES                                                                \
    "CLAUDE_PLUGIN_ROOT CLAUDE_PLUGIN_DATA CLAUDE_PROJECT_DIR PLUGIN_ROOT PLUGIN_DATA " \
    "COPILOT_PLUGIN_ROOT COPILOT_PLUGIN_DATA extensionPath workspacePath pathSeparator"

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
    return rewrite_text_fix(g, text, fmt(arena, "{}{}{}{}{}", before, opening, name, "}", after),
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
    if (text_is_argument(text) && (g->is_wrapped || map_get(&g->own_variables, reference.inside)))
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
    if (reference.inside.len < 3 || is_digit(reference.inside.ptr[0]) ||
        (offset && !is_one_of(whole.ptr[offset - 1], "=;")))
        return false;
    bool is_variable = str_in(text.key, "env environment");
    if (is_variable ? launch_rules(g->item)->windows.fills_percent_in_env
                    : !text_is_argument(text) || g->is_wrapped)
        return false;
    if (is_variable && reference.length == whole.len)
        return str_all(reference.inside, UPPER DIGITS "_");
    return is_one_of(str_at(whole, offset + reference.length), "/\\;") ||
           str_in_nocase(reference.inside, "USERPROFILE APPDATA LOCALAPPDATA PATH");
}

void judge_variable_references(Reading *g, Text text)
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
void report_unset_variables(Reading *g)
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
