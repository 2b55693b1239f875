// Fills in the references that an agent knows in an entry's texts, and leaves the others as they
// are.
#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"
#include "model/windows.h"
#include "resolve/endpoint_builder.h"
#include "resolve/server_definition.h"
#include "resolve/tools.h"
#include "secret/secret.h"

enum { MOST_FILLED_IN = 4 * MIB };

Str read_variable(Builder *b, Str name)
{
    Str value = variable_among(b, &b->own, name);
    if (value.len)
        PUSH(b->arena, b->read, name);
    note_secret(b, name, value);
    return value;
}

Str data_folder(Builder *b)
{
    b->endpoint.data_folder = fmt(b->arena, "{}/.loadout/plugin-data/{}", b->context->home,
                                  server_key(b->arena, b->item));
    return b->endpoint.data_folder;
}

Str named_folder(Builder *b, Str name)
{
    bool in_plugin = b->plugin_root.len > 0;
    bool has_data = in_plugin && b->context->home.len;
    if (b->item->server->is_portable) {
        if (has_data && str_is(name, "PLUGIN_DATA"))
            return data_folder(b);
        return str_is(name, "PLUGIN_ROOT") ? b->plugin_root : S("");
    }
    if (str_in(name, "CLAUDE_PLUGIN_ROOT extensionPath"))
        return b->plugin_root;
    if (has_data && str_is(name, "CLAUDE_PLUGIN_DATA"))
        return data_folder(b);
    if (in_plugin && str_is(name, "CLAUDE_PROJECT_DIR"))
        return b->project;
    if (!(b->rules->expands & EXPANDS_EDITOR))
        return S("");
    if (str_is(name, "workspaceFolder"))
        return b->project;
    return str_is(name, "userHome") ? b->context->home : S("");
}

static bool is_pair(Str key)
{
    return str_in(key, "env headers");
}

static unsigned forms_in(const Builder *b, Str key)
{
    unsigned only_in_pairs = b->launch_rules->only_in_pairs;
    if (!only_in_pairs)
        return b->rules->expands;
    return is_pair(key) ? only_in_pairs : 0;
}

// NAME, or NAME:-default. False if it stays as it is written.
static bool look_up_variable(Builder *b, Str key, Str reference, Str *value)
{
    const LaunchRules *rules = b->launch_rules;
    size_t split = str_find(reference, S(":-"));
    Str name = str_take(reference, split);
    Str given = variable_among(b, &b->given, name);
    bool is_entrys = given.ptr && given.ptr != variable_among(b, &b->own, name).ptr;
    *value =
        rules->args_see_env && str_is(key, "args") && is_entrys ? given : read_variable(b, name);
    bool is_set = value->ptr != NULL;
    if (split != NOT_FOUND) {
        if (!is_set || (rules->empty_is_unset && !value->len))
            *value = str_skip(reference, split + 2);
        if (name_is_secret(name))
            note_secret(b, name, *value);
        return true;
    }
    if (is_set || !str_all(name, ALNUM "_"))
        return is_set;
    if (rules->needs_all_set)
        cannot_try(b, fmt(b->arena, "it needs {}, which is not set", name), S(""));
    return str_is(key, "env") && b->rules->entries && b->rules->entries->empties_unset_env;
}

// What is between "${" and "}". False if it stays as it is written.
static bool look_up_reference(Builder *b, Str key, Str reference, Str *value)
{
    unsigned expands = forms_in(b, key);
    bool is_portable = b->item->server->is_portable;
    if (expands || is_portable)
        *value = named_folder(b, reference);
    if (value->len || is_portable)
        return value->len > 0;
    if (expands & EXPANDS_EDITOR && str_eat(&reference, "env:")) {
        *value = read_variable(b, reference);
        return true;
    }
    if ((expands & EXPANDS_EDITOR && str_starts(reference, "input:")) ||
        (b->plugin_root.len && str_starts(reference, "user_config.")))
        cannot_try(
            b, fmt(b->arena, "it needs the value {}, which only its agent can ask for", reference),
            S("Read its tools in the agent; the entry may well be right"));
    return expands & EXPANDS_BRACES && look_up_variable(b, key, reference, value);
}

static Str with_home(const Builder *b, Str path)
{
    if (!str_is(path, "~") && !str_starts(with_plain_slashes(b->context, path), "~/"))
        return path;
    return fmt(b->arena, "{}{}", b->context->home, str_skip(path, 1));
}

// A project must not be able to have loadout's own records, or the user's files, sent to its
// address.
static bool may_read(const Builder *b, Str path)
{
    const Server *server = b->item->server;
    const Loadout *loadout = b->item->agent->loadout;
    Str real = file_real_path(b->arena, b->context->overlay, path);
    Str ours = path_join(b->arena, b->context->home, S(".loadout"));
    if (path_within(real, file_real_path(b->arena, b->context->overlay, ours)))
        return false;
    bool is_users = !server->file_in_project && !server->is_merged && !loadout->is_authored;
    return is_users || !server->effective.is_remote ||
           path_within(real, loadout->git_root.len ? loadout->git_root : b->project);
}

// OpenCode's {file:PATH}, which starts from the folder of the config.
static bool take_file(Builder *b, Str *rest, Str *value)
{
    enum { LONGEST_REFERENCE = 4096, LONGEST_VALUE = 64 * 1024 };
    Str inside = str_take(*rest, LONGEST_REFERENCE);
    if (!str_eat(&inside, "{file:") || !str_has(inside, "}"))
        return false;
    Str written = str_take(inside, str_span_not(inside, "}"));
    Str path = path_join(b->arena, path_parent(b->item->path), with_home(b, written));
    FileContent file = {0};
    if (!may_read(b, path))
        cannot_try(
            b, fmt(b->arena, "it asks for the file {}, which loadout does not send there", written),
            S("Give the value by {env:NAME}, or move the entry to your own config"));
    if (!failed(b->endpoint.error))
        file = file_read(b->arena, b->context->overlay, path, LONGEST_VALUE);
    if (failed(file.error))
        cannot_try(b, fmt(b->arena, "it needs the file {}: {}", written, file.error.cause), S(""));
    *value = utf8_trim(file.bytes);
    note_secret(b, path_name(path), *value);
    PUSH(b->arena, b->files, shell_path(b->item->agent->loadout, path));
    *rest = str_skip(*rest, strlen("{file:}") + written.len);
    return true;
}

static bool take_percent_reference(Builder *b, Str *rest, Str *value)
{
    Substitution reference = percent_reference_at(*rest);
    if (!reference.length || !variable_among(b, &b->own, reference.inside).ptr)
        return false;
    *value = read_variable(b, reference.inside);
    *rest = str_skip(*rest, reference.length);
    return true;
}

static bool take_reference(Builder *b, Str key, Str *rest, Str *value)
{
    if (b->context->on_windows && b->launch_rules->windows.fills_percent_in_env &&
        str_is(key, "env") && take_percent_reference(b, rest, value))
        return true;
    unsigned expands = forms_in(b, key);
    if (expands & EXPANDS_OPENCODE && take_file(b, rest, value))
        return true;
    Substitution reference = substitution_at(*rest);
    bool has_braces = reference.form & (EXPANDS_BRACES | EXPANDS_EDITOR);
    if (!has_braces && !(expands & reference.form))
        return false;
    if (reference.form == EXPANDS_OPENCODE)
        *value = read_variable(b, reference.inside);
    else if (!look_up_reference(b, key, reference.inside, value))
        return false;
    *rest = str_skip(*rest, reference.length);
    return true;
}

Str expanded(Builder *b, const char *key, Str text)
{
    Buf out = buf_new(b->arena);
    while (text.len) {
        Str piece = {0};
        if (!take_reference(b, str(key), &text, &piece)) {
            piece = str_take(text, 1 + str_span_not(str_skip(text, 1), "${%"));
            text = str_skip(text, piece.len);
        }
        buf_add(&out, piece);
        b->filled_in += piece.len;
        if (b->filled_in > MOST_FILLED_IN) {
            cannot_try(b, S("its entry is over the limit of 4 MiB once it is filled in"), S(""));
            return S("");
        }
    }
    if (b->launch_rules->tilde_in && str_in(str(key), b->launch_rules->tilde_in))
        return with_home(b, buf_str(&out));
    return buf_str(&out);
}

Map expanded_pairs(Builder *b, const char *key, Members members)
{
    Map pairs = {0};
    FOR_EACH (member, members) {
        if (b->rules->runs_bang_values && str_starts(member.value->text, "!"))
            PUSH(b->arena, b->skipped, member.key);
        else if (value_is_scalar(member.value))
            *OBTAIN(b->arena, &pairs, member.key, Str) = expanded(b, key, member.value->text);
    }
    return pairs;
}
