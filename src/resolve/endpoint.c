// Works out how to start or reach a server as its agent would: fills in the references to variables
// that this agent knows, notes every value that must be masked, and writes a summary for the user.
#include "resolve/endpoint.h"

#include "base/file.h"
#include "base/path.h"
#include "format/url.h"
#include "model/rules/servers.h"
#include "resolve/server_definition.h"
#include "resolve/tools.h"
#include "secret/secret.h"

typedef struct {
    Arena *arena;
    const Context *context;
    const Item *item;
    const Value *entry;
    const McpRules *rules;
    Str project, plugin_root;
    Endpoint endpoint;
    Strs set, read, skipped; // Names: that it is given, that are filled in, that would be commands
} Builder;

static void note_secret(Builder *b, Str name, Str value)
{
    add_secret_forms(b->arena, name, value, &b->endpoint.secrets);
}

static Str variable(Builder *b, Str name)
{
    Str value = context_variable(b->context, name);
    if (value.len)
        PUSH(b->arena, b->read, name);
    note_secret(b, name, value);
    return value;
}

static Str data_folder(Builder *b)
{
    b->endpoint.data_folder = fmt(b->arena, "{}/.loadout/plugin-data/{}", b->context->home,
                                  server_key(b->arena, b->item));
    return b->endpoint.data_folder;
}

// The folder that a name such as CLAUDE_PLUGIN_ROOT stands for; empty if it stands for none here.
static Str named_folder(Builder *b, Str name)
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

// What is between "${" and "}". False if it stays as it is written.
static bool look_up_reference(Builder *b, Str reference, Str *value)
{
    unsigned expands = b->rules->expands;
    bool is_portable = b->item->server->is_portable;
    if (expands || is_portable)
        *value = named_folder(b, reference);
    if (value->len || is_portable)
        return value->len > 0;
    if (expands & EXPANDS_EDITOR && str_eat(&reference, "env:")) {
        *value = variable(b, reference);
        return true;
    }
    if ((expands & EXPANDS_EDITOR && str_starts(reference, "input:")) ||
        (b->plugin_root.len && str_starts(reference, "user_config.")))
        b->endpoint.error.cause =
            fmt(b->arena, "it needs the value {}, which only its agent can ask for", reference);
    size_t split = str_find(reference, S(":-"));
    if (!(expands & EXPANDS_BRACES))
        return false;
    *value = variable(b, str_take(reference, split));
    if (!value->len && split != NOT_FOUND)
        *value = str_skip(reference, split + 2);
    if (split != NOT_FOUND && name_is_secret(str_take(reference, split)))
        note_secret(b, str_take(reference, split), *value);
    return value->len || split != NOT_FOUND;
}

static bool take_reference(Builder *b, Str *rest, Str *value)
{
    Substitution reference = substitution_at(*rest);
    bool has_braces = reference.form & (EXPANDS_BRACES | EXPANDS_EDITOR);
    if (!has_braces && !(b->rules->expands & reference.form))
        return false;
    if (reference.form == EXPANDS_OPENCODE)
        *value = variable(b, reference.inside);
    else if (!look_up_reference(b, reference.inside, value))
        return false;
    *rest = str_skip(*rest, reference.length);
    return true;
}

static Str expanded(Builder *b, Str text)
{
    Buf out = buf_new(b->arena);
    while (text.len) {
        Str piece = {0};
        if (!take_reference(b, &text, &piece)) {
            piece = str_take(text, 1 + str_span_not(str_skip(text, 1), "${"));
            text = str_skip(text, piece.len);
        }
        buf_add(&out, piece);
    }
    return buf_str(&out);
}

// `format` joins a name and a value.
static void add_pair(Builder *b, Strs *pairs, const char *format, Str name, Str value)
{
    note_secret(b, name, value);
    PUSH(b->arena, b->set, name);
    PUSH(b->arena, *pairs, fmt(b->arena, format, name, value));
}

static void add_pairs(Builder *b, Strs *pairs, const char *format, Members members)
{
    FOR_EACH (member, members) {
        if (b->rules->runs_bang_values && str_starts(member.value->text, "!"))
            PUSH(b->arena, b->skipped, member.key);
        else if (value_is_scalar(member.value))
            add_pair(b, pairs, format, member.key, expanded(b, member.value->text));
    }
}

// The first value of a name counts.
static Str value_among(Strs variables, Str name)
{
    FOR_EACH (value, variables)
        if (str_eq(str_cut(&value, '='), name))
            return value;
    return (Str){0};
}

static void build_environment(Builder *b)
{
    Strs *variables = &b->endpoint.launch.variables;
    const char *names =
        b->item->server->is_portable ? "PLUGIN_ROOT PLUGIN_DATA" : "CLAUDE_PLUGIN_ROOT";
    FOR_EACH_FIELD (name, str(names), ' ') {
        Str folder = named_folder(b, name);
        if (folder.len)
            add_pair(b, variables, "{}={}", name, folder);
    }
    add_pairs(b, variables, "{}={}", b->item->server->effective.env);
    Strs passed = {0};
    if (b->rules->passes_named_variables)
        passed = value_texts(b->arena, value_get(b->entry, "env_vars"));
    FOR_EACH (name, passed)
        if (context_variable(b->context, name).len)
            add_pair(b, variables, "{}={}", name, variable(b, name));
    FOR_EACH_FIELD (name, S("HOME LOGNAME PATH SHELL TERM USER"), ' ')
        if (!value_among(*variables, name).ptr && context_variable(b->context, name).len)
            PUSH(b->arena, *variables,
                 fmt(b->arena, "{}={}", name, context_variable(b->context, name)));
}

static int longest_first(const void *a, const void *b)
{
    return ORDER(((const Str *)b)->len, ((const Str *)a)->len);
}

static Str find_command(Builder *b, Str command)
{
    const Launch *launch = &b->endpoint.launch;
    if (!str_has(command, "/"))
        return find_program(b->arena, value_among(launch->variables, S("PATH")), command);
    if (b->item->server->is_portable)
        return path_join(b->arena, b->plugin_root, command);
    return path_join(b->arena, launch->folder, command);
}

static Str argument_before(const ServerDefinition *server, size_t index)
{
    return index ? server->args.at[index - 1] : S("");
}

static Str build_launch(Builder *b)
{
    const ServerDefinition *server = &b->item->server->effective;
    Launch *launch = &b->endpoint.launch;
    Str base = b->item->server->is_portable ? b->plugin_root : b->project;
    build_environment(b);
    launch->folder = path_join(b->arena, base, expanded(b, value_get_text(b->entry, "cwd")));
    Str program = find_command(b, expanded(b, server->command));
    if (!program.len && !failed(b->endpoint.error))
        b->endpoint.error.cause = S("its command is not on PATH");
    if (file_kind(ON_DISK, launch->folder) != FILE_FOLDER && !failed(b->endpoint.error))
        b->endpoint.error.cause =
            fmt(b->arena, "its cwd, {}, is not a folder", value_get_text(b->entry, "cwd"));
    PUSH(b->arena, launch->arguments, program);
    FOR_EACH (argument, server->args) {
        PUSH(b->arena, launch->arguments, expanded(b, argument));
        add_argument_secret_forms(b->arena, argument_before(server, argument_index),
                                  LAST(launch->arguments), &b->endpoint.secrets);
    }
    SORT(b->endpoint.secrets, longest_first);
    Buf line = buf_new(b->arena);
    PUT(&line, "run {q}", mask_command_line(b->arena, server->command));
    FOR_EACH (argument, server->args) {
        Str previous = argument_before(server, argument_index);
        // Only where a credential stands, so that a made-up secret cannot hide what will run.
        bool is_secret =
            str_has(argument, ":-") || (str_starts(previous, "-") && name_is_secret(previous));
        if (is_secret && !str_any(argument, ";|&`("))
            argument = mask_known_secrets(b->arena, argument, b->endpoint.secrets);
        PUT(&line, " {q}", mask_argument(b->arena, previous, argument));
    }
    return buf_str(&line);
}

static Str build_request(Builder *b)
{
    const ServerDefinition *server = &b->item->server->effective;
    Endpoint *endpoint = &b->endpoint;
    endpoint->url = expanded(b, server->url);
    endpoint->is_sse = str_is(value_get_text(b->entry, "type"), "sse");
    note_secret(b, S(""), endpoint->url);
    add_pairs(b, &endpoint->headers, "{}: {}", server->headers);
    const Value *named = b->rules->passes_named_variables ? b->entry : NULL;
    FOR_EACH (header, value_members(value_get(named, "env_http_headers")))
        add_pair(b, &endpoint->headers, "{}: {}", header.key,
                 variable(b, value_text(header.value)));
    Str token = variable(b, value_get_text(named, "bearer_token_env_var"));
    if (token.len)
        add_pair(b, &endpoint->headers, "{}: Bearer {}", S("Authorization"), token);
    Url url = url_parse(server->url);
    if (url_has_credential(server->url) || url.user.len)
        return fmt(b->arena, "connect to {}://{}{}{}/[redacted]", url.scheme, url.host,
                   url.port.len ? ":" : "", url.port);
    return fmt(b->arena, "connect to {}",
               mask_known_secrets(b->arena, server->url, endpoint->secrets));
}

static void describe_names(Builder *b, Buf *summary, const char *format, Strs names)
{
    if (names.len)
        PUT(summary, format, strs_join(b->arena, strs_unique(b->arena, names), ", "));
}

// A config that is linted by itself is for the folder that holds it, or holds its dot folder.
static Str project_of(const Loadout *loadout)
{
    if (!loadout->target)
        return loadout->root;
    Str folder = loadout->target->folder;
    return str_starts(path_name(folder), ".") ? path_parent(folder) : folder;
}

Endpoint server_endpoint(const Item *server)
{
    const Loadout *loadout = server->agent->loadout;
    Builder b = {.arena = loadout->context->arena,
                 .context = loadout->context,
                 .item = server,
                 .entry = server->server->merged,
                 .rules = server->agent->harness->mcp,
                 .project = project_of(loadout),
                 .plugin_root = server_plugin_root(server)};
    Buf summary = buf_new(b.arena);
    if (server->server->effective.is_remote) {
        buf_add(&summary, build_request(&b));
        describe_names(&b, &summary, "; with the headers {}", b.set);
    } else {
        buf_add(&summary, build_launch(&b));
        describe_names(&b, &summary, "; with the variables {}", b.set);
    }
    describe_names(&b, &summary, "; filling in {} from your environment", b.read);
    describe_names(&b, &summary, "; leaving out {}, whose value is a command", b.skipped);
    b.endpoint.summary = buf_str(&summary);
    SORT(b.endpoint.secrets, longest_first);
    return b.endpoint;
}
