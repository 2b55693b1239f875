#include "resolve/endpoint.h"

#include "base/file.h"
#include "base/path.h"
#include "format/url.h"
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

static void guard(Builder *b, Str name, Str value)
{
    add_secret_forms(b->arena, name, value, &b->endpoint.secrets);
}

static Str variable(Builder *b, Str name)
{
    Str value = context_variable(b->context, name);
    if (value.len)
        PUSH(b->arena, b->read, name);
    guard(b, name, value);
    return value;
}

static bool look_up_place(Builder *b, Str name, Str *value)
{
    bool is_portable = b->item->server->is_portable;
    bool is_editor = b->rules->expands & EXPANDS_EDITOR && !is_portable;
    if (b->plugin_root.len &&
        str_in(name, is_portable ? "PLUGIN_ROOT" : "CLAUDE_PLUGIN_ROOT extensionPath"))
        *value = b->plugin_root;
    else if (b->plugin_root.len && b->context->home.len &&
             str_is(name, is_portable ? "PLUGIN_DATA" : "CLAUDE_PLUGIN_DATA"))
        *value = b->endpoint.data_folder = fmt(b->arena, "{}/.loadout/plugin-data/{}",
                                               b->context->home, server_key(b->arena, b->item));
    else if ((b->plugin_root.len && !is_portable && str_is(name, "CLAUDE_PROJECT_DIR")) ||
             (is_editor && str_is(name, "workspaceFolder")))
        *value = b->project;
    else if (is_editor && str_is(name, "userHome"))
        *value = b->context->home;
    else
        return false;
    return true;
}

// What is between "${" and "}". False if it stays as it is written.
static bool look_up_reference(Builder *b, Str reference, Str *value)
{
    unsigned expands = b->item->server->is_portable ? 0 : b->rules->expands;
    if (expands && look_up_place(b, reference, value))
        return true;
    if (b->item->server->is_portable)
        return look_up_place(b, reference, value);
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
    *value = value->len || split == NOT_FOUND ? *value : str_skip(reference, split + 2);
    if (split != NOT_FOUND && name_is_secret(str_take(reference, split)))
        guard(b, str_take(reference, split), *value);
    return value->len || split != NOT_FOUND;
}

// Takes one reference off the front of `rest`, if one is there that this agent fills in.
static bool take_reference(Builder *b, Str *rest, Str *value)
{
    enum { LONGEST_REFERENCE = 4096 };
    Str inside = *rest;
    bool is_opencodes = b->rules->expands & EXPANDS_OPENCODE && str_eat(&inside, "{env:");
    bool has_braces = is_opencodes || str_eat(&inside, "${");
    bool is_bare = !has_braces && b->rules->expands & EXPANDS_BARE && str_eat(&inside, "$");
    size_t length = has_braces ? str_find(str_take(inside, LONGEST_REFERENCE), S("}"))
                    : is_bare  ? str_span(inside, ALNUM "_")
                               : NOT_FOUND;
    if (length == NOT_FOUND)
        return false;
    if (is_opencodes)
        *value = variable(b, str_take(inside, length));
    else if (!look_up_reference(b, str_take(inside, length), value))
        return false;
    *rest = str_skip(inside, length + has_braces);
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
    guard(b, name, value);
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
    Str place = {0};
    FOR_EACH_FIELD (
        name, b->item->server->is_portable ? S("PLUGIN_ROOT PLUGIN_DATA") : S("CLAUDE_PLUGIN_ROOT"),
        ' ')
        if (look_up_place(b, name, &place))
            add_pair(b, variables, "{}={}", name, place);
    add_pairs(b, variables, "{}={}", b->item->server->effective.env);
    Strs passed = value_texts(
        b->arena, b->rules->passes_named_variables ? value_get(b->entry, "env_vars") : NULL);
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

static Str build_launch(Builder *b)
{
    const ServerDefinition *server = &b->item->server->effective;
    Launch *launch = &b->endpoint.launch;
    Str base = b->item->server->is_portable ? b->plugin_root : b->project;
    build_environment(b);
    launch->folder = path_join(b->arena, base, expanded(b, value_get_text(b->entry, "cwd")));
    Str command = expanded(b, server->command);
    Str program =
        str_has(command, "/")
            ? path_join(b->arena, b->item->server->is_portable ? base : launch->folder, command)
            : find_program(b->arena, value_among(launch->variables, S("PATH")), command);
    if (!program.len && !failed(b->endpoint.error))
        b->endpoint.error.cause = S("its command is not on PATH");
    if (file_kind(ON_DISK, launch->folder) != FILE_FOLDER && !failed(b->endpoint.error))
        b->endpoint.error.cause =
            fmt(b->arena, "its cwd, {}, is not a folder", value_get_text(b->entry, "cwd"));
    PUSH(b->arena, launch->arguments, program);
    FOR_EACH (argument, server->args) {
        PUSH(b->arena, launch->arguments, expanded(b, argument));
        add_argument_secret_forms(b->arena,
                                  argument_index ? server->args.at[argument_index - 1] : S(""),
                                  LAST(launch->arguments), &b->endpoint.secrets);
    }
    SORT(b->endpoint.secrets, longest_first);
    Buf line = buf_new(b->arena);
    PUT(&line, "run {q}", mask_command_line(b->arena, server->command));
    FOR_EACH (argument, server->args) {
        Str previous = argument_index ? server->args.at[argument_index - 1] : S("");
        // Only where a credential stands, so that a made-up secret cannot hide what will run.
        bool is_secret =
            str_has(argument, ":-") || (str_starts(previous, "-") && name_is_secret(previous));
        Str shown = is_secret && !str_any(argument, ";|&`(")
                        ? mask_known_secrets(b->arena, argument, b->endpoint.secrets)
                        : argument;
        PUT(&line, " {q}", mask_argument(b->arena, previous, shown));
    }
    return buf_str(&line);
}

static Str build_request(Builder *b)
{
    const ServerDefinition *server = &b->item->server->effective;
    Endpoint *endpoint = &b->endpoint;
    endpoint->url = expanded(b, server->url);
    endpoint->is_sse = str_is(value_get_text(b->entry, "type"), "sse");
    guard(b, S(""), endpoint->url);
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
    Str folder = loadout->target ? loadout->target->folder : loadout->root;
    return loadout->target && str_starts(path_name(folder), ".") ? path_parent(folder) : folder;
}

Endpoint server_endpoint(const Item *server)
{
    const Loadout *loadout = server->agent->loadout;
    Builder b = {loadout->context->arena,
                 loadout->context,
                 server,
                 server->server->merged,
                 &server->agent->harness->mcp,
                 project_of(loadout),
                 server_plugin_root(server)};
    bool is_remote = server->server->effective.is_remote;
    Buf summary = buf_new(b.arena);
    buf_add(&summary, is_remote ? build_request(&b) : build_launch(&b));
    describe_names(&b, &summary, is_remote ? "; with the headers {}" : "; with the variables {}",
                   b.set);
    describe_names(&b, &summary, "; filling in {} from your environment", b.read);
    describe_names(&b, &summary, "; leaving out {}, whose value is a command", b.skipped);
    b.endpoint.summary = buf_str(&summary);
    SORT(b.endpoint.secrets, longest_first);
    return b.endpoint;
}
