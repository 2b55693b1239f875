// Two environments: the agent's own, which is loadout's with what the agent's settings or a .env
// file add, and the server's, which is the entry's variables and the part of that which is passed
// on. In each, the first value that a name is given counts, so the strongest source goes first.
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "format/env_file.h"
#include "resolve/endpoint_builder.h"
#include "secret/secret.h"

// A shorter value that is masked unasked would more likely spoil a word than hide a secret.
enum { SHORTEST_INHERITED_SECRET = 8 };

static Str upper_case(Arena *arena, Str name)
{
    Buf upper = buf_new(arena);
    for (size_t i = 0; i < name.len; i++)
        buf_char(&upper, (char)(is_lower(name.ptr[i]) ? name.ptr[i] - 'a' + 'A' : name.ptr[i]));
    return buf_str(&upper);
}

// On Windows, Path and PATH are one variable.
static Str variable_key(const Builder *b, Str name)
{
    return ON_WINDOWS ? upper_case(b->arena, name) : name;
}

Str variable_among(const Builder *b, const Map *variables, Str name)
{
    const Str *value = map_get(variables, variable_key(b, name));
    return value ? *value : (Str){0};
}

static void add_variable(Builder *b, Map *variables, Str name, Str value)
{
    name = variable_key(b, name);
    if (name.len && !map_get(variables, name))
        *OBTAIN(b->arena, variables, name, Str) = value.ptr ? value : S("");
}

static bool is_secret(Str name, Str value)
{
    return is_credential(name, value) || url_has_credential(value) ||
           structure_has_credential(value);
}

static void give(Builder *b, Str name, Str value)
{
    note_secret(b, name, value);
    PUSH(b->arena, b->set, name);
    add_variable(b, &b->given, name, value);
}

// False if there is none.
static bool add_env_file(Builder *b, Map *variables, Str path)
{
    FileContent file = file_read(b->arena, b->context->overlay, path, MIB);
    if (failed(file.error))
        return false;
    PUSH(b->arena, b->files, shell_path(b->item->agent->loadout, path));
    Map found = env_file_parse(b->arena, file.bytes);
    FOR_EACH (variable, found.items) {
        Str value = *(const Str *)variable.value;
        add_variable(b, variables, variable.key, value);
        if (is_secret(variable.key, value))
            note_secret(b, variable.key, value);
    }
    return true;
}

static bool add_env_file_in(Builder *b, Str folder)
{
    FOR_EACH_FIELD (name, str(b->launch_rules->env_files), ' ')
        if (add_env_file(b, &b->own, path_join(b->arena, folder, name)))
            return true;
    return false;
}

static void add_nearest_env_file(Builder *b)
{
    const Loadout *loadout = b->item->agent->loadout;
    bool stays_in_project = loadout->without_home || loadout->is_authored;
    Str top = b->context->system_root;
    if (stays_in_project)
        top = loadout->git_root.len ? loadout->git_root : b->project;
    for (Str folder = b->project;; folder = path_parent(folder)) {
        if (add_env_file_in(b, folder))
            return;
        if (str_eq(folder, top) || path_is_root(folder))
            break;
    }
    if (!stays_in_project && b->context->home.len)
        add_env_file_in(b, b->context->home);
}

void find_own_variables(Builder *b)
{
    FOR_EACH (setting, b->item->server->agent_variables)
        add_variable(b, &b->own, setting.key, setting.value->text);
    Strs inherited = inherited_variables(b->context);
    FOR_EACH (value, inherited) {
        Str name = str_cut(&value, '=');
        // loadout's own credentials are no server's business.
        if (!str_starts(name, "LOADOUT_") || !name_is_secret(name))
            add_variable(b, &b->own, name, value);
    }
    if (b->launch_rules->env_files)
        add_nearest_env_file(b);
}

static bool is_passed_on(const Builder *b, Str name, Str value)
{
    const LaunchRules *rules = b->launch_rules;
    Str upper = upper_case(b->arena, name);
    if (rules->withholds_secrets && is_secret(S(""), value))
        return false;
    return (!rules->passed || name_matches_any(rules->passed, upper)) &&
           !name_matches_any(rules->withheld, upper);
}

bool agent_drops_variable(Arena *arena, const Harness *harness, Str name)
{
    const LaunchRules *rules = harness->mcp->launch;
    return rules && rules->dropped && name_matches_any(rules->dropped, upper_case(arena, name));
}

static void pass_on_own_variables(Builder *b)
{
    // Settings may come with the project, so what they add is named like the entry's own.
    FOR_EACH (setting, b->item->server->agent_variables)
        PUSH(b->arena, b->set, setting.key);
    FOR_EACH (variable, b->own.items) {
        Str value = *(const Str *)variable.value;
        if (!is_passed_on(b, variable.key, value))
            continue;
        add_variable(b, &b->given, variable.key, value);
        if (value.len >= SHORTEST_INHERITED_SECRET && is_secret(variable.key, value))
            note_secret(b, variable.key, value);
    }
}

static void give_plugin_folders(Builder *b)
{
    const char *names = "CLAUDE_PLUGIN_ROOT CLAUDE_PLUGIN_DATA";
    if (b->item->server->is_portable)
        names = "PLUGIN_ROOT PLUGIN_DATA";
    FOR_EACH_FIELD (name, str(names), ' ') {
        Str folder = named_folder(b, name);
        if (folder.len)
            give(b, name, folder);
    }
}

// Each is a name, or a table with one.
static void give_named_variables(Builder *b)
{
    FOR_EACH (named, value_items(value_get(b->entry, "env_vars"))) {
        Str name = named->kind == VALUE_MAP ? value_get_text(named, "name") : value_text(named);
        if (variable_among(b, &b->own, name).ptr)
            give(b, name, read_variable(b, name));
    }
}

static void give_entry_file(Builder *b, const char *key)
{
    Str path = expanded(b, key, value_get_text(b->entry, key));
    if (path.len && !add_env_file(b, &b->given, path_join(b->arena, b->project, path)))
        cannot_try(b,
                   fmt(b->arena, "its {}, {}, cannot be read", key, value_get_text(b->entry, key)),
                   S(""));
}

void find_given_variables(Builder *b)
{
    give_plugin_folders(b);
    Map written = expanded_pairs(b, "env", b->item->server->effective.env);
    FOR_EACH (variable, written.items)
        if (!agent_drops_variable(b->arena, b->item->agent->harness, variable.key))
            give(b, variable.key, *(const Str *)variable.value);
    if (b->rules->passes_named_variables)
        give_named_variables(b);
    if (b->launch_rules->env_file_key)
        give_entry_file(b, b->launch_rules->env_file_key);
    pass_on_own_variables(b);
}

void add_agent_marks(Builder *b)
{
    FOR_EACH_FIELD (mark, str(b->launch_rules->added), ' ') {
        Str value = mark;
        Str name = str_cut(&value, '=');
        if (!strs_have(b->set, name))
            *OBTAIN(b->arena, &b->given, name, Str) =
                str_is(value, "$project") ? b->project : value;
    }
}
